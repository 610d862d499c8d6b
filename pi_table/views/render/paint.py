"""Scenes to pixels. Every shape becomes a cached, anti-aliased sprite, and only what changed is painted again."""

from collections import OrderedDict
from collections.abc import Iterable

import pygame
from msgspec.structs import replace

from pi_table.views.kit.scene import HEIGHT, WIDTH, Colour, Disc, Drawable, Picture, Rect, Scene
from pi_table.views.render.sprites import Sprites

CACHED_SCREENS = 3  # twice as many would save a tenth of the drawing, for 6 MiB at 800 x 480
LARGE_SHARE = 1 / 40  # of the screen

_Placed = tuple[pygame.Surface | str, pygame.Rect]  # a sprite or a plain colour, and where it goes


class SpriteCache:
    """The latest sprites, up to a few screenfuls of pixels. Painters of one size can share it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._room = CACHED_SCREENS * size[0] * size[1]
        self._large = LARGE_SHARE * size[0] * size[1]
        self._sprites: Sprites | None = None
        self._cache: OrderedDict[tuple[Drawable, float], pygame.Surface] = OrderedDict()

    def sprite(self, shape: Drawable, scale: float) -> pygame.Surface:
        angle = 0 if isinstance(shape, Disc) else shape.angle % (180 if isinstance(shape, Rect) else 360)
        key = replace(shape, x=0, y=0, angle=angle), scale
        sprite = self._cache.get(key) or self._add(key, self._draw(*key))
        # For its room, a large text or plain shape is far quicker to draw again than a picture, so it goes first.
        is_cheap = not isinstance(shape, Picture) and sprite.width * sprite.height > self._large
        self._cache.move_to_end(key, last=not is_cheap)
        return sprite

    def _add(self, key: tuple[Drawable, float], sprite: pygame.Surface) -> pygame.Surface:
        self._room -= sprite.width * sprite.height
        while self._room < 0 and self._cache:
            _, oldest = self._cache.popitem(last=False)
            self._room += oldest.width * oldest.height
        self._cache[key] = sprite
        return sprite

    def _draw(self, shape: Drawable, scale: float) -> pygame.Surface:
        if shape.angle in (90, 180, 270):
            return pygame.transform.rotate(self.sprite(replace(shape, angle=0), scale), -shape.angle)
        if not self._sprites or scale != self._sprites.scale:
            self._sprites = Sprites(scale)
        return self._sprites.draw(shape)


class Painter:
    """Paints on `surface`, with the scene as large as fits and its background out to the edges."""

    def __init__(self, surface: pygame.Surface, cache: SpriteCache | None = None) -> None:
        self.surface = surface
        self.scale = 1.0
        self.origin = (0.0, 0.0)
        self._cache = cache or SpriteCache(surface.size)
        self._scene: Scene | None = None
        self._backdrop: pygame.Surface | None = None
        self._placed: dict[Drawable, _Placed] = {}

    def set_backdrop(self, scene: Scene) -> None:
        """Paints `scene` once, to lie under every later one in place of its background."""
        self._backdrop = self._scene = None
        self.paint(scene)
        self._backdrop, self._scene = self.surface.copy(), None

    def paint(self, scene: Scene) -> list[pygame.Rect]:
        """Returns the patches of the surface that changed. No two overlap."""
        if scene == self._scene:
            return []
        if self._fit(scene):
            self._scene, self._placed = None, {}
        before, before_placed = self._scene, self._placed
        shapes = reversed(dict.fromkeys(reversed(scene.shapes)))  # of two that are alike, the upper hides the lower
        self._scene, self._placed = scene, {shape: before_placed.get(shape) or self._place(shape) for shape in shapes}
        patches = [whole := self.surface.get_rect()]
        if before and before.background == scene.background:
            patches = _merged(whole.clip(place) for place in _differences(before_placed, self._placed))
        self._repaint(scene.background, patches)
        return patches

    def _fit(self, scene: Scene) -> bool:
        """Says whether the scale or the origin has changed."""
        before, (across, down) = (self.scale, self.origin), self.surface.size
        self.scale = min(across / (scene.right - scene.left), down / (scene.bottom - scene.top))
        mid_x, mid_y = (scene.left + scene.right) / 2, (scene.top + scene.bottom) / 2
        self.origin = across / 2 - mid_x * self.scale, down / 2 - mid_y * self.scale
        return before != (self.scale, self.origin)

    def _repaint(self, background: Colour, patches: list[pygame.Rect]) -> None:
        placed = list(self._placed.values())
        places = [place for _, place in placed]
        for patch in patches:
            self.surface.set_clip(patch)
            if self._backdrop:
                self.surface.blit(self._backdrop, (0, 0))
            else:
                self.surface.fill(background)
            for index in patch.collidelistall(places):
                look, place = placed[index]
                if isinstance(look, str):
                    self.surface.fill(look, place.clip(patch))
                else:
                    self.surface.blit(look, place)
        self.surface.set_clip(None)

    def _place(self, shape: Drawable) -> _Placed:
        x, y = self.origin[0] + shape.x * self.scale, self.origin[1] + shape.y * self.scale
        if isinstance(shape, Rect) and not shape.radius and not shape.angle % 180:
            half_x, half_y = shape.width * self.scale / 2, shape.height * self.scale / 2
            left, top = round(x - half_x), round(y - half_y)
            return shape.colour, pygame.Rect(left, top, round(x + half_x) - left, round(y + half_y) - top)
        sprite = self._cache.sprite(shape, self.scale)
        return sprite, sprite.get_rect(center=(round(x), round(y)))


def _differences(before: dict[Drawable, _Placed], after: dict[Drawable, _Placed]) -> list[pygame.Rect]:
    """The places of the shapes that have gone, have come, or lie at another depth among those that stay."""
    gone = [place for shape, (_, place) in before.items() if shape not in after]
    come = [place for shape, (_, place) in after.items() if shape not in before]
    stayed = zip(filter(after.__contains__, before), filter(before.__contains__, after), strict=True)
    return gone + come + [after[shape][1] for was, shape in stayed if was != shape]


def _merged(places: Iterable[pygame.Rect]) -> list[pygame.Rect]:
    """Those that overlap become one, so that no pixel is painted twice."""
    patches: list[pygame.Rect] = []
    for patch in filter(None, places):
        while (index := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(index))
        patches.append(patch)
    return patches


def render(scene: Scene, size: tuple[int, int] = (WIDTH, HEIGHT)) -> pygame.Surface:
    surface = pygame.Surface(size, depth=32)
    Painter(surface).paint(scene)
    return surface
