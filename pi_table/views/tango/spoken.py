"""What the table says in Tango. While the clock runs it is silent, but for a robot's own call."""

from functools import partial

from msgspec.structs import replace

from pi_table.games.inputs import MS
from pi_table.games.tango import robot
from pi_table.games.tango.cards import Call
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.controls.question import TAKE_BACK_US, Answer, CountIn, Question
from pi_table.games.tango.controls.shared import Controls
from pi_table.games.tango.events import Voided
from pi_table.games.tango.phases import Rest, Stopped, Turn
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.witness import Called
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Speech, ViewContext
from pi_table.views.kit.texts import keys
from pi_table.views.tango import sounds, stakes, wording
from pi_table.views.tango.photo_finish import LANDED_US, LONGEST_US, PhotoFinish

JINGLE_US = tunes.length_us(sounds.TAKES)
CHIME_US = tunes.length_us(sounds.ASK)
TITLE_US = 300 * MS
_keys = partial(keys, "tango:")


def robots_call(game: Referee, context: ViewContext) -> Speech | None:
    turn = game.phase
    if not (isinstance(turn, Turn) and turn.owed.seat in context.robots and turn.call):
        return None
    return Speech(turn.revealed_at + robot.CALLS_FROM_US, robot_calls(turn.call))


def robot_calls(call: Call) -> tuple[str, ...]:
    return _keys(*_calls("robot", call))


def stopped(game: Controls) -> Speech | None:
    """One player's press mustn't cut it off for the others."""
    match stage := game.stage:
        case Question(first=int(seat)):
            return Speech(stage.slapped[seat] - TAKE_BACK_US, _keys("challenge.undo"))
        case Question():
            lines = ["challenge.who"]
        case Answer(wrong=Called(seat=seat, owed=owed)):
            lines = [f"challenge.owed.{seat}", *_calls("call", owed)] if owed else [f"challenge.hush.{seat}"]
            lines += ["challenge.appeal"] if stage.seats else []
        case Answer():
            lines = ["reason.failed"]
        case CountIn():
            by = game.phase.by if isinstance(game.phase, Stopped) else None
            told = "reason.no_stops" if by and not game.stops_left(by) else "challenge.play_on"
            return Speech(stage.since, _keys(told), deaf_until=stage.ends_at)
        case _:
            return None
    return Speech(stage.since + CHIME_US, _keys(*lines), deaf_until=stage.listens_until, replay=stage.replay)


def _calls(voice: str, call: Call) -> list[str]:
    return [f"{voice}.{animal}" for animal in call[: robot.MOST_CALLS]]


def rest(game: Referee, rest: Rest, finish: PhotoFinish | None, context: ViewContext) -> Speech:
    """An ordinary verdict is a name and a word or two, so that it is over by the time that the centre lights up."""
    verdict, leads = game.verdict, _keys(f"leads.{game.leader}")
    taught = _keys(*(f"rule.{lesson}" for lesson in game.lessons if lesson != "takes"))
    how = _keys("hit_the_centre") if game.lessons and game.leader not in context.robots else ()
    if verdict:
        why = "challenge.stands" if game.stands else wording.reason(verdict, game)
        lines = (*_names(verdict.takers), *_keys(why, *(["rule.takes"] if "takes" in game.lessons else [])), *taught)
        lines += () if game.leader == game.taker or game.ending else leads
    elif game.pile:
        lines = _keys(f"no_cards.{game.pile[-1].seat}", *(["challenge.last"] if rest.is_open else []))
    elif game.decided:
        lines = (*_names(game.decided.seats), *_keys(wording.decided(game)), "guide.next")
    else:
        helped = (f"seat.{game.just_helped}", "tango:helped") if game.just_helped and game.reveals else ()
        lines = (*(_void(game.unsure) if game.unsure else ()), *helped, *taught, *(() if game.ending else leads))
    if not game.decided and (follows := wording.what_follows(game)):
        lines += (*_names(game.ahead if game.is_tied else ()), *_keys(follows))
    skip = ("skip.how",) if game.offers_to_skip else ()
    is_big = verdict and verdict.cards >= stakes.BIG_PILE and not game.stands
    speech = Speech(rest.since, (*lines, *how), (*(_keys("dance") if is_big else ()), *skip), rest.goes_on_from)
    return _after_the_show(speech, finish) if game.pile or game.decided else speech


def _after_the_show(speech: Speech, finish: PhotoFinish | None) -> Speech:
    """So that no name is heard before the last hand is down. The longest finish has time for its own title."""
    if finish and finish.length_us == LONGEST_US:
        return replace(speech, at=speech.at + TITLE_US, lines=(finish.title, *speech.lines))
    return replace(speech, at=speech.at + (finish.length_us - LANDED_US // 2 if finish else JINGLE_US))


def _void(voided: Voided) -> tuple[str, ...]:
    return _keys("too_close" if voided.too_close else "void")


def _names(seats: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(f"seat.{seat}" for seat in seats)


def printed(game: PrintedGame, rest: Rest, finish: PhotoFinish | None) -> Speech:
    headline, named = wording.printed_news(game)
    if game.claim:
        return Speech(game.claim[1], _keys(f"printed.claim.{named[0]}"))
    lines: tuple[str, ...]
    if headline == "printed.missed":
        lines = _keys(*(f"printed.missed.{seat}" for seat in named), *(["printed.no_tarantula"] if game.missed else []))
    elif named:
        lines = (*_names(named), *_keys(headline))
    elif isinstance(game.outcome, Voided):
        lines = _void(game.outcome)
    elif game.asks_who_won:
        lines = () if game.has_played_last_round else _keys("printed.who_won", "printed.late")
    else:
        return Speech(rest.since, _keys("rule.printed"))
    if game.calls_last_round or (game.has_played_last_round and game.asks_who_won):
        lines += _keys("last_round" if game.calls_last_round else "printed.fewest")
    return _after_the_show(Speech(rest.since, lines, deaf_until=rest.goes_on_from), finish)
