"""The colours and small parts that every screen shares."""

from collections.abc import Iterable
from typing import Literal

from pi_table.games.inputs import MS
from pi_table.views.frame import Glow, ViewContext, sides
from pi_table.views.scene import MID_X, MID_Y, Colour, Disc, Drawable, Picture, Point, Rect, Ring, Text, facing, spread

NIGHT = "#231A3D"
DUSK = "#3D3066"
MIST = "#B9AEDC"
INK = "#1E1630"
CREAM = "#FFF6E0"
WHITE = "#FFFFFF"
GOLD = "#FFC933"
ALARM = "#E5322D"
PURPLE = "#8E5BE8"

# Sizes of text whose capitals are 16 arcminutes high from every seat, on the 5 inch display and on the 2.8 inch.
LARGE, HUGE = 24, 36

# From the Okabe-Ito set. A seat's number always goes with its colour.
SEAT_COLOURS = {1: "#E69F00", 2: "#56B4E9", 3: "#009E73", 4: "#F0E442", 5: "#CC79A7"}
# The edge of the display nearest to each seat.
SEAT_SPOTS: dict[int, Point] = {1: (160, 215), 2: (25, 170), 3: (64, 25), 4: (256, 25), 5: (295, 170)}
WEB = Picture("web", MID_X, MID_Y, 330, "#332857")


def dimmed(colour: Colour) -> Colour:
    return "#" + bytes(part * 11 // 20 for part in bytes.fromhex(colour[1:])).hex()


def token(seat: int, x: float, y: float, radius: float, context: ViewContext, angle: float = 0) -> list[Drawable]:
    """A seat's mark: its number on its colour, or a robot in that colour."""
    if seat in context.robots:
        return [Picture("robot", x, y, radius * 2.3, SEAT_COLOURS[seat], angle=angle)]
    return [
        Disc(x, y, radius, INK),
        Disc(x, y, radius * 0.88, SEAT_COLOURS[seat]),
        Text(str(seat), x, y, radius * 1.3, INK, angle=angle),
    ]


def seat_token(seat: int, context: ViewContext, radius: float = 17) -> list[Drawable]:
    """A seat's mark at its own edge, upright for that seat."""
    return token(seat, *SEAT_SPOTS[seat], radius, context, facing(seat))


def hint(
    button: Literal["slap", "centre"], text: str, x: float, y: float, width: float, tint: Colour = WHITE
) -> list[Drawable]:
    """What to press next: the button's picture and what it does, on a pill 26 high."""
    return [
        Rect(x, y, width, 26, "#7A68B8", 13),
        Rect(x, y, width - 3, 23, INK, 11.5),
        Picture(button, x - width / 2 + 16, y, 22, tint),
        Text(text, x + 12, y, 14, CREAM, width - 38),
    ]


def hints(slap: str, centre: str) -> list[Drawable]:
    """The two buttons' meanings, along the bottom edge."""
    return [*hint("slap", slap, 81, 224, 154), *hint("centre", centre, 239, 224, 154)]


def menu_hint(context: ViewContext) -> list[Drawable]:
    return [Picture("centre", 12, 228, 14), Text(context.say("hint.menu"), 72, 228, 11, MIST, 100, align="left")]


def countdown(ends_at: int, context: ViewContext, middle: list[Drawable]) -> tuple[list[Drawable], int | None]:
    """A ring that closes round `middle` as a press becomes a hold, and when it next changes."""
    step_us, steps = 70 * MS, 10
    left, again_at = context.periods_left(ends_at, step_us, at_most=steps + 1)
    if left > steps:  # still a short press
        return [], again_at
    ring = Ring(MID_X, MID_Y, 66, 9, GOLD, (steps + 1 - left) / (steps + 1))
    return [Disc(MID_X, MID_Y, 76, INK), Ring(MID_X, MID_Y, 66, 9, DUSK), ring, *middle], again_at


def tokens(seats: tuple[int, ...], y: float, radius: float, context: ViewContext, x: float = MID_X) -> list[Drawable]:
    """A row of marks, centred on `x`."""
    return [
        shape
        for seat, at in zip(seats, spread(len(seats), x, radius * 2.1), strict=True)
        for shape in token(seat, at, y, radius, context)
    ]


def seat_glows(seats: Iterable[int]) -> tuple[Glow, ...]:
    return sides({seat: Glow(SEAT_COLOURS[seat]) for seat in seats})
