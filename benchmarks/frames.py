"""The CPU time of every frame of a walk through all the screens, and the memory that it takes, on big displays.

A frame's time is the loop's turn, the painting, and the copy to an RGB565 buffer. Painting the next card counts as a
frame. The slowest are then painted again, in turns with the baseline, which paints every pixel of the display.

    python -m benchmarks.frames
"""

import heapq
import logging
import os
import resource
import sys
import threading
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import stand
from pi_table.app.outputs import canvas
from pi_table.devices.speaker import Mixer
from pi_table.devices.wiring import SoundConfig
from pi_table.table.equipment import DisplaySize
from pi_table.views.render import paint
from tests import tour
from tests.driver import Driver, opened

# Milliseconds at p99, and the painting of the slowest frames as a share of the baseline's. Those are mostly new art,
# whose cost goes with its width and not its area, so half the size costs about half.
BUDGETS = {(1920, 1080): (25, 2 / 3), (3840, 2160): (40, 1 / 3)}
MOST_MIB = 100
FPS = 2  # a moving frame is the dearer for those that are skipped. benchmarks/motion.py has them all
SLOWEST, LEAD_IN, TRIES = 12, 4, 3


class Timed(NamedTuple):
    ms: float
    pictures: tuple  # the few before it, and last its own


def ms_of(work, *arguments):
    began = time.thread_time()
    return work(*arguments), 1000 * (time.thread_time() - began)


def new_canvas(size: tuple[int, int], most_pixels: int) -> canvas.Canvas:
    usual, canvas.MOST_PIXELS = canvas.MOST_PIXELS, most_pixels
    made = canvas.Canvas(stand.Glass(size, threading.Event()), lambda posted: None)
    canvas.MOST_PIXELS = usual
    return made


def walk_through(size: tuple[int, int], upright: bool) -> tuple[list[float], list[Timed], float]:
    """Every frame's time, the slowest frames, and the longest turn that imports something."""
    display, latest = new_canvas(size, canvas.MOST_PIXELS), deque([(None, 0, None)], LEAD_IN + 1)
    times, slowest, importing, upcoming = [], [], [], [None]

    def show(picture: tuple, turn_ms: float) -> None:
        latest.append(picture)
        times.append(turn_ms + ms_of(display.show, picture)[1])
        slowest[:] = heapq.nlargest(SLOWEST, [*slowest, Timed(times[-1], tuple(latest))], lambda it: it.ms)

    def turn() -> int | None:
        modules = len(sys.modules)
        wake_at, turn_ms = ms_of(whole_turn)
        if len(sys.modules) > modules:  # it is what start-up has left for later, and is given apart
            importing.append(turn_ms)
            turn_ms = 0
        if (frame := (table.frame.scene, table.frame.reveal)) != latest[-1][:2]:
            show((*frame, None), turn_ms)
        if upcoming[-1] not in (None, upcoming[0]):
            show((*frame, upcoming[-1]), turn_ms)
        del upcoming[:-1]
        table.events.clear()
        table.speeches.clear()
        return wake_at

    for walk in tour.WALKS.values():
        with TemporaryDirectory() as folder, opened:
            table = Driver(Path(folder), seed=3)
            table.table.settings.choose(upright=upright)
            table.inbox.post(DisplaySize(size, FPS))
            whole_turn, table.loop.turn, table.loop._prepare = table.loop.turn, turn, upcoming.append
            walk(table, Random(1))
    return sorted(times), slowest, max(importing, default=0)


def again(frame: Timed, size: tuple[int, int], most_pixels: int) -> float:
    """With the fonts open, and no sprite cached but those of its lead-in."""
    display, (*lead_in, picture) = new_canvas(size, most_pixels), frame.pictures
    for earlier in lead_in:
        if earlier[0]:
            display.show(earlier)
    return ms_of(display.show, picture)[1]


def measure(size: tuple[int, int], upright: bool) -> tuple[list[float], float, float, float, float]:
    """In a process of its own, with the sound card open. The memory is without the display's buffer."""
    logging.disable()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    speaker = Mixer(SoundConfig(), "")
    times, slowest, importing = walk_through(size, upright)
    speaker.close()
    mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - 2 * size[0] * size[1] / 2**20
    paint.Sprites = cache(paint.Sprites)
    limits, best = (canvas.MOST_PIXELS, size[0] * size[1]), []
    for frame in slowest:  # the least of a few tries is the frame's own cost, and not the host's
        tries = [[again(frame, size, most_pixels) for most_pixels in limits] for _ in range(TRIES)]
        best.append([min(each) for each in zip(*tries, strict=True)])
    ours, baseline = (fmean(each) for each in zip(*best, strict=True))
    return times, importing, mib, ours, baseline


def main() -> None:
    print(f"{'Milliseconds of CPU':<22}frames  median   p99  most  import   MiB  again  baseline  share")
    over = []
    for size, (most_ms, most_share) in BUDGETS.items():
        for upright in True, False:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                times, importing, mib, ours, baseline = process.submit(measure, size, upright).result()
            median, p99, most = (times[round(part * (len(times) - 1))] for part in (0.5, 0.99, 1))
            name = f"{size[0]} x {size[1]}, {'upright' if upright else 'flat'}"
            walked = f"{len(times):6}{median:8.1f}{p99:6.1f}{most:6.1f}{importing:8.1f}{mib:6.0f}"
            print(f"{name:<22}{walked}{ours:7.1f}{baseline:10.1f}{ours / baseline:7.0%}", flush=True)
            if p99 > most_ms or ours > most_share * baseline or mib >= MOST_MIB:
                over.append(name)
    if over:
        raise SystemExit(f"Over the budget: {'; '.join(over)}")


if __name__ == "__main__":
    main()
