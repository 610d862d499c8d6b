"""What the table says in Tango. While the clock runs it is silent, but for a robot's own call."""

from functools import partial

from pi_table.games.protocol import Setup
from pi_table.games.tango import robot
from pi_table.games.tango.cards import ANIMALS, Call
from pi_table.games.tango.challenge import TOGETHER_US, Challenge
from pi_table.games.tango.events import RaceRun, Settled, TimeUp, Voided
from pi_table.games.tango.phases import Turn
from pi_table.games.tango.practice import Explain, Follow, Object, Practice, Slapped, SlapTogether
from pi_table.games.tango.printed import PrintedDeck
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.rest import Rest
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


def challenge(challenge: Challenge, context: ViewContext) -> Speech:
    at, deaf_until = challenge.stage_since + CHIME_US, challenge.stage_since + TOGETHER_US
    if challenge.stage == "stopped":
        return Speech(at, _keys(f"challenge.stopped.{challenge.objectors[0]}"), deaf_until=deaf_until)
    if challenge.stage == "voting":  # one voter's press mustn't cut it off for the others
        return Speech(at, _keys("challenge.vote"), deaf_until=challenge.stage_ends_at)
    charge, turn = challenge.charge, challenge.charge.turn
    how = [] if charge.seat in context.robots else ["challenge.own_up" if challenge.by else "challenge.appeal"]
    if charge.fault == "out_of_turn":
        lines = [f"challenge.whose_turn.{turn.seat}", f"challenge.out_of_turn.{charge.seat}"]
    elif not turn.after:
        lines = [f"challenge.was_it.{charge.seat}"]
    elif turn.owed:
        lines = [*_calls("robot", turn.said or ()), f"challenge.owed.{charge.seat}", *_calls("call", turn.owed), *how]
    else:
        lines = [*_calls("robot", turn.said or ()), f"challenge.hush.{charge.seat}", *how]
    return Speech(at, _keys(*lines), deaf_until=deaf_until, replay=challenge.replay)


def _calls(voice: str, call: Call) -> list[str]:
    return [f"{voice}.{animal}" for animal in call[: robot.MOST_CALLS]]


def _judged(settled: Settled | None) -> list[str]:
    if not settled or settled.judge == "player":
        return []
    return [f"judge.{settled.judge or 'nobody'}"]


def rest(game: Referee, rest: Rest, context: ViewContext) -> Speech:
    verdict, winners = game.verdict, game.would_win(context.now)
    how: tuple[str, ...]
    go_on = ("finish" if not game.counts[winners[0]] else "time_cap",) if winners else ()
    if verdict:
        takes = f"takes.{verdict.takers[0]}" if len(verdict.takers) == 1 else "share"
        lines = [*_judged(game.settled), wording.reason(verdict, game.settled, game.options), takes]
        by_a_person = verdict.takers[0] not in context.robots
        if verdict.reason == "false_slap" and by_a_person and not game.options.challenges:  # it may have been rightful
            lines = ["reason.false_slap", "own_up", f"or_else.{verdict.takers[0]}"]
        how = ("guide.next",) if by_a_person and not go_on else ()
        return Speech(rest.since + JINGLE_US, _keys(*lines, *go_on), how, rest.goes_on_from)
    if game.pile:
        last_chance = ["challenge.last"] if rest.may_object else []
        lines = [f"no_cards.{game.pile[-1].seat}", *last_chance, *go_on]
        return Speech(rest.since + JINGLE_US, _keys(*lines), (), rest.goes_on_from)
    starts = go_on or (f"leads.{game.leader}",)
    how = () if go_on or game.leader in context.robots else _keys("hit_the_centre")
    void = [*_judged(game.settled), "void"] if game.spoilt_by or game.settled else []
    return Speech(rest.since, _keys(*void, *starts), how, rest.listens_from)


def printed(game: PrintedDeck) -> Speech | None:
    if not isinstance(game.phase, Rest):
        return None
    match game.outcome:
        case _ if game.settled and game.settled.pays:
            lines = [f"reason.{game.settled.outcome}", f"takes.{game.settled.pays}"]
        case TimeUp():
            lines = ["reason.too_slow", "printed.late"]
        case RaceRun(last=last, slaps_us=slaps):
            lines = [f"printed.last.{seat}" for seat in last] or [
                "printed.no_race" if len(slaps) > 1 else "printed.alone"
            ]
        case Voided():
            lines = ["void"]
        case _:
            return Speech(game.phase.since, extras=_keys("printed.start"))
    return Speech(
        game.phase.since + JINGLE_US, _keys(*_judged(game.settled), *lines), deaf_until=game.phase.goes_on_from
    )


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
