"""The CPU time of every frame of a walk through all the screens, and the memory that it takes, on big displays.

A frame's time is the loop's turn, the painting, and the copy to an RGB565 buffer. Painting the next card counts as a
frame. The baseline paints every pixel of the display, with no cap.

    python -m benchmarks.frames
"""

import logging
import os
import resource
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import stand
from pi_table.app.outputs import canvas
from pi_table.devices.speaker import Mixer
from pi_table.devices.wiring import SoundConfig
from pi_table.views import compose
from tests import tour
from tests.driver import Driver

MOST_MS = {(1920, 1080): 25, (3840, 2160): 40}
MOST_MIB = 100


def walk_through(walk, display: canvas.Canvas, size: tuple[int, int], upright: bool, times: list[float]) -> None:
    shown, upcoming = None, None

    def timed(work, *arguments):
        began = time.thread_time()
        return work(*arguments), 1000 * (time.thread_time() - began)

    def turn() -> int | None:
        nonlocal shown, upcoming
        wake_at, turning = timed(whole_turn)
        if shown != (picture := (table.frame.scene, table.frame.reveal)):
            shown = picture
            times.append(turning + timed(display.show, (*picture, None))[1])
        following, composing = timed(compose.next_reveal, table.table)
        if following and following != upcoming:
            upcoming = following
            times.append(composing + timed(display.show, (*picture, following))[1])
        return wake_at

    with TemporaryDirectory() as folder:
        table = Driver(Path(folder), seed=3)
        table.table.settings.choose(upright=upright)
        table.inbox.post(canvas.DisplaySize(size))
        whole_turn, table.loop.turn = table.loop.turn, turn
        walk(table, Random(1))


def measure(size: tuple[int, int], upright: bool, capped: bool) -> tuple[list[float], float]:
    """In a process of its own, with the sound card open. The memory is without the display's buffer."""
    logging.disable()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if not capped:
        canvas.MOST_PIXELS = size[0] * size[1]
    speaker, times = Mixer(SoundConfig(), ""), []
    display = canvas.Canvas(stand.Glass(size, threading.Event()), lambda posted: None)
    for walk in tour.WALKS.values():
        walk_through(walk, display, size, upright, times)
    speaker.close()
    return sorted(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - 2 * size[0] * size[1] / 2**20


def main() -> None:
    print("CPU time of a frame, and peak memory")
    over = []
    for size, most_ms in MOST_MS.items():
        for label, upright, capped in ("upright", True, True), ("flat", False, True), ("baseline", True, False):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                times, mib = process.submit(measure, size, upright, capped).result()
            median, p99, most = (times[round(part * (len(times) - 1))] for part in (0.5, 0.99, 1))
            name = f"{size[0]} x {size[1]}, {label}"
            figures = f"median {median:4.1f} ms, p99 {p99:5.1f}, most {most:5.1f}; {mib:.0f} MiB"
            print(f"  {name:24} {len(times)} frames, {figures}")
            if capped and (most > most_ms or mib >= MOST_MIB):
                over.append(name)
    if over:
        raise SystemExit(f"Over the budget: {'; '.join(over)}")


if __name__ == "__main__":
    main()
