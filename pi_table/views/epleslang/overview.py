"""The garden with everything on it, and each player's apples above."""

import math
from collections.abc import Iterable

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.views.epleslang import crowd, dangers, scores
from pi_table.views.epleslang.crowd import Circle
from pi_table.views.epleslang.parts import LAWN, TOP, TORCH, art, mark
from pi_table.views.epleslang.scenery import HOUSE, KENNEL, Scenery, crop, scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Point, Scene, Stroke, Text
from pi_table.views.kit.style import INK, LARGE, SEAT_COLOURS, WHITE


def garden(
    rules: EpleslangRules,
    board: Board,
    context: ViewContext,
    under: Iterable[Drawable] = (),
    keep_clear: Iterable[Circle] = (),
) -> Scene:
    """All but the piece whose turn it is and the dog, which the caller may want elsewhere."""
    view, angle = scenery(rules, context.width), context.facing(board.turn)
    shapes = [*view.ground, *crop(view.crown, board.tree, rules.garden.apples), *view.paths]
    shapes += dangers.house(board, view.house, HOUSE) if view.house else []
    shapes += dangers.kennel(board, view.kennel, KENNEL) if view.kennel else []
    shapes += [*under, *view.fields, art("counter", *view.counter, 44)]
    shapes.append(Text(str(board.tree), view.counter[0], view.counter[1] + 4, LARGE, WHITE, 48, angle=angle))
    return Scene(LAWN, (*shapes, *_waiting(view, board, keep_clear, context), *scores.everybody(board, context)))


def _waiting(view: Scenery, board: Board, keep_clear: Iterable[Circle], context: ViewContext) -> list[Drawable]:
    """A piece that has had to step aside is tied to its field."""
    fields = {seat: player.at for seat, player in board.still_in.items() if seat != board.turn}
    movers = [(view.spots[name], crowd.MOVER) for name in (board.players[board.turn].at, board.dog) if name]
    spots = crowd.arrange(view, tuple(fields.values()), (*movers, *keep_clear))
    ties: list[Drawable] = [art("glow", *spot, 32, TORCH) for spot in spots]
    pieces: list[Drawable] = []
    for (seat, name), (x, y) in zip(fields.items(), spots, strict=True):
        field_x, field_y = view.spots[name]
        if (x, y) != (field_x, field_y):
            tie = ((0, 0), (field_x - x, field_y - y))
            ties += [Stroke(x, y, tie, 4.5, INK), Stroke(x, y, tie, 2.5, SEAT_COLOURS[seat])]
        pieces += piece(seat, (x, y), context, crowd.RADIUS)
    return ties + pieces


def piece(seat: int, at: Point, context: ViewContext, radius: float = crowd.MOVER) -> list[Drawable]:
    return [Disc(*at, radius, WHITE), *mark(seat, *at, radius - 1, context)]


def dog(at: Point, runner: Point) -> list[Drawable]:
    """It leans aside as it nears the runner, so as never to hide them."""
    aside = max(0, 1 - math.dist(at, runner) / 14)
    return [art("dog", at[0] + aside * (15 if at[0] < MID_X else -15), at[1] - aside * 7, 32)]


def neighbour(beside: Point) -> list[Drawable]:
    x, y = beside
    at = x + (34 if x < MID_X else -34), max(y - 6, TOP + 20)
    return [art("beam", *at, 96, angle=bearing(at, beside)), art("neighbour", *at, 42)]


def torch(at: Point, angle: int) -> list[Drawable]:
    return [art("glow", *at, 44, TORCH), art("beam", *at, 76, angle=angle)]


def ahead(rules: EpleslangRules, board: Board, view: Scenery) -> int:
    """Where the torch of the player whose turn it is points: to the tree, or with apples to the fence."""
    ways, player = rules.ways, board.players[board.turn]
    steps = ways.to_pavement if board.is_going_out else ways.to_tree
    return bearing(view.spots[player.at], view.spots[min(ways.beside[player.at], key=steps.__getitem__)])


def bearing(start: Point, end: Point) -> int:
    """In few enough steps that each beam is drawn only once."""
    return 30 * round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) / 30)
