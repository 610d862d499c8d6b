"""Scenes to pixels. Every shape becomes a cached, anti-aliased sprite, and only what changed is painted again."""

from collections import OrderedDict

import pygame
from msgspec.structs import replace

from pi_table.views.render.sprites import Sprites
from pi_table.views.scene import HEIGHT, WIDTH, Drawable, Scene

CACHED_SCREENS = 6  # the sprite cache holds this many screenfuls of pixels


class Painter:
    """Paints on `surface`, with the canvas as large as fits and the background out to the edges."""

    def __init__(self, surface: pygame.Surface, canvas: tuple[float, float] = (WIDTH, HEIGHT)) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = min(width / canvas[0], height / canvas[1])
        self.origin = ((width - canvas[0] * self.scale) / 2, (height - canvas[1] * self.scale) / 2)
        self._sprites = Sprites(self.scale)
        self._cache: OrderedDict[Drawable, pygame.Surface] = OrderedDict()
        self._room = CACHED_SCREENS * width * height
        self._scene: Scene | None = None
        self._backdrop: pygame.Surface | None = None
        self._placed: dict[Drawable, tuple[pygame.Surface, pygame.Rect]] = {}

    def set_backdrop(self, scene: Scene) -> None:
        """Paints `scene` once, to lie under every later one in place of its background."""
        self._backdrop = self._scene = None
        self.paint(scene)
        self._backdrop, self._scene = self.surface.copy(), None

    def paint(self, scene: Scene) -> pygame.Rect:
        """Returns the part of the surface that changed, which may be empty."""
        before, before_placed = self._scene, self._placed
        self._scene = scene
        self._placed = {shape: before_placed.get(shape) or self._place(shape) for shape in scene.shapes}
        kept = [shape for shape in before_placed if shape in self._placed]
        restacked = kept != [shape for shape in self._placed if shape in before_placed]
        changed = self.surface.get_rect()
        if before and before.background == scene.background and not restacked:
            both = before_placed | self._placed
            rects = [both[shape][1] for shape in before_placed.keys() ^ self._placed.keys()]
            changed = changed.clip(rects[0].unionall(rects)) if rects else pygame.Rect(0, 0, 0, 0)
        if changed:
            self.surface.set_clip(changed)
            if self._backdrop:
                self.surface.blit(self._backdrop, (0, 0))
            else:
                self.surface.fill(scene.background)
            self.surface.blits([self._placed[shape] for shape in scene.shapes], doreturn=False)
            self.surface.set_clip(None)
        return changed

    def _place(self, shape: Drawable) -> tuple[pygame.Surface, pygame.Rect]:
        sprite = self._sprite(replace(shape, x=0, y=0))
        x, y = self.origin[0] + shape.x * self.scale, self.origin[1] + shape.y * self.scale
        return sprite, sprite.get_rect(center=(round(x), round(y)))

    def _sprite(self, shape: Drawable) -> pygame.Surface:
        if shape not in self._cache:
            sprite = self._cache[shape] = self._sprites.draw(shape)
            self._room -= sprite.width * sprite.height
            while self._room < 0 and len(self._cache) > 1:
                _, oldest = self._cache.popitem(last=False)
                self._room += oldest.width * oldest.height
        self._cache.move_to_end(shape)
        return self._cache[shape]


def render(scene: Scene, size: tuple[int, int] = (WIDTH, HEIGHT)) -> pygame.Surface:
    surface = pygame.Surface(size, depth=32)
    Painter(surface).paint(scene)
    return surface
