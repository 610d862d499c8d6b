"""Tango as the table sees it: its lobby settings, dealing, and opening a record."""

from collections.abc import Iterable
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from pi_table.games.inputs import Seat
from pi_table.games.protocol import Box, Event, Feat, Header, RuleError, Setting, Setup
from pi_table.games.tango import simulation
from pi_table.games.tango.cards import CARDS, TARANTULA
from pi_table.games.tango.config import TangoConfig
from pi_table.games.tango.events import Verdict
from pi_table.games.tango.options import EXPERT_RULES, Options
from pi_table.games.tango.practice import Practice
from pi_table.games.tango.printed import PrintedDeck
from pi_table.games.tango.referee import Referee

TangoGame = Referee | PrintedDeck | Practice

SHORT_STACK = 10
SWITCH = (False, True)
WITH_STEPS = (("controls", "steps"),)  # these rules are no test while the table places the card


class Opening(Struct, frozen=True):
    """A record's header."""

    seats: tuple[Seat, ...]
    first: Seat
    options: Options = Options()
    stacks: dict[Seat, list[str]] = {}
    printed: bool = False


class TangoBox(Box[TangoGame]):
    """Deals the config's deck, under its time limits and the rules chosen in the lobby."""

    config: TangoConfig
    Config = TangoConfig
    settings = (
        Setting("length", ("full", "short"), "tango/cards"),
        Setting("cap_minutes", (0, 5, 10, 20), "tango/clock"),
        Setting("controls", ("centre", "steps"), "slap"),
        Setting("donkey", SWITCH, "tango/donkey", stars=1, implies=WITH_STEPS),
        Setting("dog", SWITCH, "tango/dog", stars=2, implies=WITH_STEPS),
        Setting("cow", SWITCH, "tango/cow", stars=3, implies=WITH_STEPS),
        Setting("parrot", SWITCH, "tango/parrot", stars=4),
        Setting("printed", SWITCH, "tango/cards"),
        Setting("extra_ms", (0, 500, 1000, 2000, 3000), per_seat=True),
        Setting("head_start_ms", (0, 50, 100, 200, 300), per_seat=True),
    )

    def deal(self, setup: Setup, rng: Random) -> Header:
        header: Header = {"seats": setup.seats, "first": setup.first, "options": self._options(setup)}
        if setup.rules.get("printed"):
            header |= {"printed": True, "seats": _people(setup)}
        else:
            header["stacks"] = self._stacks(setup, rng)
        return dict(msgspec.to_builtins(header, str_keys=True))

    @staticmethod
    def open(header: Header) -> TangoGame:
        opening = msgspec.convert(header, Opening, str_keys=True)
        seats = tuple(sorted(set(opening.seats)))
        if opening.printed:
            return PrintedDeck(seats, opening.options)
        if len(seats) < 2 or len(seats) != len(opening.seats):
            raise RuleError("`seats` must list two to five different seats")
        if opening.first not in seats:
            raise RuleError(f"`first` is {opening.first}, which is not one of the seats")
        if set(opening.stacks) != set(seats):
            raise RuleError("`stacks` must hold one stack for each of the seats")
        if unknown := [name for stack in opening.stacks.values() for name in stack if name not in CARDS]:
            raise RuleError(f"unknown card {unknown[0][:40]!r}; cards are named like dog-0, cat-double or tarantula")
        stacks = {seat: [CARDS[name] for name in stack] for seat, stack in opening.stacks.items()}
        return Referee(stacks, opening.first, opening.options)

    def topics(self, setup: Setup) -> tuple[str, ...]:
        return () if setup.rules.get("printed") else ("basic", *self._options(setup).expert)

    def practice(self, setup: Setup) -> Practice:
        return Practice(_people(setup), setup.teach, self._options(setup))

    @staticmethod
    def feats(event: Event) -> list[Feat]:
        if not isinstance(event, Verdict) or event.reason == "false_start":
            return []
        if event.resolution_us:  # the bests are kept and shown to the microsecond
            return []
        feats = [Feat("fastest_slap", us, (seat,), lower_is_better=True) for seat, us in event.slaps_us.items()]
        if event.gap_us is not None and len(event.takers) == 1:  # a tie could never be beaten
            feats.append(Feat("closest_race", event.gap_us, event.closest, lower_is_better=True))
        return feats

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        # The cap only makes sure of an end under any house rules.
        setup = Setup(seats, rng.choice(seats), rules={"cap_minutes": 24 * 60})
        return simulation.play(self.open(self.deal(setup, rng)), setup.first, rng)

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        return simulation.summarise(games)

    def _options(self, setup: Setup) -> Options:
        chosen: dict[str, Any] = msgspec.structs.asdict(self.config)
        del chosen["deck"]
        for key, by_seat in setup.seat_rules.items():
            chosen[key] = {seat: ms for seat, ms in by_seat.items() if ms}
        return Options(
            controls="steps" if setup.rules.get("controls") == "steps" else "centre",
            expert=tuple(rule for rule in EXPERT_RULES if setup.rules.get(rule)),
            cap_ms=int(setup.rules.get("cap_minutes", 0)) * 60_000,
            **chosen,
        ).without_handicaps(setup.robots)

    def _stacks(self, setup: Setup, rng: Random) -> dict[int, list[str]]:
        deck = [name for name, copies in self.config.deck.items() for _ in range(copies)]
        rng.shuffle(deck)
        each = len(deck) // len(setup.seats)
        if setup.rules.get("length") == "short":
            each = min(each, SHORT_STACK)
        dealt, spare = deck[: each * len(setup.seats)], deck[each * len(setup.seats) :]
        if TARANTULA in spare and TARANTULA not in dealt:  # a short game without one is no Tango
            dealt[rng.randrange(len(dealt))] = TARANTULA
        return {seat: dealt[place :: len(setup.seats)] for place, seat in enumerate(setup.seats)}


def _people(setup: Setup) -> tuple[int, ...]:
    return tuple(seat for seat in setup.seats if seat not in setup.robots)
