"""A picture as plain values, on a canvas that `paint` scales to any display.

The canvas is 240 high. It runs from 0 to 320 across, and on a wider display reaches out further on both sides.
Views build scenes in the loop, which is cheap; the display's thread paints them, and only where they differ.
`x` and `y` are a shape's centre, and angles are degrees clockwise.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

WIDTH, HEIGHT = 320, 240
MID_X, MID_Y = WIDTH / 2, HEIGHT / 2
LINE_HEIGHT = 1.12  # of a text's size

Colour = str  # "#RRGGBB"
Point = tuple[float, float]


class Shape(Struct, frozen=True, kw_only=True):
    """Anything in a scene."""

    angle: float = 0


class Rect(Shape, frozen=True):
    """A filled rectangle, with corners of `radius`."""

    x: float
    y: float
    width: float
    height: float
    colour: Colour
    radius: float = 0


class Disc(Shape, frozen=True):
    """A filled circle."""

    x: float
    y: float
    radius: float
    colour: Colour


class Ring(Shape, frozen=True):
    """Drawn clockwise from the top for `fraction` of a turn."""

    x: float
    y: float
    radius: float
    thickness: float
    colour: Colour
    fraction: float = 1


class Stroke(Shape, frozen=True):
    """A line with round ends through `points`, which are measured from `x` and `y`."""

    x: float
    y: float
    points: tuple[Point, ...]
    thickness: float
    colour: Colour


class Picture(Shape, frozen=True):
    """An SVG with a viewBox of 0 0 100 100, whose #FF00FF is painted in `tint`.

    "star" is views/art/star.svg, "people/fox" is views/art/people/fox.svg, and "tango/cow" is views/tango/art/cow.svg.
    """

    name: str
    x: float
    y: float
    size: float
    tint: Colour = "#FFFFFF"


class Text(Shape, frozen=True):
    """Wrapped to at most `lines` lines of `width`, and shrunk a little if that takes it."""

    text: str
    x: float
    y: float
    size: float
    colour: Colour = "#FFFFFF"
    width: float = WIDTH - 16
    lines: int = 1
    align: Literal["left", "centre", "right"] = "centre"


class Code(Shape, frozen=True):
    """A QR code on its own white ground, which is `size` across. It turns only by quarters, so it is always sharp."""

    text: str
    x: float
    y: float
    size: float


Drawable = Rect | Disc | Ring | Stroke | Picture | Text | Code


class Scene(Struct, frozen=True):
    """A background, and the shapes on it from back to front. All that lies within its four edges is shown."""

    background: Colour
    shapes: tuple[Drawable, ...] = ()
    left: float = 0
    right: float = WIDTH
    top: float = 0
    bottom: float = HEIGHT

    def plus(self, shapes: Iterable[Drawable]) -> "Scene":
        return replace(self, shapes=(*self.shapes, *shapes))


class Page(Struct, frozen=True):
    """The whole canvas as it is seen from one of its four edges. Its middle is the canvas's."""

    width: float
    height: float
    angle: int = 0

    @property
    def left(self) -> float:
        return MID_X - self.width / 2

    @property
    def right(self) -> float:
        return MID_X + self.width / 2

    @property
    def top(self) -> float:
        return MID_Y - self.height / 2

    @property
    def bottom(self) -> float:
        return MID_Y + self.height / 2

    def turn(self, shapes: Iterable[Drawable]) -> list[Drawable]:
        return rotated(shapes, self.angle)


def line(x: float, y: float, points: Sequence[Point], thickness: float, colour: Colour) -> Stroke:
    """A stroke through `points` from `x` and `y`, placed about its own middle so that its sprite is small."""
    mid_x, mid_y = (round((min(values) + max(values)) / 2) for values in zip(*points, strict=True))
    return Stroke(x + mid_x, y + mid_y, tuple((px - mid_x, py - mid_y) for px, py in points), thickness, colour)


def facing(seat: int) -> int:
    """The angle at which something is upright for `seat`. Seat 1 is at the bottom edge."""
    return (seat - 1) * 72


def turned(shapes: Iterable[Drawable], seat: int, about: Point = (MID_X, MID_Y)) -> list[Drawable]:
    """Shapes laid out for seat 1, turned toward `seat`. Within 120 of the middle they stay on the display."""
    return rotated(shapes, facing(seat), about)


def rotated(shapes: Iterable[Drawable], angle: float, about: Point = (MID_X, MID_Y)) -> list[Drawable]:
    if not angle:
        return list(shapes)
    sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))

    def turn(shape: Drawable) -> Drawable:
        x, y = shape.x - about[0], shape.y - about[1]
        return replace(shape, x=about[0] + x * cos - y * sin, y=about[1] + x * sin + y * cos, angle=shape.angle + angle)

    return [turn(shape) for shape in shapes]


def between(start: Point, end: Point, share: float, lift: float = 0) -> Point:
    """`share` of the way along an arc that rises by `lift`."""
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y - 4 * lift * share * (1 - share)


def spread(count: int, middle: float, step: float) -> list[float]:
    """`count` places, `step` apart and centred on `middle`."""
    return [middle + (number - (count - 1) / 2) * step for number in range(count)]
