"""What the table says in Tango. While the clock runs it is silent, but for a robot's own call."""

from functools import partial

from pi_table.games.protocol import Setup
from pi_table.games.tango import robot
from pi_table.games.tango.cards import ANIMALS
from pi_table.games.tango.events import RaceRun, TimeUp, Voided
from pi_table.games.tango.phases import Turn
from pi_table.games.tango.practice import Explain, Follow, Practice, Slap, Slapped
from pi_table.games.tango.printed import PrintedDeck
from pi_table.games.tango.referee import Referee
from pi_table.games.tango.rest import Rest
from pi_table.views import tunes
from pi_table.views.frame import Speech, ViewContext
from pi_table.views.tango import rulebook, sounds
from pi_table.views.texts import keys

JINGLE_US = tunes.length_us(sounds.TAKES)
_keys = partial(keys, "tango:")


def spoken_briefing(setup: Setup) -> tuple[str, ...]:
    options = rulebook.options_of(setup)
    calls = _keys(*(f"{kind}.{animal}" for animal in ANIMALS for kind in ("animal", "call")))
    if setup.rules.get("printed"):
        return *rulebook.PRINTED, *calls
    turn = rulebook.whose_turn(options, len(setup.seats)), *rulebook.a_turn(options)
    return *calls, *turn, *rulebook.exceptions(options), *_keys("rule.tarantula")


def robots_call(game: Referee, context: ViewContext) -> Speech | None:
    turn = game.phase
    if not (isinstance(turn, Turn) and turn.owed.seat in context.robots and turn.owed.call):
        return None
    calls = (f"robot.{animal}" for animal in turn.owed.call[: robot.MOST_CALLS])
    return Speech(turn.revealed_at + robot.CALLS_FROM_US, _keys(*calls))


def rest(game: Referee, rest: Rest, context: ViewContext) -> Speech:
    verdict, winners = game.verdict, game.would_win(context.now)
    how: tuple[str, ...]
    go_on = ("finish" if not game.counts[winners[0]] else "time_cap",) if winners else ()
    if verdict:
        takes = f"takes.{verdict.takers[0]}" if len(verdict.takers) == 1 else "share"
        lines = [f"reason.{verdict.reason}", takes]
        by_a_person = verdict.takers[0] not in context.robots
        if verdict.reason == "false_slap" and by_a_person:  # it may have been a rightful objection
            lines = ["reason.false_slap", "own_up", f"or_else.{verdict.takers[0]}"]
        how = ("guide.next",) if by_a_person and not go_on else ()
        return Speech(rest.since + JINGLE_US, _keys(*lines, *go_on), how, rest.listens_from)
    if game.pile:
        return Speech(rest.since + JINGLE_US, _keys(f"no_cards.{game.pile[-1].seat}", *go_on), (), rest.listens_from)
    starts = go_on or (f"leads.{game.leader}",)
    how = () if go_on or game.leader in context.robots else _keys("hit_the_centre")
    return Speech(rest.since, _keys(*["void"] * bool(game.spoilt_by), *starts), how, rest.listens_from)


def printed(game: PrintedDeck) -> Speech | None:
    if not isinstance(game.phase, Rest):
        return None
    match game.outcome:
        case TimeUp():
            lines = ["reason.too_slow", "printed.late"]
        case RaceRun(last=last):
            lines = [f"printed.last.{seat}" for seat in last] or ["printed.alone"]
        case Voided():
            lines = ["void"]
        case _:
            return Speech(game.phase.since, extras=_keys("printed.start"))
    return Speech(game.phase.since + JINGLE_US, _keys(*lines), deaf_until=game.phase.listens_from)


def practice(game: Practice) -> Speech:
    match step := game.step:
        case Explain(topic="done"):
            lines = (*_keys("practice.done"), "guide.ready")
        case Explain(topic=topic):
            aim = _keys("practice.aim") * (topic == "basic")
            lines = (*aim, *rulebook.lesson(topic, game.options, game.players), *_keys("practice.try"))
        case Follow():
            lines = _follow(game, step)
        case Slap():
            lines = _keys("practice.slap")
        case Slapped():
            lines = (*_keys("practice.last"), "guide.next")
        case _:
            lines = _keys("practice.own_up", "practice.hold")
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
