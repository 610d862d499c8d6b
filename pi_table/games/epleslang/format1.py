"""The migration of records of format 1. Their lines are today's, but a player who was out couldn't win."""

from collections.abc import Iterator

from pi_table.games.epleslang import ending
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.inputs import Line


def lines_for(game: EpleslangGame, line: Line) -> Iterator[Line]:
    """Only the old lines are judged the old way, so an unfinished game gets today's ending."""
    game.rules.ending = _among_those_still_in
    yield line
    game.rules.ending = ending.most_apples


def _among_those_still_in(board: Board, due: tuple[int, ...]) -> tuple[int, ...]:
    return () if due and len(board.still_in) > 1 else ending.richest(board.still_in)
