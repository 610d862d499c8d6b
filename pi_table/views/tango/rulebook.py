"""Which sentences are true of the rules chosen. Each key has a text to show, and a line to say."""

from functools import partial

from pi_table.games.protocol import Setup
from pi_table.games.tango.box import options_for
from pi_table.games.tango.config import TangoConfig
from pi_table.games.tango.options import Options
from pi_table.views.kit.texts import keys

_rules = partial(keys, "tango:rule.")
PRINTED = _rules("printed", "tarantula", "challenge", "printed_end")


def options_of(setup: Setup) -> Options:
    return options_for(setup, setup.config or TangoConfig())


def whose_turn(options: Options, players: int) -> str:
    return "tango:rule.no_lamp" if options.hides_whose_turn(players) else "tango:rule.lamp"


def a_turn(options: Options) -> tuple[str, ...]:
    return _rules("call", "tap", "lay") if options.controls == "steps" else _rules("call", "lay")


def expert(rule: str, options: Options) -> tuple[str, ...]:
    taps = options.controls == "steps"
    match rule:
        case "donkey":
            return _rules("donkey" if taps else "donkey_placed")
        case "dog":
            return _rules("dog" if options.dog_reverses_turns else "dog_cards")
        case "cow":
            return _rules("cow", "cow_tap") if taps else _rules("cow")
    return _rules(rule)


def exceptions(options: Options) -> tuple[str, ...]:
    return tuple(key for rule in options.expert for key in expert(rule, options))


def lesson(topic: str, options: Options, players: int) -> tuple[str, ...]:
    if topic == "basic":
        stars = _rules("stars") if options.expert else ()
        return whose_turn(options, players), *a_turn(options), *stars
    return (f"tango:practice.{topic}.text",) if topic in ("settle", "done") else expert(topic, options)
