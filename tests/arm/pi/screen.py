"""What the emulated Pi's screen shows."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame

from pi_table.games.inputs import SECOND
from pi_table.table.equipment import DisplaySize
from pi_table.views.render.paint import Painter
from tests.arm.pi.machine import Pi
from tests.driver import Driver

FILM_EVERY_S = 10
ROUNDING = 12  # of 255, mostly for the screen's five bits a colour


@contextmanager
def filming(pi: Pi, folder: Path) -> Iterator[None]:
    """Keeps a picture each time that the screen has changed."""

    def film() -> None:
        numbers, before = count(1), b""
        while not ended.wait(FILM_EVERY_S):
            with suppress(OSError):  # the Pi is off
                picture = pi.screen()
                if before != (before := pygame.image.tobytes(picture, "RGB")):
                    pygame.image.save(picture, folder / f"{next(numbers):03}.png")

    folder.mkdir()
    ended, camera = threading.Event(), threading.Thread(target=film)
    camera.start()
    try:
        yield
    finally:
        ended.set()
        camera.join()


def shows_the_lobby(pi: Pi, keep_as: Path) -> bool:
    """Every pixel is as this machine paints it, in one of the frames of a table that has just been switched on."""
    picture, scenes = pi.screen(), {}
    pygame.image.save(picture, keep_as)
    with TemporaryDirectory() as folder:
        table = Driver(Path(folder), on_frame=lambda table: scenes.setdefault(table.frame.scene))
        table.post(DisplaySize(picture.size))
        table.wait(30 * SECOND)
    seen, painter = pygame.surfarray.array3d(picture).astype(np.int16), Painter(pygame.Surface(picture.size, depth=32))
    for scene in scenes:
        painter.paint(scene)
        if np.abs(seen - pygame.surfarray.pixels3d(painter.surface)).max() <= ROUNDING:
            return True
    return False
