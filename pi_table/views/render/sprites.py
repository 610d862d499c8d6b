"""One shape to one transparent surface, centred on the shape's `x` and `y`. Most go by way of SVG."""

import io
import math
from functools import cache
from itertools import product

import pygame

from pi_table.views.kit.artwork import art_file
from pi_table.views.kit.scene import Code, Disc, Drawable, Picture, Rect, Ring, Stroke, Text
from pi_table.views.render.lettering import Lettering, clear

LARGE_PX = 40  # a size from which half a pixel is not seen
QUIET_MODULES = 4  # the white margin that a QR code needs


@cache
def _artwork(name: str) -> str:
    svg = art_file(name).read_text(encoding="utf-8")
    return svg[svg.index(">", svg.index("<svg")) + 1 : svg.rindex("</svg>")]


def _outline(shape: Rect | Disc | Ring | Stroke | Picture) -> tuple[float, float, str]:
    """The shape's width and height, and its SVG about the origin."""
    match shape:
        case Rect(width=width, height=height):
            place = f'x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}"'
            return width, height, f'<rect {place} rx="{shape.radius}" fill="{shape.colour}"/>'
        case Disc(radius=radius):
            return 2 * radius, 2 * radius, f'<circle r="{radius}" fill="{shape.colour}"/>'
        case Ring(radius=radius):
            steps = range(max(1, round(60 * shape.fraction)) + 1)
            turns = (math.tau * shape.fraction * step / steps[-1] for step in steps)
            points = tuple((radius * math.sin(turn), -radius * math.cos(turn)) for turn in turns)
            return _outline(Stroke(0, 0, points, shape.thickness, shape.colour))
        case Stroke(points=points, thickness=thickness):
            width, height = (2 * max(abs(point[axis]) for point in points) + thickness for axis in (0, 1))
            path = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
            pen = f'stroke="{shape.colour}" stroke-width="{thickness}" stroke-linecap="round"'
            return width, height, f'<polyline points="{path}" fill="none" {pen} stroke-linejoin="round"/>'
        case Picture(size=size):
            art = _artwork(shape.name).replace("#FF00FF", shape.tint)
            return size, size, f'<g transform="scale({size / 100}) translate(-50 -50)">{art}</g>'


def _trimmed(sprite: pygame.Surface) -> pygame.Surface:
    """Without the empty margin, which would be cached and painted too. Its middle stays where it was."""
    whole, drawn = sprite.get_rect(), sprite.get_bounding_rect()
    across, down = min(drawn.left, whole.right - drawn.right), min(drawn.top, whole.bottom - drawn.bottom)
    return sprite.subsurface(whole.inflate(-2 * across, -2 * down))


class Sprites:
    """Draws shapes at one scale."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.lettering = Lettering(scale)

    def draw(self, shape: Drawable) -> pygame.Surface:
        """SVG costs by the pixel, so the large plain shapes are drawn directly."""
        match shape:
            case Text():
                return self.lettering.draw(shape)
            case Code():
                return self._code(shape)
            case Disc(radius=radius) if radius * self.scale >= LARGE_PX:
                return self._circle(radius, 0, shape.colour)
            case Ring(radius=radius, thickness=thickness, fraction=1) if radius * self.scale >= LARGE_PX:
                return self._circle(radius + thickness / 2, thickness, shape.colour)
            case Rect(width=width, height=height, angle=0) if min(width, height) * self.scale >= LARGE_PX:
                return self._rounded(shape)
        return self._svg(shape)

    def _code(self, code: Code) -> pygame.Surface:
        """A module is a whole number of pixels, and what that leaves over widens the margin."""
        import segno

        rows = segno.make_qr(code.text).matrix
        modules = len(rows) + 2 * QUIET_MODULES
        side = max(modules, round(code.size * self.scale))
        step = side // modules
        margin = (side - step * len(rows)) // 2
        sprite = pygame.Surface((side, side), depth=32)
        sprite.fill("#FFFFFF")
        for down, across in product(range(len(rows)), repeat=2):
            if rows[down][across]:
                sprite.fill("#000000", (margin + across * step, margin + down * step, step, step))
        return sprite

    def _circle(self, radius: float, thickness: float, colour: str) -> pygame.Surface:
        reach = round(radius * self.scale - 0.5)
        sprite = clear((2 * reach + 3, 2 * reach + 3), colour)
        pygame.draw.aacircle(sprite, colour, (reach + 1, reach + 1), reach, round(thickness * self.scale))
        return sprite

    def _rounded(self, shape: Rect) -> pygame.Surface:
        across, down = (2 * round(length * self.scale / 2) for length in (shape.width, shape.height))
        sprite, radius = (
            clear((across, down), shape.colour),
            min(round(shape.radius * self.scale), min(across, down) // 2 - 1),
        )
        for corner in product((radius, across - radius - 1), (radius, down - radius - 1)):
            pygame.draw.aacircle(sprite, shape.colour, corner, radius)
        sprite.fill(shape.colour, (radius, 0, across - 2 * radius, down))
        sprite.fill(shape.colour, (0, radius, across, down - 2 * radius))
        return sprite

    def _svg(self, shape: Rect | Disc | Ring | Stroke | Picture) -> pygame.Surface:
        width, height, body = _outline(shape)
        sin, cos = (abs(of(math.radians(shape.angle))) for of in (math.sin, math.cos))
        half_x = math.ceil((width * cos + height * sin) * self.scale / 2) + 1
        half_y = math.ceil((width * sin + height * cos) * self.scale / 2) + 1
        place = f"translate({half_x} {half_y}) rotate({shape.angle}) scale({self.scale})"
        svg = f'<svg width="{2 * half_x}" height="{2 * half_y}"><g transform="{place}">{body}</g></svg>'
        sprite = pygame.image.load(io.BytesIO(svg.encode()), "shape.svg")
        if isinstance(shape, Picture | Rect):  # the others reach their edge, and searching an arc's gap takes long
            sprite = _trimmed(sprite)
        # In the SVG loader's order of colours a sprite takes 25 times as long to blit.
        return sprite.convert(clear((1, 1), "#000000"))
