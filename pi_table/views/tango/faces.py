"""The cards' faces, across the whole display or in small, and the parts that go round them."""

import math

from pi_table.games.inputs import SEATS
from pi_table.games.tango.cards import TARANTULA, Card
from pi_table.games.tango.phases import Clocked
from pi_table.views.kit import plan
from pi_table.views.kit.frame import Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, Colour, Disc, Drawable, Picture, Rect, Stroke, Text, facing, turned
from pi_table.views.kit.style import ALARM, CREAM, GOLD, INK, MIST, PURPLE, WHITE

PIPS = 8
HURRY_PIPS = 2


def ground(card: Card) -> Colour:
    """The seats have the other colours."""
    return ALARM if card.name == TARANTULA else CREAM


def face(card: Card, x: float, y: float, scale: float = 1, angle: float = 0, wide: float = 1) -> list[Drawable]:
    """At a scale of 1 it fills 320 x 240. The spiders stand far apart, so two can't pass for one."""
    if card.double:
        twins = (
            Picture(f"tango/{card.animal}", x + side * 72 * scale * wide, y, 122 * scale, angle=angle)
            for side in (-1, 1)
        )
        return [Rect(x, y, 5 * scale, 150 * scale, INK, 2 * scale), *twins]
    shapes: list[Drawable] = [Picture(f"tango/{card.animal}", x, y, 154 * scale, angle=angle)]
    for side in (1, -1)[: card.spiders]:
        at = (x + side * 121 * scale * wide, y - 20 * scale)
        shapes += [
            Disc(*at, 37 * scale, INK),
            Disc(*at, 34 * scale, WHITE),
            Picture("spider", *at, 54 * scale, angle=angle),
        ]
    return shapes


def small(card: Card, x: float, y: float, width: float) -> list[Drawable]:
    height = width * 0.58
    return [Rect(x, y, width, height, ground(card), 7), *face(card, x, y, width / 330)]


def side_map(x: float, y: float, radius: float, marks: dict[int, str]) -> list[Drawable]:
    """The spider from above, with some of its five sides coloured."""
    half = radius * math.tan(math.pi / len(SEATS))
    shapes: list[Drawable] = [Disc(x, y, radius * 1.55, INK)]
    for side in SEATS:
        thickness = radius * (0.45 if side in marks else 0.12)
        edge = Stroke(x, y + radius, ((-half * 0.8, 0), (half * 0.8, 0)), thickness, marks.get(side, MIST))
        shapes += turned([edge], side, (x, y))
    return shapes


def spider(x: float, y: float, side: int) -> list[Drawable]:
    """The table's own, with its five sides numbered, and a card on one of them."""
    shapes: list[Drawable] = [Picture("tango/back", x, y, 66)]
    for each in SEATS:
        across, down = plan.at(facing(each), 15)
        shapes += [Rect(x + across, y + down, 15, 19, CREAM, 3)] if each == side else []
        shapes.append(Text(str(each), x + across, y + down, 14 if each == side else 10, INK if each == side else MIST))
    return shapes


def centre_button(x: float, y: float) -> list[Drawable]:
    """Without its spider, which could be counted as one of the card's."""
    return [Disc(x, y, 17, INK), Disc(x, y, 15, WHITE), Disc(x, y, 12, ALARM)]


def pips_left(clock: Clocked, context: ViewContext) -> tuple[int, int | None]:
    """The time left in eighths, and when that next changes."""
    return context.periods_left(clock.ends_at, max(1, clock.limit_us // PIPS), at_most=PIPS)


def time_bar(left: int) -> list[Drawable]:
    bar = [Rect(MID_X, 12, left * 16, 9, GOLD if left <= HURRY_PIPS else WHITE, 4.5)] if left else []
    return [Rect(MID_X, 12, PIPS * 16 + 8, 16, INK, 8), *bar]


def time_glow(left: int) -> Glow:
    return Glow(WHITE if left <= HURRY_PIPS else PURPLE, left / PIPS)


def tarantula_lights(left: int, waiting: list[int]) -> Lights:
    """Red on every side at once, so that no seat hears of it later than another."""
    red = Glow("#FF0000")
    return Lights(sides(dict.fromkeys(SEATS, red)), Glow(red.colour, left / PIPS), red.colour, lamps(waiting))


def toward(seat: int, reveal: int, context: ViewContext) -> float:
    """Every other card leans the other way, so that two alike in a row are seen to be two."""
    return context.facing(seat) + (5 if reveal % 2 else -5)
