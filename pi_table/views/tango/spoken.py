"""What the table says in Tango. While the clock runs it is silent, but for a robot's own call."""

from functools import partial

from pi_table.games.protocol import Setup
from pi_table.games.tango import robot
from pi_table.games.tango.cards import ANIMALS, Call
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.controls.question import TAKE_BACK_US, Answer, CountIn, Question
from pi_table.games.tango.controls.shared import Controls
from pi_table.games.tango.events import Voided
from pi_table.games.tango.phases import Rest, Turn
from pi_table.games.tango.practice import Explain, Follow, Object, Practice, Slapped, SlapTogether
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.witness import Called
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Speech, ViewContext
from pi_table.views.kit.texts import keys
from pi_table.views.tango import rulebook, sounds, wording

JINGLE_US = tunes.length_us(sounds.TAKES)
CHIME_US = tunes.length_us(sounds.ASK)
_keys = partial(keys, "tango:")


def spoken_briefing(setup: Setup) -> tuple[str, ...]:
    options = rulebook.options_of(setup)
    calls = _keys(*(f"{kind}.{animal}" for animal in ANIMALS for kind in ("animal", "call")))
    if setup.rules.get("printed"):
        return *rulebook.PRINTED, *calls
    turn = rulebook.whose_turn(options, len(setup.seats)), *rulebook.a_turn(options)
    return *calls, *turn, *rulebook.exceptions(options), *_keys("rule.tarantula", "rule.challenge")


def robots_call(game: Referee, context: ViewContext) -> Speech | None:
    turn = game.phase
    if not (isinstance(turn, Turn) and turn.owed.seat in context.robots and turn.call):
        return None
    return Speech(turn.revealed_at + robot.CALLS_FROM_US, _keys(*_calls("robot", turn.call)))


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
            return Speech(stage.since, _keys("challenge.play_on"), deaf_until=stage.ends_at)
        case _:
            return None
    return Speech(stage.since + CHIME_US, _keys(*lines), deaf_until=stage.listens_until, replay=stage.replay)


def _calls(voice: str, call: Call) -> list[str]:
    return [f"{voice}.{animal}" for animal in call[: robot.MOST_CALLS]]


def rest(game: Referee, rest: Rest, context: ViewContext) -> Speech:
    verdict, winners = game.verdict, game.would_win(context.now)
    how: tuple[str, ...]
    go_on = (wording.ending(game, context.now),) if winners else ()
    starts = go_on or (f"leads.{game.leader}",)
    if verdict:
        takes = f"takes.{verdict.takers[0]}" if len(verdict.takers) == 1 else "share"
        lines = ["challenge.stands" if game.stands else wording.reason(verdict, game), takes]
        lines += go_on if game.leader == game.taker else starts
        how = ("guide.next",) if game.leader not in context.robots and not go_on else ()
        return Speech(rest.since + JINGLE_US, _keys(*lines), how, rest.goes_on_from)
    if game.pile:
        lines = [f"no_cards.{game.pile[-1].seat}", *(["challenge.last"] if rest.is_open else []), *go_on]
        return Speech(rest.since + JINGLE_US, _keys(*lines), (), rest.goes_on_from)
    how = () if go_on or game.leader in context.robots else _keys("hit_the_centre")
    return Speech(rest.since, _keys(*(["void"] if game.spoilt_by else []), *starts), how, rest.listens_from)


def printed(game: PrintedGame) -> Speech | None:
    if not isinstance(game.phase, Rest):
        return None
    headline, named = wording.printed_news(game)
    if game.claim:
        return Speech(game.claim[1], _keys(f"printed.claim.{named[0]}"))
    if headline == "printed.missed":
        lines = [*(f"printed.missed.{seat}" for seat in named), *(["printed.no_tarantula"] if game.missed else [])]
    elif headline == "reason.slowest":
        lines = [f"printed.last.{seat}" for seat in named]
    elif named:
        lines = [headline, f"takes.{named[0]}"]
    elif game.asks_who_won:
        lines = ["printed.who_won", "printed.late"]
    elif isinstance(game.outcome, Voided):
        lines = ["void"]
    else:
        return Speech(game.phase.since, extras=_keys("printed.start"))
    return Speech(game.phase.since + JINGLE_US, _keys(*lines), deaf_until=game.phase.goes_on_from)


def practice(game: Practice) -> Speech:
    match step := game.step:
        case Explain(topic="done"):
            lines = (*_keys("practice.done"), "guide.ready")
        case Explain(topic="settle"):
            lines = (*_keys("practice.settle"), "guide.next")
        case Explain(topic=topic):
            aim = _keys("practice.aim") if topic == "basic" else ()
            lines = (*aim, *rulebook.lesson(topic, game.options, game.players), *_keys("practice.try"))
        case Follow():
            lines = _follow(game, step)
        case SlapTogether():
            lines = _keys("practice.slap")
        case Slapped():
            lines = (*_keys("practice.last"), "guide.next")
        case Object(card=card, said=said):
            lines = _keys(f"animal.{card.animal}", *_calls("call", said), "practice.object", "practice.hold")
    wait_us = JINGLE_US if isinstance(step, Slapped) else tunes.CHIME_US
    return Speech(game.rest.since + wait_us + game.miscounts, lines, deaf_until=game.rest.listens_from, repeats=True)


def _follow(game: Practice, step: Follow) -> tuple[str, ...]:
    card, owed = step.top.card, step.owed
    then = f"practice.tap.{owed.steps}" if game.options.controls == "steps" else "practice.then"
    if game.miscounts:
        return _keys("practice.again", then)
    why = f"practice.spiders.{card.spiders}"
    if card.animal == "parrot" in game.options.expert and not card.spiders:
        why = "practice.copy" if owed.call else "practice.copy_hush"
    return _keys(f"practice.turn.{owed.seat}", why, *(f"call.{animal}" for animal in owed.call), then)
