"""The garden with everything on it, and each player's apples above."""

import math
from collections.abc import Iterator

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import Rules
from pi_table.views.epleslang import scores
from pi_table.views.epleslang.parts import LAWN, art, mark
from pi_table.views.epleslang.scenery import TOP, scenery
from pi_table.views.frame import ViewContext
from pi_table.views.scene import MID_X, Disc, Drawable, Point, Scene, Text
from pi_table.views.style import LARGE, WHITE

# Where the tree's apples hang, from the middle of its crown. They go from the end of the list.
BOUGHS = ((-19, 2), (19, 2), (0, -13), (-11, -9), (11, -8), (-9, 3), (9, 3), (0, -2))
CORNERS = ((-1, -0.8), (1, -0.8), (-1.3, 0.4), (1.3, 0.4))


def garden(rules: Rules, board: Board, context: ViewContext, under: list[Drawable] | None = None) -> Scene:
    """All but the piece whose turn it is and the dog, which the caller may want elsewhere."""
    view, angle = scenery(rules, context.width), context.facing(board.turn)
    shapes = [*view.ground, *_crop(view.crown, board.tree, rules.garden.apples), *view.paths]
    shapes += [*(under or ()), *view.fields, art("counter", *view.counter, 44)]
    shapes.append(Text(str(board.tree), view.counter[0], view.counter[1] + 4, LARGE, WHITE, 48, angle=angle))
    for seat, player in board.players.items():
        if seat != board.turn and not player.out:
            shapes += piece(seat, standing(view.spots, board, seat), context, 8)
    return Scene(LAWN, (*shapes, *scores.everybody(board, context)))


def standing(spots: dict[str, Point], board: Board, seat: int) -> Point:
    """Pieces that share a field stand round it, leaving the middle to the one whose turn it is."""
    here = board.players[seat].at
    x, y = spots[here]
    crowd = [other for other, player in board.players.items() if player.at == here and not player.out]
    if seat == board.turn or len(crowd) == 1:
        return x, y
    waiting = [other for other in crowd if other != board.turn]
    right, down = CORNERS[waiting.index(seat)]
    reach = 11 if board.turn in crowd else 7
    return x + right * reach, y + down * reach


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
