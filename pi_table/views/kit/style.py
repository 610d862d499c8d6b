"""The colours and small parts that every screen shares."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from pi_table.games.inputs import MS
from pi_table.table.people.players import Somebody
from pi_table.views.kit.frame import Glow, ViewContext, sides
from pi_table.views.kit.scene import (
    HEIGHT,
    MID_X,
    MID_Y,
    Colour,
    Disc,
    Drawable,
    Page,
    Picture,
    Point,
    Rect,
    Ring,
    Text,
    rotated,
    spread,
)

NIGHT = "#231A3D"
DUSK = "#3D3066"
MIST = "#B9AEDC"
INK = "#1E1630"
CREAM = "#FFF6E0"
WHITE = "#FFFFFF"
GOLD = "#FFC933"
ALARM = "#E5322D"
PURPLE = "#8E5BE8"

# Sizes of text whose capitals are 16 arcminutes high from every seat, on the 5 inch display and on the 3.2 inch.
LARGE, HUGE = 25, 37
DIGIT = 1.3  # the size of a token's number, in radii
LARGE_TOKEN, HUGE_TOKEN = 19.5, 28.5
PILL = 34  # the height of a hint
WIDE = 380  # a canvas this wide has room beside a plate
HIGH, LOW = 23, 217  # where a hint in a corner may be

# From the Okabe-Ito set. A seat's number or its player's picture always goes with its colour.
SEAT_COLOURS = {1: "#E69F00", 2: "#56B4E9", 3: "#009E73", 4: "#F0E442", 5: "#CC79A7"}
RAISED = (MID_X, 96)  # the middle of the room that the marks at the edges leave
PLATE_FOOT = (MID_X, 199, 170)  # the middle and width of the widest hint that fits there
# In quarters, of which only one has to be drawn.
WEB = tuple(rotated([Picture("web", MID_X + 84, MID_Y - 84, 168, "#332857")], angle)[0] for angle in (0, 90, 180, 270))


def dimmed(colour: Colour) -> Colour:
    return "#" + bytes(part * 11 // 20 for part in bytes.fromhex(colour[1:])).hex()


def spot(seat: int, context: ViewContext, inset: float = 25) -> Point:
    """The edge of the display that is nearest to a seat."""
    left, right = context.left + inset, context.right - inset
    spots = (MID_X, HEIGHT - inset), (left, 162), (left + 16, inset), (right - 16, inset), (right, 162)
    return spots[seat - 1]


def token(seat: int, x: float, y: float, radius: float, context: ViewContext, angle: float = 0) -> list[Drawable]:
    """A seat's mark: its number on its colour, or a robot in that colour."""
    if seat in context.robots:
        return [Picture("robot", x, y, radius * 2.3, SEAT_COLOURS[seat], angle=angle)]
    return [
        Disc(x, y, radius, INK),
        Disc(x, y, radius * 0.88, SEAT_COLOURS[seat]),
        Text(str(seat), x, y, radius * DIGIT, INK, angle=angle),
    ]


def badge(
    somebody: Somebody, x: float, y: float, radius: float, context: ViewContext, angle: float = 0
) -> list[Drawable]:
    """A player's picture on their seat's colour, or for one who has none the seat's mark."""
    seat = somebody.seat
    if not somebody.picture:
        robots = frozenset([seat] if somebody.robot else [])
        return token(seat, x, y, radius, replace(context, robots=robots), angle)
    portrait = Picture(f"people/{somebody.picture}", x, y, radius * 1.6, angle=angle)
    return [Disc(x, y, radius, INK), Disc(x, y, radius * 0.92, SEAT_COLOURS[seat]), portrait]


def player(seat: int, x: float, y: float, radius: float, context: ViewContext) -> list[Drawable]:
    """The badge of whoever is in that seat."""
    return badge(context.somebody(seat), x, y, radius, context)


def badges(
    players: Sequence[Somebody], y: float, radius: float, context: ViewContext, x: float = MID_X
) -> list[Drawable]:
    """A row of them, centred on `x`."""
    places = spread(len(players), x, radius * 2.05)
    return [shape for each, at in zip(players, places, strict=True) for shape in badge(each, at, y, radius, context)]


def seat_token(seat: int, context: ViewContext) -> list[Drawable]:
    """A seat's mark at its own edge, the right way up for that seat."""
    return token(seat, *spot(seat, context), LARGE_TOKEN, context, context.facing(seat))


def tokens(seats: tuple[int, ...], y: float, radius: float, context: ViewContext, x: float = MID_X) -> list[Drawable]:
    """A row of the players in these seats, centred on `x`."""
    return badges([*map(context.somebody, seats)], y, radius, context, x)


def plate(seat: int) -> tuple[Drawable, Drawable]:
    """Round, so that what stands on it can be turned toward anybody."""
    return Disc(MID_X, MID_Y, 118, INK), Ring(MID_X, MID_Y, 117, 4, SEAT_COLOURS[seat])


def timed_plate(colour: Colour, share: float) -> list[Drawable]:
    """A plate whose rim shows how much is left, or done."""
    rim = [Ring(MID_X, MID_Y, 117, 4, colour, share)] if share else []
    return [Disc(MID_X, MID_Y, 118, INK), Ring(MID_X, MID_Y, 117, 4, DUSK), *rim]


def beside_plate(seat: int, context: ViewContext) -> Point:
    """A seat's spot, but for the one that a plate covers."""
    return (MID_X + 100, 217) if seat == 1 else spot(seat, context)


def pill(x: float, y: float, width: float) -> list[Drawable]:
    return [Rect(x, y, width, PILL, "#7A68B8", PILL / 2), Rect(x, y, width - 3, PILL - 3, INK, (PILL - 3) / 2)]


def hint(
    button: Literal["slap", "centre"],
    text: str,
    x: float,
    y: float,
    width: float,
    tint: Colour = WHITE,
    size: float = LARGE,
) -> list[Drawable]:
    """What to press next: the button's picture and what it does, on a pill."""
    return [
        *pill(x, y, width),
        Picture(button, x - width / 2 + 19, y, 30, tint),
        Text(text, x + 14, y, size, CREAM, width - 42),
    ]


def hints_height(page: Page) -> float:
    return PILL + 2 if page.width > page.height else 2 * (PILL + 2)


def hint_places(page: Page) -> list[tuple[float, float, float]]:
    """The middle and width of two hints: along the bottom edge, or one over the other on a narrow page."""
    y, width = page.bottom - PILL / 2 - 1, page.width / 2 - 4
    if page.width < page.height:
        return [(MID_X, y - PILL - 2, 200), (MID_X, y, 200)]
    return [(MID_X - width / 2 - 2, y, width), (MID_X + width / 2 + 2, y, width)]


def hints(slap: str, centre: str, page: Page) -> list[Drawable]:
    first, second = hint_places(page)
    return [*hint("slap", slap, *first), *hint("centre", centre, *second)]


def corner_hint(
    pictures: tuple[str, str], text: str, side: int, context: ViewContext, y: float = LOW
) -> list[Drawable]:
    """A second thing that can be pressed, in a corner on the left (-1) or the right (1)."""
    x, angle = MID_X + side * (context.width / 2 - 36), context.page(wide=True).angle
    return [
        *(Picture(name, at, y - 12, 20, angle=angle) for name, at in zip(pictures, spread(2, x, 22), strict=True)),
        Text(text, x, y + 10, 10, MIST, 70, lines=2, angle=angle),
    ]


def menu_hint(context: ViewContext, y: float = LOW) -> list[Drawable]:
    return corner_hint(("centre", "gear"), context.say("hint.menu"), -1, context, y)


def skip_hint(context: ViewContext, y: float = LOW) -> list[Drawable]:
    """On any ground."""
    ground = Rect(context.right - 36, y, 72, 46, INK, 10)
    return [ground, *corner_hint(("slap", "cross"), context.say("skip.hint"), 1, context, y)]


def countdown(ends_at: int, context: ViewContext, middle: list[Drawable]) -> tuple[list[Drawable], int | None]:
    """A ring that closes round `middle` as a press becomes a hold, and when it next changes."""
    step_us, steps = 70 * MS, 10
    left, again_at = context.periods_left(ends_at, step_us, at_most=steps + 1)
    if left > steps:  # still a short press
        return [], again_at
    ring = Ring(MID_X, MID_Y, 82, 9, GOLD, (steps + 1 - left) / (steps + 1))
    return [Disc(MID_X, MID_Y, 92, INK), Ring(MID_X, MID_Y, 82, 9, DUSK), ring, *middle], again_at


def seat_glows(seats: Iterable[int]) -> tuple[Glow, ...]:
    return sides({seat: Glow(SEAT_COLOURS[seat]) for seat in seats})
