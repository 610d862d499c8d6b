"""The bar under the garden, in the colour of the player that it speaks to."""

from msgspec.structs import replace

from pi_table.games.epleslang.board import BASKET
from pi_table.views.epleslang.parts import art, mark
from pi_table.views.frame import ViewContext
from pi_table.views.scene import MID_X, WIDTH, Disc, Drawable, Rect, Text, facing, spread
from pi_table.views.style import CREAM, INK, SEAT_COLOURS

Y = 225
SLOTS = [(x, Y) for x in spread(BASKET, 185, 16)]


def caption(seat: int, text: str, picture: str | None, context: ViewContext) -> list[Drawable]:
    shapes: list[Drawable] = [art(picture, 44, Y, 25)] if picture else []
    return _facing(seat, context, [*shapes, Text(text, 171, Y, 16, INK, 222), *_skip(seat, context)])


def roll(seat: int, text: str, picture: str | None, context: ViewContext) -> list[Drawable]:
    """`picture` is what the roll is for, if not for the player's own walk."""
    shapes: list[Drawable] = [art(picture, 47, Y, 26)] if picture else []
    left = 64 if picture else 34
    middle, width = (left + 316) / 2, 316 - left
    shapes += [
        Rect(middle, Y, width, 26, INK, 13),
        art("/centre", left + 15, Y, 23),
        Text(text, middle, Y, 15, CREAM, width - 62),
        art("die-3", 298, Y, 19, angle=12),
    ]
    return _facing(seat, context, shapes)


def choose(seat: int, picture: str, other: str, confirm: str, context: ViewContext) -> list[Drawable]:
    shapes = [
        art(picture, 45, Y, 25),
        *button("/slap", other, "swap", 131, Y, 138, seat),
        *button("/centre", confirm, "/tick", 260, Y, 114, seat),
    ]
    return _facing(seat, context, shapes)


def basket(seat: int, die: int, apples: int, context: ViewContext) -> list[Drawable]:
    """No words, so it is never turned, and apples can fly to `SLOTS`."""
    shapes = [
        *_ground(seat, context),
        art(f"die-{die}", 45, Y, 25),
        Rect(172, Y, 222, 26, INK, 13),
        art("basket", 77, Y, 22),
    ]
    return shapes + slots(apples, SLOTS, 17) + _skip(seat, context)


def slots(apples: int, spots: list[tuple[float, int]], size: float) -> list[Drawable]:
    return [
        art("apple", *spot, size) if number < apples else Disc(*spot, size / 4, "#6B5CA5")
        for number, spot in enumerate(spots)
    ]


def button(which: str, text: str, sign: str, x: float, y: float, width: float, seat: int) -> list[Drawable]:
    """What a button does, in words and as a sign for those who can't read."""
    return [
        Rect(x, y, width, 26, INK, 13),
        art(which, x - width / 2 + 15, y, 23, SEAT_COLOURS[seat]),
        Text(text, x + 2, y, 13, CREAM, width - 54),
        art(sign, x + width / 2 - 15, y, 17),
    ]


def _skip(seat: int, context: ViewContext) -> list[Drawable]:
    return [] if seat in context.robots else [art("/slap", 296, Y, 20, SEAT_COLOURS[seat]), art("skip", 312, Y, 11)]


def _ground(seat: int, context: ViewContext) -> list[Drawable]:
    return [Rect(MID_X, Y, WIDTH, 30, SEAT_COLOURS[seat]), *mark(seat, 14, Y, 12, context)]


def _facing(seat: int, context: ViewContext, shapes: list[Drawable]) -> list[Drawable]:
    """A bar can only be read from below or from above, so it takes the nearer. A robot's is for onlookers."""
    shapes = _ground(seat, context) + shapes
    if seat in context.robots or not 90 < facing(seat) < 270:
        return shapes
    return [replace(shape, x=WIDTH - shape.x, angle=shape.angle + 180) for shape in shapes]
