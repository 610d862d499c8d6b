"""The real daemon while its picture moves: what a frame costs, and how many reach the display. Linux only.

A frame's cost is the CPU time of the loop's thread and the display's since the frame before. The baseline paints all
of every frame. `make bench-pi` counts the same in instructions.

    python -m benchmarks.motion
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import stand
from pi_table.app import config, daemon
from pi_table.app.outputs.canvas import Canvas
from pi_table.app.outputs.presenters import Parts
from pi_table.devices.mock_pins import MockPins
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.games.tango.phases import Race
from pi_table.storage.store import Store
from pi_table.views.render import paint

LOBBY, VERDICT, WIN = SCENES = "in the lobby", "after a verdict", "after a win"
DISPLAYS = {(800, 480): False, (1920, 1080): True}  # and whether upright
TV, LEAST_FPS = (1920, 1080), 29
MOVING_US = 34 * MS  # a frame moves if it asks for the next within this
WATCH_S = 3
CENTRE = 0
SHORT_GAME = """[tango]
guard_ms = 0
deck = { tarantula = 4, cow-1 = 14, dog-double = 14, cat-1 = 13 }"""

PartsOf = Callable[[config.LoadedConfig], Parts]


class Camera:
    """For each scene, how long the picture moves and what each moving frame costs."""

    def __init__(self) -> None:
        self.costs = defaultdict[str, list[int]](list)  # in nanoseconds
        self.asked = defaultdict[str, int](int)  # new pictures from the loop
        self.moving_us = defaultdict[str, int](int)
        self.turns = defaultdict[str, int](int)
        self._scene = ""
        self._moving_since: int | None = None
        self._frame = self._shown = self._loop_clock = self._spent = None

    def watch(self, scene: str, seconds: float = WATCH_S) -> None:
        self._scene = scene
        time.sleep(seconds)
        self._scene = ""

    def present(self, frame, preferences, awake) -> None:
        now = self.daemon.table.now
        if self._moving_since is not None:
            self.moving_us[self._scene] += now - self._moving_since
            self.turns[self._scene] += frame.again_at != self._frame.again_at
        self._moving_since = now if frame.again_at is not None and frame.again_at - now <= MOVING_US else None
        if self._moving_since is not None and self._frame:
            self.asked[self._scene] += frame.scene != self._frame.scene
        self._frame, self._loop_clock = frame, time.pthread_getcpuclockid(threading.get_ident())

    def fps(self, scene: str) -> float:
        """The loop's rate, less the share of its pictures that the display skipped. A held pose needs no painting."""
        return self.turns[scene] * SECOND / self.moving_us[scene] * min(1, len(self.costs[scene]) / self.asked[scene])

    @contextmanager
    def filming(self, parts: PartsOf, upright: bool) -> Iterator[Callable[..., None]]:
        """Runs a daemon, and gives what presses its buttons."""

        def show(canvas: Canvas, picture: tuple, real: Callable = Canvas.show) -> None:
            scene, is_moving = self._scene, self._moving_since is not None
            real(canvas, picture)
            if self._loop_clock and picture[0] != self._shown:
                before, self._spent = self._spent, time.thread_time_ns() + time.clock_gettime_ns(self._loop_clock)
                if is_moving and before:
                    self.costs[scene].append(self._spent - before)
                self._shown = picture[0]
                drawn.set()

        def press(*buttons: int) -> None:
            for closed in True, False:
                for button in buttons:
                    pins.drive((loaded.config.pins.centre, *loaded.config.pins.seats)[button], closed)
                    time.sleep(0.003)
                time.sleep(0.06)

        with TemporaryDirectory() as folder:
            Path(folder, "bench.toml").write_text(f"display.upright = {str(upright).lower()}\n{SHORT_GAME}")
            loaded, pins, drawn = config.load(Path(folder, "bench.toml")), MockPins(), threading.Event()
            self.daemon = daemon.Daemon(loaded, Store(Path(folder)), parts(loaded), pins)
            self._moving_since = self._loop_clock = self._spent = None
            thread = threading.Thread(target=self.daemon.run, args=([self],))
            with patch.object(Canvas, "show", show), patch.object(daemon, "Random", partial(Random, 1)):
                thread.start()
                try:
                    assert drawn.wait(60), "nothing is drawn"
                    time.sleep(1)  # for the sound card to open
                    yield press
                finally:
                    self._loop_clock = None
                    self.daemon.stop()
                    thread.join()


def film(parts: PartsOf, upright: bool) -> Camera:
    """The lobby, empty and as five sit down, and then a short game of Tango in which every race is close."""
    camera = Camera()
    with camera.filming(parts, upright) as press:
        camera.watch(LOBBY)
        for seat in SEATS:
            press(seat)
            camera.watch(LOBBY, WATCH_S / len(SEATS))
    stand.prepare_next_table(lambda table: stand.begin(table, "tango", SEATS))
    with camera.filming(parts, upright) as press:
        table, rng = camera.daemon.table, Random(1)
        game = table.screen.session.game
        while not game.winners:
            press(CENTRE)
            if isinstance(game.phase, Race):
                time.sleep(0.2)
                press(SEATS[0], *rng.sample(SEATS[1:], len(SEATS) - 1))  # so the first seat soon wins
                camera.watch(VERDICT)
        camera.watch(WIN, 2 * WATCH_S)
    if still := [scene for scene in SCENES if len(camera.costs[scene]) < 10]:
        raise SystemExit(f"Next to nothing moves {' or '.join(still)}.")
    return camera


def p95(values: list[int]) -> int:
    return sorted(values)[round(0.95 * (len(values) - 1))]


def main() -> None:
    print(f"{'Milliseconds of CPU':<32}frames  median   p95    fps  baseline: median   p95    fps")
    missed = []
    for size, upright in DISPLAYS.items():
        parts, cameras = partial(stand.parts, drawn=threading.Event(), size=size), []
        for painting in nullcontext(), patch.object(paint, "_differences", lambda *_, size=size: [(0, 0, *size)]):
            with painting:
                cameras.append(film(parts, upright))
        for scene in SCENES:
            name, (ours, whole) = f"{size[0]} x {size[1]}, {scene}", (camera.costs[scene] for camera in cameras)
            figures = (
                f"{median(costs) / 1e6:8.1f}{p95(costs) / 1e6:6.1f}{camera.fps(scene):7.1f}"
                for costs, camera in zip((ours, whole), cameras, strict=True)
            )
            print(f"{name:<32}{len(ours):6}{(' ' * 10).join(figures)}", flush=True)
            if size == TV and cameras[0].fps(scene) < LEAST_FPS:
                missed.append(name)
    if missed:
        raise SystemExit(f"Under {LEAST_FPS} frames a second: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
