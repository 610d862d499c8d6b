"""The bar under the garden, in the colour of the player that it speaks to."""

from msgspec.structs import replace

from pi_table.games.epleslang.board import BASKET
from pi_table.views.epleslang.parts import art, mark, reversed_for
from pi_table.views.epleslang.scenery import BOTTOM
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import HEIGHT, MID_X, Colour, Disc, Drawable, Point, Rect, Text, spread
from pi_table.views.kit.style import CREAM, INK, LARGE, LARGE_TOKEN, NIGHT, PILL, SEAT_COLOURS

Y = (BOTTOM + HEIGHT) / 2


def ground(colour: Colour = NIGHT) -> Rect:
    return Rect(MID_X, BOTTOM + 500, 2000, 1000, colour)  # out to the edges of any screen


def caption(seat: int, text: str, picture: str | None, context: ViewContext) -> list[Drawable]:
    shapes: list[Drawable] = [art(picture, context.left + 58, Y, 32)] if picture else []
    words = Text(text, MID_X + 21, Y, LARGE, INK, context.width - 106)
    return _facing(seat, context, [*shapes, words, *_skip(seat, context)])


def roll(seat: int, text: str, picture: str | None, context: ViewContext) -> list[Drawable]:
    """`picture` is what the roll is for, if not for the player's own walk."""
    left, right = context.left + 76, context.right - 2
    shapes: list[Drawable] = [
        art(picture or "die-3", context.left + 58, Y, 32),
        Rect((left + right) / 2, Y, right - left, PILL, INK, PILL / 2),
        art("/centre", left + 18, Y, 30),
        Text(text, (left + right) / 2 + 15, Y, LARGE, CREAM, right - left - 36),
    ]
    return _facing(seat, context, shapes)


def choose(seat: int, picture: str, context: ViewContext) -> list[Drawable]:
    left, right = context.left + 76, context.right - 2
    other, confirm = 0.56 * (right - left), 0.43 * (right - left)
    shapes = [
        art(picture, context.left + 58, Y, 32),
        *button("/slap", context.say("epleslang:ask.other"), "swap", left + other / 2, Y, other, seat),
        *button("/centre", context.say("epleslang:ask.confirm"), "/tick", right - confirm / 2, Y, confirm, seat),
    ]
    return _facing(seat, context, shapes)


def basket(seat: int, die: int, helped: bool, apples: int, context: ViewContext) -> list[Drawable]:
    """Only its mark is ever turned, so that apples can fly to `slots`."""
    return [
        ground(SEAT_COLOURS[seat]),
        *(replace(shape, angle=context.facing(seat)) for shape in _mark(seat, context)),
        art(f"die-{die}", context.left + 58, Y, 32),
        *([art("apple", context.left + 70, Y - 11, 15)] if helped else []),
        Rect(MID_X + 21, Y, context.width - 110, PILL, INK, PILL / 2),
        *(art("apple", *at, 19) if n < apples else Disc(*at, 4, "#6B5CA5") for n, at in enumerate(slots(context))),
        *_skip(seat, context),
    ]


def slots(context: ViewContext) -> list[Point]:
    return [(x, Y) for x in spread(BASKET, MID_X + 21, (context.width - 120) / BASKET)]


def button(which: str, text: str, sign: str, x: float, y: float, width: float, seat: int) -> list[Drawable]:
    """What a button does, in words and as a sign for those who can't read."""
    return [
        Rect(x, y, width, PILL, INK, PILL / 2),
        art(which, x - width / 2 + 18, y, 30, SEAT_COLOURS[seat]),
        *([Text(text, x + 4, y, LARGE, CREAM, width - 58)] if text else []),
        art(sign, x + width / 2 - 15, y, 20),
    ]


def _skip(seat: int, context: ViewContext) -> list[Drawable]:
    if seat in context.robots:
        return []
    return [art("/slap", context.right - 20, Y, 22, SEAT_COLOURS[seat]), art("skip", context.right - 6, Y, 9)]


def _mark(seat: int, context: ViewContext) -> list[Drawable]:
    return mark(seat, context.left + 20, Y, LARGE_TOKEN, context)


def _facing(seat: int, context: ViewContext, shapes: list[Drawable]) -> list[Drawable]:
    """A robot's is for the onlooker who slapped last."""
    reader = context.reader if seat in context.robots else seat
    return [ground(SEAT_COLOURS[seat]), *reversed_for(reader, [*_mark(seat, context), *shapes], Y, context)]
