"""The garden with everything on it, and each player's apples above."""

import math
from collections.abc import Iterator
from functools import lru_cache

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import Rules
from pi_table.views.epleslang.parts import LAWN, art, mark
from pi_table.views.epleslang.scenery import TOP, scenery
from pi_table.views.frame import ViewContext
from pi_table.views.scene import MID_X, WIDTH, Disc, Drawable, Point, Rect, Scene, Text, spread
from pi_table.views.style import CREAM, DUSK, INK, NIGHT, SEAT_COLOURS, WHITE

# Where the tree's apples hang, from the middle of its crown. They go from the end of the list.
BOUGHS = ((-19, 2), (19, 2), (0, -13), (-11, -9), (11, -8), (-9, 3), (9, 3), (0, -2))
CORNERS = ((-1, -0.8), (1, -0.8), (-1.3, 0.4), (1.3, 0.4))
CARD_WIDTH = 64


def garden(rules: Rules, board: Board, context: ViewContext, under: list[Drawable] | None = None) -> Scene:
    """All but the piece whose turn it is and the dog, which the caller may want elsewhere."""
    view = scenery(rules)
    shapes = [*view.ground, *_crop(view.crown, board.tree, rules.garden.apples), *view.paths]
    shapes += [*(under or ()), *view.fields, art("counter", *view.counter, 27)]
    shapes.append(Text(str(board.tree), view.counter[0], view.counter[1] + 2, 13, WHITE, 23))
    for seat, player in board.players.items():
        if seat != board.turn and not player.out:
            shapes += piece(seat, standing(rules, board, seat), context, 8)
    shapes.append(Rect(MID_X, TOP / 2, WIDTH, TOP, NIGHT))
    for seat, x in zip(board.players, _columns(board), strict=True):
        player = board.players[seat]
        state = player.safe, player.carried, player.bone, player.torn, player.out, seat == board.turn
        shapes += _score(seat, x, *state)
        shapes += mark(seat, x - 19, 11, 8, context)
    return Scene(LAWN, tuple(shapes))


def standing(rules: Rules, board: Board, seat: int) -> Point:
    """Pieces that share a field stand round it, leaving the middle to the one whose turn it is."""
    here = board.players[seat].at
    x, y = scenery(rules).spots[here]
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


def home(board: Board, seat: int) -> Point:
    """Where a seat's safe apples are shown."""
    return _columns(board)[list(board.players).index(seat)], 11


def _columns(board: Board) -> list[float]:
    return spread(len(board.players), MID_X, min(CARD_WIDTH + 12, WIDTH / len(board.players)))


def _crop(crown: Point, apples: int, at_first: int) -> Iterator[Drawable]:
    x, y = crown
    for right, down in BOUGHS[: min(apples, math.ceil(len(BOUGHS) * apples / at_first))]:
        yield art("apple", x + right, y + down, 11)


@lru_cache(maxsize=16)
def _score(
    seat: int, x: float, safe: int, carried: int, bone: bool, torn: int, out: bool, active: bool
) -> list[Drawable]:
    shapes: list[Drawable] = [Rect(x, 19, CARD_WIDTH - 1, 37, SEAT_COLOURS[seat], 7)] if active else []
    shapes += [
        Rect(x, 19, CARD_WIDTH - 5, 33, INK if active else DUSK, 5),
        art("home", x - 1, 11, 16),
        Text(str(safe), x + 18, 11, 15, WHITE, 22),
    ]
    if out:
        shapes.append(art("/cross", x - 19, 27, 13))
    else:
        shapes += [
            art("basket-full" if carried else "basket", x - 21, 27, 15),
            Text(str(carried), x - 7, 27, 12, CREAM, 14),
        ]
    if bone:
        shapes.append(art("bone", x + 6, 28, 13))
    return shapes + [art("trousers", x + 23 - 8 * pair, 27, 13) for pair in range(torn)]
