"""Tango on the page."""

from pi_table.games.inputs import MS
from pi_table.games.protocol import Event
from pi_table.games.tango.box import TangoGame
from pi_table.games.tango.events import Decided, RaceRun, Settled, TimeUp, Verdict, Voided
from pi_table.games.tango.referee import Referee
from pi_table.views.kit.reports import Finish, Outcome
from pi_table.views.kit.texts import Texts
from pi_table.views.tango import wording


def score(game: TangoGame) -> dict[int, int]:
    return game.counts if isinstance(game, Referee) else {}


def progress(game: TangoGame) -> int:
    """A rest belongs to the round that it follows."""
    return 0 if game.clock else 1


def outcome(event: Event, game: TangoGame, say: Texts) -> Outcome | None:
    match event:
        case Verdict(takers=takers):
            return Outcome(wording.verdict(event, say), takers, _finish(event, game))
        case RaceRun(last=last):
            return Outcome(f"{wording.race_title(event, say)}.", last, _finish(event, game))
        case Settled(pays=pays):
            return Outcome(wording.narrate(event, say), (pays,) if pays else ())
        case Decided(seats=seats):
            return Outcome(wording.narrate(event, say), seats)
        case TimeUp() | Voided():
            return Outcome(wording.narrate(event, say), ())
    return None


def _finish(race: Verdict | RaceRun, game: TangoGame) -> Finish | None:
    head_starts = {seat: ms * MS for seat, ms in game.options.head_start_ms.items() if seat in race.slaps_us}
    finish = Finish(race.slaps_us, head_starts, race.gap_us, race.resolution_us, isinstance(race, Verdict))
    return finish if race.slaps_us else None
