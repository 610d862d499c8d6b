"""Epleslang on the page."""

from pi_table.games.epleslang.events import Caught, Pick, Safe, Scolded, ThrownOut
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.protocol import Event
from pi_table.views.epleslang.story import narrate
from pi_table.views.kit.reports import Outcome
from pi_table.views.kit.texts import Texts


def score(game: EpleslangGame) -> dict[int, int]:
    return {seat: player.safe for seat, player in game.rules.board.players.items()}


def progress(game: EpleslangGame) -> int:
    """A round is a go round the table, since most turns are only a walk."""
    return game.rules.board.turn


def outcome(event: Event, game: EpleslangGame, say: Texts) -> Outcome | None:
    if isinstance(event, ThrownOut):  # the story names the field, which no player knows by name
        return Outcome(say("epleslang:story.sent_out", seat=say.seat(event.seat)), (event.seat,))
    if isinstance(event, Pick | Safe | Scolded | Caught):
        return Outcome(narrate(event, say), (event.seat,))
    return None
