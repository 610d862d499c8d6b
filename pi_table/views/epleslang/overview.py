"""The garden with everything on it, and each player's apples above."""

import math
from collections.abc import Iterable, Iterator

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.views.epleslang import crowd, scores
from pi_table.views.epleslang.crowd import Circle
from pi_table.views.epleslang.parts import LAWN, art, mark
from pi_table.views.epleslang.scenery import TOP, Scenery, scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Point, Scene, Stroke, Text
from pi_table.views.kit.style import INK, LARGE, SEAT_COLOURS, WHITE

# Where the tree's apples hang, from the middle of its crown. They go from the end of the list.
BOUGHS = ((-19, 2), (19, 2), (0, -13), (-11, -9), (11, -8), (-9, 3), (9, 3), (0, -2))


def garden(
    rules: EpleslangRules,
    board: Board,
    context: ViewContext,
    under: Iterable[Drawable] = (),
    keep_clear: Iterable[Circle] = (),
) -> Scene:
    """All but the piece whose turn it is and the dog, which the caller may want elsewhere."""
    view, angle = scenery(rules, context.width), context.facing(board.turn)
    shapes = [*view.ground, *_crop(view.crown, board.tree, rules.garden.apples), *view.paths]
    shapes += [*under, *view.fields, art("counter", *view.counter, 44)]
    shapes.append(Text(str(board.tree), view.counter[0], view.counter[1] + 4, LARGE, WHITE, 48, angle=angle))
    return Scene(LAWN, (*shapes, *_waiting(view, board, keep_clear, context), *scores.everybody(board, context)))


def _waiting(view: Scenery, board: Board, keep_clear: Iterable[Circle], context: ViewContext) -> list[Drawable]:
    """A piece that has had to step aside is tied to its field."""
    fields = {seat: player.at for seat, player in board.still_in.items() if seat != board.turn}
    movers = [(view.spots[name], 11.5) for name in (board.players[board.turn].at, board.dog) if name]
    spots = crowd.arrange(view, tuple(fields.values()), (*movers, *keep_clear))
    ties: list[Drawable] = []
    pieces: list[Drawable] = []
    for (seat, name), (x, y) in zip(fields.items(), spots, strict=True):
        field_x, field_y = view.spots[name]
        if (x, y) != (field_x, field_y):
            tie = ((0, 0), (field_x - x, field_y - y))
            ties += [Stroke(x, y, tie, 4.5, INK), Stroke(x, y, tie, 2.5, SEAT_COLOURS[seat])]
        pieces += piece(seat, (x, y), context, crowd.RADIUS - 1.5)
    return ties + pieces


def piece(seat: int, at: Point, context: ViewContext, radius: float = 10) -> list[Drawable]:
    return [Disc(*at, radius + 1.5, WHITE), *mark(seat, *at, radius, context)]


def dog(at: Point, runner: Point | None) -> list[Drawable]:
    """It leans aside as it nears the runner, so as never to hide them."""
    aside = max(0, 1 - math.dist(at, runner) / 14) if runner else 0
    return [art("dog", at[0] + aside * (15 if at[0] < MID_X else -15), at[1] - aside * 7, 27)]


def neighbour(beside: Point) -> list[Drawable]:
    x, y = beside
    return [art("neighbour", x + (27 if x < MID_X else -27), max(y - 6, TOP + 16), 36)]


def _crop(crown: Point, apples: int, at_first: int) -> Iterator[Drawable]:
    x, y = crown
    for right, down in BOUGHS[: min(apples, math.ceil(len(BOUGHS) * apples / at_first))]:
        yield art("apple", x + right, y + down, 11)
