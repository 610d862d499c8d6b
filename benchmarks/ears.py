"""What the ears cost in memory and CPU, beside the same table with them off. Linux only.

    python -m benchmarks.ears

In each of three processes, five robots play Tango on the real daemon. In two of them the ears listen meanwhile to a
file, at a microphone's pace. In one of those, five voices are learned from it, and then its every turn is judged.
"""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, pairwise, product
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from benchmarks import stand
from pi_table.app.ears import Ears
from pi_table.app.outputs.sounds import for_replay
from pi_table.devices import now_us
from pi_table.devices.microphone import RATE, WIDTH, Chunk
from pi_table.games.inputs import SEATS, SECOND
from pi_table.games.protocol import Provisional
from pi_table.table.messages import JudgeTurn, LearnCall, Listen

WAYS = ("off", "for replays", "with five voices")
TURNS, TURN_S = 60, 2.25
DISPUTED = 30  # the first turns, which are judged and never learned from
TRIES = 3  # of each of those: the same work takes a shared host from 7 to 22 ms
REPLAY_US = 4 * SECOND  # the longest
MOST_MS, MOST_MIB = 15, 30


def write_room(folder: Path) -> None:
    """The sound, and what is in it when."""
    from tests.app.room import hiss, pcm
    from tests.hearing.sounds import ANIMALS, call, turn

    rng, takes = Random(1), list(product(range(2), ANIMALS))
    turns = [[rng.choice(ANIMALS)] * rng.choice((0, 1, 1, 1, 2)) for _ in range(TURNS)]
    sounds = [pcm(hiss(1)), *(pcm(call(animal, take)) for take, animal in takes)]
    sounds += [(pcm(hiss(TURN_S)) + pcm(turn(owed)))[-int(TURN_S * RATE) * WIDTH :] for owed in turns]
    spans = list(pairwise(accumulate(len(sound) // WIDTH * SECOND // RATE for sound in sounds)))
    (folder / "sound").write_bytes(b"".join(sounds) + pcm(hiss(5)))
    contents = list(zip(takes, spans, strict=False)), list(zip(turns, spans[len(takes) :], strict=True))
    (folder / "contents").write_text(json.dumps(contents))


class FileMicrophone:
    where = "a file"

    def __init__(self, path: Path) -> None:
        self.began = now_us()
        self._file = path.open("rb")

    def find(self) -> None:
        pass

    def open(self) -> "FileMicrophone":
        return self

    def read(self) -> list[Chunk]:
        now = now_us()
        return [Chunk(self._file.read((now - self.began) * RATE // SECOND * WIDTH - self._file.tell()), now)]

    def close(self) -> None:
        self._file.close()


def measure(folder: Path, way: str) -> dict:
    takes, turns = json.loads((folder / "contents").read_text())
    microphone, answers = FileMicrophone(folder / "sound"), queue.Queue()
    ears = Ears(microphone, lambda answer: answers.put((answer, time.thread_time())))  # on the thread that judged
    opinions, clocks, turns_ms, replay_s = [], [], [], 0.0

    def wait_for(span: list[int]) -> tuple[int, int]:
        since, until = (microphone.began + us for us in span)
        time.sleep(max(0, until - now_us()) / SECOND)
        return since, until

    if way != "off":
        ears.on_effect(Listen(True, frozenset(SEATS)))
        answers.get()
    for (take, animal), span in takes:
        span = wait_for(span)
        for voice in SEATS if way == "with five voices" else ():
            ears.on_effect(LearnCall(voice, animal, take, span))
            clocks = [answers.get()[1]]
    began = time.process_time(), time.monotonic()
    for number, (owed, span) in enumerate(turns):
        span = wait_for(span)
        if not clocks:
            continue
        clocks = clocks[-1:]
        for _ in range(TRIES if number < DISPUTED else 1):
            if number <= DISPUTED:
                ears.on_effect(Provisional(0))
            ears.on_effect(JudgeTurn(SEATS[number % len(SEATS)], number, tuple(owed), span))
            heard, clock = answers.get()
            clocks.append(clock)
        opinions.append(heard.opinion)
        turns_ms.append([1000 * (after - before) for before, after in pairwise(clocks)])
    share = (time.process_time() - began[0]) / (time.monotonic() - began[1])
    if way != "off":
        before = time.thread_time()
        for_replay(ears.tape.remains((now_us() - REPLAY_US, now_us())))
        replay_s = time.thread_time() - before
    return {
        "mib": int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024,
        "share": share,
        "turns_ms": turns_ms,
        "confirmed": opinions.count("right"),
        "replay_ms": 1000 * replay_s,
        "numpy": "numpy" in sys.modules,
    }


def beside_the_daemon(folder: Path, way: str) -> None:
    def report() -> None:
        try:
            print(json.dumps(measure(folder, way)), flush=True)
        finally:
            os._exit(0)

    threading.Thread(target=report).start()
    stand.main("tango")


def in_a_process(folder: str, way: str) -> dict:
    command = [sys.executable, "-m", "benchmarks.ears", folder, way]
    printed = subprocess.check_output(command, env=os.environ | {"STATE_DIRECTORY": f"{folder}/{way}"})
    return json.loads(printed.splitlines()[-1])


def main() -> int:
    print(f"{'ears':<18}{'peak MiB':>9}{'more':>6}{'CPU':>7}  numpy")
    with TemporaryDirectory() as folder:
        write_room(Path(folder))
        with ThreadPoolExecutor(len(WAYS)) as threads:  # all at once, since each spends its time waiting for the sound
            results = list(threads.map(partial(in_a_process, folder), WAYS))
        for way, result in zip(WAYS, results, strict=True):
            more = result["mib"] - results[0]["mib"]
            print(f"{way:<18}{result['mib']:9.1f}{more:6.1f}{result['share']:7.1%}  {result['numpy']}")
    firsts = [tries[0] for tries in result["turns_ms"]]
    times, learning = [*map(min, result["turns_ms"][:DISPUTED])], firsts[DISPUTED:]
    for name, each in ("the first try", firsts[:DISPUTED]), (f"the least of {TRIES}", times):
        print(f"CPU for a turn of {TURN_S} s, {name}: median {median(each):.1f} ms, worst {max(each):.1f} ms")
    print(f"While turns become takes: mean {fmean(learning):.1f} ms, worst {max(learning):.1f} ms")
    print(f"Turns confirmed: {result['confirmed']} of {TURNS}")
    print(f"CPU for making a replay of {REPLAY_US // SECOND} s: {result['replay_ms']:.0f} ms")
    return int(max(times) > MOST_MS or more > MOST_MIB or result["confirmed"] < TURNS / 2 or results[0]["numpy"])


if __name__ == "__main__":
    sys.exit(beside_the_daemon(Path(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else main())
