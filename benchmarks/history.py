"""The first page of the history, with few games and with many. The baseline lists the folder and replays every time.

python -m benchmarks.history
"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from pi_table.phone.history import History
from pi_table.table.people.players import Names

GAME = (Path(__file__).parents[1] / "tests/samples/tango-1.jsonl").read_bytes()
RUNS = 30


def first_page_ms(history: History) -> float:
    began = time.thread_time()
    assert len(history.page(None, Names()).games) == 20
    return 1000 * (time.thread_time() - began)


def measure(folder: Path, count: int) -> dict[str, float]:
    records = folder / "records"
    records.mkdir()
    for number in range(1, count + 1):
        (records / f"{number:06}-2026-01-01-tango.jsonl").write_bytes(GAME)
    history, again, after_a_game = History(folder), [], []
    history.warm()
    for number in range(count + 1, count + 1 + RUNS):
        (records / f"{number:06}-{time.strftime('%Y-%m-%d')}-tango.jsonl").write_bytes(GAME)
        os.utime(records, (time.time() - 600,) * 2)  # when the game began
        after_a_game.append(first_page_ms(history))
        again.append(first_page_ms(history))
    baseline = [first_page_ms(History(folder)) for _ in range(RUNS)]
    return {"again": median(again), "after a game": median(after_a_game), "baseline": median(baseline)}


def main() -> None:
    print(f"CPU time of the history's first page, median of {RUNS}")
    for count in 100, 10_000:
        with TemporaryDirectory() as folder:
            figures = ", ".join(f"{name} {ms:.2f} ms" for name, ms in measure(Path(folder), count).items())
        print(f"  {count:6} games: {figures}")


if __name__ == "__main__":
    main()
