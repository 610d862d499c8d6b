"""What newcomers are told in their first game: each thing once, when it first comes up, with the clock stopped.

A record is judged by these: which lessons stop the clock, and for how long it is slow. A change needs a migration.
"""

from collections.abc import Iterator

from pi_table.games.inputs import SECOND
from pi_table.games.tango.cards import ANIMALS, Card, Owed
from pi_table.games.tango.options import Options

OF_ANY_GAME = (
    *("aim", "lamp", "lay", "spiders.0", "spiders.1", "spiders.2", "double", "tarantula", "race", "takes", "challenge"),
    *(f"call.{animal}" for animal in ANIMALS),
)
OF_RULES = {
    "steps": ("tap", "taps"),
    "donkey": ("donkey",),
    "dog": ("dog", "no_lamp"),
    "cow": ("cow", "cow_tap", "no_lamp"),
    "parrot": ("parrot", "parrots"),
}
LESSONS = tuple(dict.fromkeys((*OF_ANY_GAME, *(lesson for lessons in OF_RULES.values() for lesson in lessons))))
FOR_ONLOOKERS = ("dog", "cow", "no_lamp", "parrot", "parrots")  # to follow the round, so in a robot's turn too

# A lesson waits this long, so that nobody can hold the game up for good. The round is then void.
TURN_WAITS_US, RACE_WAITS_US = 120 * SECOND, 15 * SECOND
SLOW_CARDS = 16  # a lesson doubles the time, which is back to the limit after so many cards


def under(options: Options) -> set[str]:
    return {
        *OF_ANY_GAME,
        *(lesson for rule in (options.controls, *options.expert) for lesson in OF_RULES.get(rule, ())),
    }


def has_a_new_rule(untaught: frozenset[str], options: Options) -> bool:
    firsts = (OF_RULES[rule][0] for rule in (options.controls, *options.expert) if rule in OF_RULES)
    return not untaught.isdisjoint(["lay", *firsts])


def for_a_turn(card: Card, owed: Owed, options: Options, players: int) -> Iterator[str]:
    """All that its player must know, in the order in which it is needed."""
    rule, counts_sides = card.animal if card.animal in options.expert else None, options.controls == "steps"
    if rule in ("dog", "cow"):
        yield rule
    yield "no_lamp" if options.hides_whose_turn(players) else "lamp"
    if rule == "parrot" and not card.spiders:
        yield "parrots" if card.double else "parrot"
    else:
        yield "double" if card.double and not counts_sides else f"spiders.{card.spiders}"
    if owed.call:
        yield f"call.{owed.call[0]}"
    if counts_sides:
        yield how_to_tap(card, owed)
    yield "lay"


def how_to_tap(card: Card, owed: Owed) -> str:
    return ("donkey", "cow_tap" if card.double else "tap", "taps")[owed.steps]


def slowed(limit_ms: int, slow_cards: int) -> int:
    return limit_ms + limit_ms * slow_cards // SLOW_CARDS // 100 * 100
