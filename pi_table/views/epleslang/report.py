"""Epleslang on the page."""

from pi_table.games.epleslang.events import BonePlayed, Caught, Chance, Pick, Safe, Scolded, ThrownOut
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.protocol import Event
from pi_table.views.epleslang.story import narrate
from pi_table.views.kit.reports import Outcome
from pi_table.views.kit.texts import Texts

PICTURES = {Pick: "basket-full", Safe: "home", Scolded: "neighbour", BonePlayed: "bone", Caught: "thief-torn"}


def score(game: EpleslangGame) -> dict[int, int]:
    return {seat: player.safe for seat, player in game.rules.board.players.items()}


def progress(game: EpleslangGame) -> int:
    """A round is a go round the table, since most turns are only a walk."""
    return game.rules.board.turn


def outcome(event: Event, game: EpleslangGame, say: Texts) -> Outcome | None:
    match event:
        case ThrownOut(seat=seat):  # the story names the field, which no player knows by name
            text = say("epleslang:story.sent_out", seat=say.seat(seat))
            return Outcome(text, (seat,), picture="epleslang/gate")
        case Chance(seat=seat, card=card) if card != "moon":
            return Outcome(narrate(event, say), (seat,), picture=f"epleslang/{card}")
        case Pick() | Safe() | Scolded() | BonePlayed() | Caught():
            return Outcome(narrate(event, say), (event.seat,), picture=f"epleslang/{PICTURES[type(event)]}")
    return None
