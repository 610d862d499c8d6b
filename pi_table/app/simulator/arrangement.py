"""What the window shows, and where: the display, the lit table, and a line about the keys."""

from typing import Literal

import pygame

from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.games.inputs import Button
from pi_table.views import overhead
from pi_table.views.render.paint import Painter, render
from pi_table.views.scene import Scene, Text
from pi_table.views.style import MIST
from pi_table.views.texts import Texts

Viewpoint = Literal["beside", "above", "tv"]
DISPLAY_SHARE = 0.69  # of the width, with the table beside it
CAPTION_SHARE = 0.055  # of the height


class Arrangement:
    """One size of window, from one viewpoint."""

    def __init__(
        self, size: tuple[int, int], viewpoint: Viewpoint, devices: SimulatedDevices, say: Texts, captioned: bool = True
    ) -> None:
        self.surface = pygame.Surface(size, depth=32)
        self.surface.fill(overhead.FLOOR)
        self._devices, self._say = devices, say
        self._drawn: object = None
        room = self._write_caption(say(f"sim.keys.{viewpoint}")) if captioned else self.surface.get_rect()
        left = pygame.Rect(0, 0, room.width * (DISPLAY_SHARE if viewpoint == "beside" else 1), room.height)
        self.display = pygame.Rect((0, 0), devices.size).fit(left)
        self._table: Painter | None = None
        if viewpoint != "tv":
            place = room if viewpoint == "above" else pygame.Rect(left.right, 0, room.width - left.width, room.height)
            self._table = Painter(self.surface.subsurface(place))
            self._table.set_backdrop(overhead.furniture(has_display=viewpoint == "above"))
        if viewpoint == "above" and self._table:
            self.display = pygame.Rect([round(length * self._table.scale) for length in overhead.DISPLAY]).move(
                self._table.origin
            )

    def draw(self) -> bool:
        """Says whether anything changed."""
        devices = self._devices
        picture, lights = (
            devices.picture(self.display.size),
            (devices.pixels, devices.layout, devices.lit, devices.pressed),
        )
        if self._drawn == (state := (picture, lights if self._table else None)):
            return False
        self._drawn = state
        if self._table:
            self._table.paint(overhead.overhead(*lights, self._say))
        self.surface.blit(picture, self.display)
        return True

    def button_at(self, position: tuple[int, int]) -> Button | None:
        if not (table := self._table):
            return None
        point = (pygame.Vector2(position) - table.surface.get_offset() - table.origin) / table.scale
        reach = overhead.BUTTON_RADIUS + 10
        return next((button for button, spot in overhead.SPOTS.items() if point.distance_to(spot) <= reach), None)

    def _write_caption(self, text: str) -> pygame.Rect:
        """Returns the room that is left above it."""
        across, down = self.surface.size
        height = round(down * CAPTION_SHARE)
        line = Scene(overhead.FLOOR, (Text(text, 450, 12, 14, MIST, 890),), 0, 900, 0, 24)
        self.surface.blit(render(line, (across, height)), (0, down - height))
        return pygame.Rect(0, 0, across, down - height)
