"""What there is to lose: the pile, with the tarantula watching it grow, and each player's stack."""

import math
from collections.abc import Mapping
from functools import lru_cache

from pi_table.games.tango.referee import Referee
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Colour, Disc, Drawable, Picture, Point, Rect, Text, rotated, spread
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    DUSK,
    GOLD,
    HIGH,
    INK,
    LARGE,
    LOW,
    PURPLE,
    SEAT_COLOURS,
    WHITE,
    badge,
    spot,
    token,
)

BIG_PILE = 20
ROW_Y, WIDEST_PLACE = 214, 84  # of the players on an upright screen
CARDS_A_LAYER = 3  # in a stack


def places(game: Referee, context: ViewContext) -> dict[int, Point]:
    """Each at their own edge of a flat display, and all in a row on an upright one."""
    if not context.upright:
        return {seat: spot(seat, context) for seat in game.seats}
    across = spread(len(game.seats), MID_X, _room(game, context))
    return {seat: (x, ROW_Y) for seat, x in zip(game.seats, across, strict=True)}


def hint_height(context: ViewContext) -> float:
    """Of the corners that the players leave free."""
    return HIGH if context.upright else LOW


def pile_place(context: ViewContext) -> Point:
    """Its foot."""
    return (context.right - 33, 150) if context.upright else (MID_X + 58, 226)


def pile(cards: int, context: ViewContext, for_seat: int = 1, is_watched: bool = True) -> list[Drawable]:
    """Only her face is seen, which can't be taken for her card or counted as a spider."""
    x, y = pile_place(context)
    size, step, most = (56, 3.4, 26) if context.upright else (38, 1.8, 12)
    layers = _tower(x, y, size, step, min(cards, most), PURPLE)
    face = Picture("host/greedy" if cards >= BIG_PILE else "host/peek", x, layers[-1].y - size * 0.42, size * 0.85)
    count: list[Drawable]
    if context.upright:
        count = [Text(str(cards), x, y + 23, LARGE, GOLD if cards >= BIG_PILE else CREAM, 60)]
    else:
        count = _tag(cards, (x + 37, y - 9), INK, CREAM, context.facing(for_seat))
    return [*([face] if is_watched else []), *layers, *count]


def players(
    game: Referee,
    context: ViewContext,
    due: int | None = None,
    counts: Mapping[int, int] | None = None,
    away: tuple[int, ...] = (),
) -> list[Drawable]:
    """With their cards, and the one who is `due` picked out. Those who are `away` have left their cards behind."""
    counts = counts or game.counts
    shapes: list[Drawable] = []
    for seat, (x, y) in places(game, context).items():
        count = counts[seat]
        if not context.upright:
            shapes += [Disc(x, y, 29, INK), Disc(x, y, 26, PURPLE)] if seat == due else []
            shapes += stack(game, seat, count, (x, y), context)
            continue
        if seat == due:
            room = _room(game, context)
            shapes += [Rect(x, y, room, 52, WHITE, 12), Rect(x, y, room - 6, 46, DUSK, 9)]
        shapes += _in_the_row(game, seat, count, (x, y), context, seat not in away)
    return shapes


def stack(game: Referee, seat: int, count: int, at: Point, context: ViewContext) -> list[Drawable]:
    """On a flat display: their count, on as thick a deck."""
    x, y = at
    shapes: list[Drawable] = [Picture("burst", x, y, 66, GOLD)] if count == 1 else []
    for layer in range(min(4, count // 8), 0, -1):
        shapes += [Rect(x, y - 3 * layer, 36, 36, INK, 8), Rect(x, y - 3 * layer, 33, 33.5, SEAT_COLOURS[seat], 7)]
    shapes += [
        *_tag(count, at, SEAT_COLOURS[seat], INK),
        *([Picture("heart", x + 17, y - 15, 18, ALARM)] if game.options.handicap(seat) else []),
    ]
    return rotated(shapes, context.facing(seat), at)


def _tag(count: int, at: Point, ground: Colour, ink: Colour, angle: float = 0) -> list[Drawable]:
    width, (x, y) = max(32, 16 * len(str(count))), at
    shapes: list[Drawable] = [
        Rect(x, y, width + 4, 36, INK, 8),
        Rect(x, y, width, 32, ground, 6),
        Text(str(count), x, y - 1, LARGE + 1, ink, width + 2),
        Rect(x, y + 12, 18, 2, ink, 1),  # or a 9 could be a 6
    ]
    return rotated(shapes, angle, at)


def _in_the_row(game: Referee, seat: int, count: int, at: Point, context: ViewContext, is_here: bool) -> list[Drawable]:
    (x, y), somebody = at, context.somebody(seat)
    layers = _tower(x + 17, y + 15, 28, 2.2, min(10, math.ceil(count / CARDS_A_LAYER)), SEAT_COLOURS[seat])
    top = layers[-1].y if layers else y + 15
    shapes: list[Drawable] = [
        *([Picture("burst", x + 17, y + 2, 38, GOLD)] if count == 1 else []),
        *layers,
        Text(str(count), x + 17, top - 13, 16, INK if count == 1 else WHITE, 34),
        *(badge(somebody, x - 14, y, 17, context) if is_here else [Disc(x - 14, y, 17, DUSK)]),
        *(token(seat, x - 25, y + 13, 7, context) if somebody.picture else []),
        *([Picture("heart", x - 26, y - 13, 14, ALARM)] if game.options.handicap(seat) else []),
    ]
    return shapes


@lru_cache(maxsize=64)
def _tower(x: float, y: float, size: float, step: float, layers: int, colour: Colour) -> tuple[Drawable, ...]:
    """It leans more the taller it gets."""
    return tuple(
        Picture("tango/layer", x + math.sin(layer * 2.4) * size * (0.02 + layer / 400), y - layer * step, size, colour)
        for layer in range(layers)
    )


def _room(game: Referee, context: ViewContext) -> float:
    return min(WIDEST_PLACE, context.width / len(game.seats))
