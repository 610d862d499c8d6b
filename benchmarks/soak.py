"""Twelve hours of play on a fake clock, through the mock pins, with one frame in twenty painted. Linux only.

The baseline for memory is the same process after its first hours, and for `replay` a record of the usual length.

    python -m benchmarks.soak
"""

import gc
import re
import time
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame

from pi_table import games
from pi_table.games.inputs import SECOND
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay
from pi_table.views.render.paint import Painter
from tests import tour
from tests.driver import CENTRE, Driver

HOUR = 3600 * SECOND
HOURS, REPORT_HOURS = 12, 2
MOST_GROWTH = 0.02  # in Python objects; the evening keeps a few for each game's result


def soak(folder: Path) -> None:
    painter, rng = Painter(pygame.Surface((320, 240), depth=32)), Random(1)
    table = Driver(folder, on_frame=lambda table: rng.random() < 0.05 and painter.paint(table.frame.scene))
    table.press(1, 2, 4)
    print("Soak: hours, games, resident MiB, Python objects")
    report_at, objects = REPORT_HOURS * HOUR, []
    for played, game in enumerate(cycle(games.NAMES), 1):
        table.start(game, seats=())
        tour.play_out(table, rng)
        table.save()
        table.events.clear()
        table.speeches.clear()
        table.press(1, after_us=4 * SECOND)
        table.wait(SECOND)
        if table.now >= report_at:
            gc.collect()
            mib = int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
            objects.append(len(gc.get_objects()))
            print(f"  {table.now / HOUR:4.1f} {played:4} {mib:6.1f} {objects[-1]:7}")
            report_at += REPORT_HOURS * HOUR
        if table.now >= HOURS * HOUR:
            break
    if (growth := objects[-1] / objects[0] - 1) > MOST_GROWTH:
        raise SystemExit(f"The Python objects grew by {growth:.1%}")


def replay_seconds(folder: Path, cards: int) -> tuple[int, float]:
    """For a game of Tango that goes round and round: each leader takes their card back."""
    table = Driver(folder)
    table.table.settings.set_rules("tango", {"cap_minutes": 0})
    table.start()
    for _ in range(cards):
        table.press(CENTRE, after_us=7 * SECOND)
        table.press(table.game.pile[-1].seat)
    path, times = table.record(), []
    for _ in range(9):
        began = time.process_time()
        replay = Replay(read_lines(path))
        list(replay.events())
        times.append(time.process_time() - began)
    return replay.whole_lines, min(times)


def main() -> None:
    with TemporaryDirectory() as day, TemporaryDirectory() as usual, TemporaryDirectory() as long:
        (lines, short_s), (more_lines, long_s) = replay_seconds(Path(usual), 300), replay_seconds(Path(long), 3000)
        print(f"Replay: {lines} lines in {short_s * 1000:.0f} ms")
        print(f"  {more_lines} lines in {long_s * 1000:.0f} ms ({long_s / short_s:.1f} times)")
        soak(Path(day))


if __name__ == "__main__":
    main()
