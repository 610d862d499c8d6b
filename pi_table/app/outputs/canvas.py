"""Scenes onto a display: the next card is painted before it is asked for, and a big screen costs a small one's work."""

import gc
import math
from collections.abc import Callable

import pygame

from pi_table.app.device_thread import outdated, where_of
from pi_table.devices import now_us
from pi_table.devices.display import Display
from pi_table.games.inputs import Shown
from pi_table.table.equipment import DisplaySize
from pi_table.table.messages import Input
from pi_table.views.kit.scene import Scene
from pi_table.views.render.paint import Painter, SpriteCache

MOST_PIXELS = 1024 * 600  # a larger picture is painted at a half, a third or a quarter of its size, and scaled up
MOST_BYTES_TWICE = 1920 * 1080 * 4  # beyond this only one full-size picture is kept, and a card is scaled when due


class _Sheet:
    """A picture, painted small and upright, and then put on `pixels` in the display's size, format and bearing."""

    def __init__(self, pixels: pygame.Surface, painter: Painter, zoom: int, rotate: int) -> None:
        self.pixels = pixels
        self.painter = painter
        self._zoom = zoom
        self._rotate = rotate

    def transfer(self, patches: list[pygame.Rect]) -> list[pygame.Rect]:
        """Returns where those parts of the painting land."""
        return [self._transfer(area) for area in patches]

    def _transfer(self, area: pygame.Rect) -> pygame.Rect:
        patch = self.painter.surface.subsurface(area)
        if self._rotate:
            patch = pygame.transform.rotate(patch, -self._rotate)
        large = pygame.Rect([length * self._zoom for length in (*self._corner(area), *patch.size)])
        if self._zoom == 1:
            self.pixels.blit(patch, large)
        else:
            pygame.transform.scale(patch.convert(self.pixels), large.size, self.pixels.subsurface(large))
        return large

    def _corner(self, area: pygame.Rect) -> tuple[int, int]:
        """The top left corner of `area` once it is turned."""
        width, height = self.painter.surface.size
        return {
            0: (area.left, area.top),
            90: (height - area.bottom, area.left),
            180: (width - area.right, height - area.bottom),
            270: (area.top, width - area.right),
        }[self._rotate]


class Canvas:
    """A display with two sheets: the one on show, and the next card. Reports each reveal once it is on the glass."""

    def __init__(self, display: Display, post: Callable[[Input], None]) -> None:
        rotate = display.rotate
        across, down = display.size[::-1] if rotate % 180 else display.size
        zoom = math.ceil(math.sqrt(across * down / MOST_PIXELS))
        cache = SpriteCache(small := (across // zoom, down // zoom))
        pixels = display.pixel_format.surface(display.size)
        self._shares_pixels = pixels.get_pitch() * pixels.height > MOST_BYTES_TWICE
        self._showing, self._hidden = (
            _Sheet(each, Painter(pygame.Surface(small, depth=32), cache), zoom, rotate)
            for each in (pixels, pixels if self._shares_pixels else display.pixel_format.surface(display.size))
        )
        self._device = display
        self._post = post
        self._reveal = 0
        self._prepared: Scene | None = None
        self.where = where_of(display)
        gc.freeze()  # most is imported by now, and a collection that searched it would hold up a frame
        post(DisplaySize((across, down)))

    def outdated(self) -> bool:
        return outdated(self._device)

    def show(self, picture: tuple[Scene, int, Scene | None]) -> None:
        """The scene, the number of the reveal that it shows, and the scene of the next one."""
        scene, reveal, upcoming = picture
        is_revealed = reveal not in (0, self._reveal)
        if is_revealed or scene == self._prepared:
            self._turn_over(scene)
        elif changed := self._showing.painter.paint(scene):
            first, *others = self._showing.transfer(changed)
            self._device.show(self._showing.pixels, first.unionall(others))  # one copy is cheap, and one flush
        if is_revealed:
            self._post(Shown(now_us(), reveal))
        self._reveal = reveal
        if upcoming:
            self._prepare(upcoming)

    def close(self) -> None:
        self._device.close()

    def _prepare(self, scene: Scene) -> None:
        self._prepared, changed = scene, self._hidden.painter.paint(scene)
        if not self._shares_pixels:
            self._hidden.transfer(changed)

    def _turn_over(self, scene: Scene) -> None:
        """Sends all of the picture, so that every card takes the same time."""
        sheet = self._hidden
        self._showing, self._hidden, self._prepared = sheet, self._showing, None
        changed = sheet.painter.paint(scene)  # nothing, if it is what was expected
        sheet.transfer([sheet.painter.surface.get_rect()] if self._shares_pixels else changed)
        self._device.show(sheet.pixels, sheet.pixels.get_rect())
