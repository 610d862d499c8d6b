"""When a game is over, and who has won. Safe apples can't be lost, so those of a player who is out count too."""

from collections.abc import Callable, Mapping

from pi_table.games.epleslang.board import Board, PlayerState

Ending = Callable[[Board, tuple[int, ...]], tuple[int, ...]]  # given who has a turn to take: the winners, or none yet


def most_apples(board: Board, due: tuple[int, ...]) -> tuple[int, ...]:
    return () if due and _is_worth_playing(board) else richest(board.players)


def richest(players: Mapping[int, PlayerState]) -> tuple[int, ...]:
    most = max(player.safe for player in players.values())
    return tuple(seat for seat, player in players.items() if player.safe == most)


def _is_worth_playing(board: Board) -> bool:
    """The last one left plays on only while they can change who wins."""
    last, *others = board.still_in.values()
    if others:
        return True
    to_beat, in_reach = max(player.safe for player in board.players.values() if player.out), last.carried + board.tree
    return in_reach > 0 and last.safe <= to_beat <= last.safe + in_reach
