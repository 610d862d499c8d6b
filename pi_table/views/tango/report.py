"""Tango on the page."""

from pi_table.games.inputs import MS
from pi_table.games.protocol import Event
from pi_table.games.tango.box import TangoGame
from pi_table.games.tango.events import Challenged, Decided, RaceRun, Resumed, Settled, TimeUp, Verdict, Voided
from pi_table.games.tango.referee import Referee
from pi_table.views.kit.reports import Finish, Outcome
from pi_table.views.kit.texts import Texts
from pi_table.views.tango import wording


def score(game: TangoGame) -> dict[int, int]:
    return game.counts if isinstance(game, Referee) else {}


def progress(game: TangoGame) -> int:
    """A rest belongs to the round that it follows. It goes by the pile, as a last card that is led starts no clock."""
    if isinstance(game, Referee):
        return len(game.pile) - game.reveals
    return 0 if game.clock else 1


def outcome(event: Event, game: TangoGame, say: Texts) -> Outcome | None:
    match event:
        case Verdict(takers=takers):
            text = wording.verdict(event, say) + _tie(takers, event, say)
            return Outcome(text, takers, _finish(event, game), is_verdict=True)
        case RaceRun(last=last):
            text = f"{wording.race_title(event, say)}.{_tie(last, event, say)}"
            return Outcome(text, last, _finish(event, game), is_verdict=True)
        case TimeUp():
            return Outcome(wording.narrate(event, say), (), picture="tango/clock", is_verdict=True)
        case Challenged(by=by):
            return Outcome(wording.narrate(event, say), (by,) if by else (), picture="tango/stop")
        case Settled(pays=int(pays)):  # with the printed deck, no `Verdict` follows
            return Outcome(wording.narrate(event, say), (pays,), is_verdict=not isinstance(game, Referee))
        case Settled() | Resumed():
            return Outcome(wording.narrate(event, say), ())
        case Voided():
            return Outcome(wording.narrate(event, say), (), picture="back")
        case Decided(seats=seats):
            text = wording.narrate(event, say) + _too_early(event, game, say)
            return Outcome(text, seats, _finish(event, game), picture="tango/tarantula")
    return None


def _tie(last: tuple[int, ...], race: Verdict | RaceRun, say: Texts) -> str:
    return f" {wording.margin(last, race, say)}." if len(last) > 1 and race.gap_us is not None else ""


def _too_early(decided: Decided, game: TangoGame, say: Texts) -> str:
    """Or the shortest lane would seem to have lost for no reason."""
    early = tuple(seat for seat, us in decided.slaps_us.items() if us < game.options.false_start_ms * MS)
    return f" {say('tango:told.too_early', who=say.seats(early))}" if early else ""


def _finish(race: Verdict | RaceRun | Decided, game: TangoGame) -> Finish | None:
    head_starts = {seat: ms * MS for seat, ms in game.options.head_start_ms.items() if seat in race.slaps_us}
    gap_us = None if isinstance(race, Decided) else race.gap_us
    finish = Finish(race.slaps_us, head_starts, gap_us, race.resolution_us, not isinstance(race, RaceRun))
    return finish if race.slaps_us else None
