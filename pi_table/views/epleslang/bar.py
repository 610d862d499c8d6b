"""The bar under the garden, in the colour of the player that it speaks to."""

from pi_table.views.epleslang.parts import BOTTOM, art, mark, reversed_for
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import HEIGHT, MID_X, Colour, Disc, Drawable, Rect, Text
from pi_table.views.kit.style import CREAM, INK, LARGE, LARGE_TOKEN, NIGHT, PILL, SEAT_COLOURS

Y = (BOTTOM + HEIGHT) // 2  # on a whole pixel of the small display, where a pill's three parts must meet

Label = tuple[str, str]  # what a button does, in words and as a sign for those who can't read


def ground(colour: Colour = NIGHT) -> Rect:
    return Rect(MID_X, BOTTOM + 500, 2000, 1000, colour)  # out to the edges of any screen


def caption(seat: int, text: str, picture: str | None, context: ViewContext) -> list[Drawable]:
    shapes: list[Drawable] = [art(picture, context.left + 58, Y, 32)] if picture else []
    shapes.append(Text(text, MID_X + 20, Y, LARGE, INK, context.width - 112))
    if seat not in context.robots:
        shapes += [art("/slap", context.right - 25, Y, 22, SEAT_COLOURS[seat]), art("skip", context.right - 8, Y, 10)]
    return _facing(seat, context, shapes)


def roll(seat: int, text: str, picture: str, context: ViewContext) -> list[Drawable]:
    """`picture` is what the roll is for."""
    return _facing(seat, context, [art(picture, context.left + 58, Y, 32), *_centre(text, context.left + 76, context)])


def roll_to_walk(seat: int, text: str, will_steer: bool, context: ViewContext) -> list[Drawable]:
    """A slap asks to choose the way."""
    x = context.left + 64
    steer = [art("/slap", x - 11, Y, 22, SEAT_COLOURS[seat]), art("signpost", x + 11, Y, 22)]
    lit = [Rect(x, Y, 48, PILL, INK, 10)] if will_steer else []
    return _facing(seat, context, [*lit, *steer, *_centre(text, context.left + 90, context)])


def either(seat: int, slap: Label, centre: Label, context: ViewContext) -> list[Drawable]:
    left, right = context.left + 42, context.right - 2
    width = (right - left) / 2 - 1
    shapes: list[Drawable] = []
    for button, (text, sign), x in ("/slap", slap, left + width / 2), ("/centre", centre, right - width / 2):
        shapes += [
            *_pill(x - width / 2, x + width / 2),
            art(button, x - width / 2 + 18, Y, 30, SEAT_COLOURS[seat]),
            Text(text, x + 1, Y, LARGE, CREAM, width - 66),
            art(sign, x + width / 2 - 18, Y, 26, SEAT_COLOURS[seat]),
        ]
    return _facing(seat, context, shapes)


def _centre(text: str, left: float, context: ViewContext) -> list[Drawable]:
    right = context.right - 2
    return [
        *_pill(left, right),
        art("/centre", left + 18, Y, 30),
        Text(text, (left + right) / 2 + 15, Y, LARGE, CREAM, right - left - 36),
    ]


def _pill(left: float, right: float) -> list[Drawable]:
    """In three, since a plain rectangle needs no sprite, and the close-ups need the room in the cache."""
    ends = [Disc(x, Y, PILL / 2, INK) for x in (left + PILL / 2, right - PILL / 2)]
    return [*ends, Rect((left + right) / 2, Y, right - left - PILL, PILL, INK)]


def _facing(seat: int, context: ViewContext, shapes: list[Drawable]) -> list[Drawable]:
    whose = mark(seat, context.left + 20, Y, LARGE_TOKEN, context)
    return [ground(SEAT_COLOURS[seat]), *reversed_for(seat, [*whose, *shapes], Y, context)]
