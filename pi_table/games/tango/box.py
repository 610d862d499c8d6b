"""Tango as the table sees it: its lobby settings, dealing, and opening a record.

Every start reads the box, so the game itself is imported only when one is opened.
"""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

import msgspec
from msgspec import Struct

from pi_table.games.inputs import MS, Seat
from pi_table.games.protocol import (
    Attempt,
    Award,
    AwardCount,
    Box,
    Event,
    Header,
    Migration,
    RuleError,
    Rung,
    Setting,
    Setup,
    Strength,
)
from pi_table.games.tango.cards import ANIMALS, CARDS, TARANTULA
from pi_table.games.tango.config import TangoConfig
from pi_table.games.tango.lines import BY_KEY
from pi_table.games.tango.options import EXPERT_RULES, LOBBY_SETTINGS, Options

if TYPE_CHECKING:
    from pi_table.games.tango.controls.dealt import DealtGame
    from pi_table.games.tango.controls.printed import PrintedGame

TangoGame: TypeAlias = "DealtGame | PrintedGame"

SHORT_STACK = 10
SWITCH = (False, True)
CAP = Setting("cap_minutes", (0, 5, 10, 15, 20), "tango/hourglass", default_at=3)
FAR_BEHIND_US = 100 * MS  # the first in a race: then it was more than bad luck to be last
WITH_STEPS = (("controls", "steps"),)  # these rules are no test while the table places the card


class TangoHeader(Struct, frozen=True):
    """A record's header."""

    seats: tuple[Seat, ...]
    first: Seat
    options: Options = Options()
    stacks: dict[Seat, list[str]] = {}
    printed: bool = False
    teach: frozenset[str] = frozenset()
    bots: frozenset[Seat] = frozenset()
    bot_strength: Strength = "medium"


class TangoBox(Box[TangoGame]):
    """Deals the config's deck, under its time limits and the rules chosen in the lobby."""

    config: TangoConfig
    Config = TangoConfig
    settings = (
        Setting("donkey", SWITCH, "tango/donkey", stars=1, implies=WITH_STEPS),
        Setting("dog", SWITCH, "tango/dog", stars=2, implies=WITH_STEPS),
        Setting("cow", SWITCH, "tango/cow", stars=3, implies=WITH_STEPS),
        Setting("parrot", SWITCH, "tango/parrot", stars=4),
        *LOBBY_SETTINGS,
        Setting("printed", SWITCH, "tango/box", least_people=2, is_mode=True),
        CAP,
        Setting("limit_ms", (0, 1500, 2000, 3000, 4000, 6000), "tango/clock"),  # 0 is the config's
        Setting("length", ("full", "short"), "tango/cards"),
        Setting("extra_ms", (0, 500, 1000, 2000), per_seat=True, retired=(3000,)),
        Setting("head_start_ms", (0, 100, 200, 300), per_seat=True, retired=(50,)),
        Setting("fewer_percent", (0, 10, 25, 40), per_seat=True),
        Setting("hint", (False, False, True, True), per_seat=True),
    )
    ladder = (
        Rung("calls", "bubble"),
        Rung("sides", "slap", WITH_STEPS),
        *(Rung(rule, f"tango/{rule}", ((rule, True),)) for rule in EXPERT_RULES),
    )
    fits_help = True
    lines = BY_KEY
    record_format = 2
    awards = (
        Award("fastest_slap", "slap", lower_is_better=True),
        Award("races", "tango/tarantula"),
        Award("honesty", "tick"),
        Award("cards", "tango/cards"),
    )

    def deal(self, setup: Setup, rng: Random) -> Header:
        header: Header = {"seats": setup.seats, "first": setup.first, "options": options_for(setup, self.config)}
        if setup.rules.get("printed"):
            header |= {"printed": True, "seats": _people(setup)}
        else:
            header |= {"stacks": self._stacks(setup, rng)} | ({"teach": setup.teach} if setup.teach else {})
        return dict(msgspec.to_builtins(header, str_keys=True))

    @staticmethod
    def open(header: Header) -> TangoGame:
        from pi_table.games.tango.controls.dealt import DealtGame
        from pi_table.games.tango.controls.printed import PrintedGame

        opening = msgspec.convert(header, TangoHeader, str_keys=True)
        seats = tuple(sorted(set(opening.seats)))
        if opening.printed:
            return PrintedGame(seats, opening.options)
        if len(seats) < 2 or len(seats) != len(opening.seats):
            raise RuleError("`seats` must list two to five different seats")
        if opening.first not in seats:
            raise RuleError(f"`first` is {opening.first}, which is not one of the seats")
        if set(opening.stacks) != set(seats):
            raise RuleError("`stacks` must hold one stack for each of the seats")
        if unknown := [name for stack in opening.stacks.values() for name in stack if name not in CARDS]:
            raise RuleError(f"unknown card {unknown[0][:40]!r}; cards are named like dog-0, cat-double or tarantula")
        stacks = {seat: [CARDS[name] for name in stack] for seat, stack in opening.stacks.items()}
        game = DealtGame(stacks, opening.first, opening.options, opening.bots)
        game.strength, game.untaught = opening.bot_strength, opening.teach
        return game

    @staticmethod
    def migration(header: Header) -> Migration:
        from pi_table.games.tango import format1

        return format1.migration(header, TangoBox.open)

    def amendable(self, setup: Setup) -> dict[str, Any]:
        return options_for(setup, self.config).amendable

    def topics(self, setup: Setup) -> tuple[str, ...]:
        from pi_table.games.tango.lessons import LESSONS

        return () if setup.rules.get("printed") else LESSONS

    def calls(self, setup: Setup) -> tuple[str, ...]:
        return () if setup.rules.get("printed") else ANIMALS

    @staticmethod
    def attempts(event: Event) -> list[Attempt]:
        from pi_table.games.tango.events import Verdict

        if not isinstance(event, Verdict) or event.reason == "false_start":
            return []
        if event.resolution_us:  # the bests are kept and shown to the microsecond
            return []
        attempts = [Attempt("fastest_slap", us, (seat,), lower_is_better=True) for seat, us in event.slaps_us.items()]
        if event.gap_us is not None and len(event.takers) == 1:  # a tie could never be beaten
            attempts.append(Attempt("closest_race", event.gap_us, event.closest, lower_is_better=True))
        return attempts

    @staticmethod
    def award_counts(event: Event) -> list[AwardCount]:
        from pi_table.games.tango.events import CardLaid, RaceRun, Verdict

        match event:
            case CardLaid(seat=seat):
                return [AwardCount("cards", seat)]
            case Verdict(reason="owned_up", takers=(seat,)):
                return [AwardCount("honesty", seat)]
            case Verdict(reason="slowest" | "too_slow", slaps_us=slaps) | RaceRun(last=[_, *_], slaps_us=slaps) if (
                slaps
            ):
                first, *others = sorted(slaps, key=slaps.__getitem__)
                is_clear = all(slaps[other] - slaps[first] > event.resolution_us for other in others)
                timed = (each for each in TangoBox.attempts(event) if each.name == "fastest_slap")
                counts = [AwardCount(each.name, each.seats[0], each.value) for each in timed]
                return [AwardCount("races", first), *counts] if is_clear else counts
        return []

    @staticmethod
    def reactions(event: Event) -> dict[int, int]:
        from pi_table.games.tango.events import Verdict

        return event.slaps_us if isinstance(event, Verdict) and event.reason != "false_start" else {}

    @staticmethod
    def too_slow(event: Event) -> tuple[int, ...] | None:
        from pi_table.games.tango.events import Verdict

        if not isinstance(event, Verdict):
            return None
        if event.reason == "slowest":
            first = min(event.slaps_us.values())
            return tuple(seat for seat in event.takers if event.slaps_us[seat] - first >= FAR_BEHIND_US)
        somebody_was_in_time = len(event.takers) < len(event.stacks)
        return event.takers if event.reason == "too_slow" and somebody_was_in_time else ()

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        from pi_table.games.tango import simulation

        setup = Setup(seats, rng.choice(seats))
        return simulation.play(self.open(self.deal(setup, rng) | {"bots": seats}), setup.first, rng)

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        from pi_table.games.tango import simulation

        return simulation.summarise(games)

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


def options_for(setup: Setup, config: TangoConfig) -> Options:
    chosen: dict[str, Any] = msgspec.structs.asdict(config)
    del chosen["deck"]
    chosen |= {setting.key: setting.value_for(setup.rules.get(setting.key)) for setting in LOBBY_SETTINGS}
    if limit_ms := int(setup.rules.get("limit_ms", 0)):
        chosen |= {"limit_ms": limit_ms, "guard_ms": min(config.guard_ms, limit_ms // 2)}
    for key, by_seat in setup.seat_rules.items():
        chosen[key] = {seat: value for seat, value in by_seat.items() if value}
    return Options(
        expert=tuple(rule for rule in EXPERT_RULES if setup.rules.get(rule)),
        cap_ms=int(setup.rules.get(CAP.key, CAP.default)) * 60_000,
        **chosen,
    ).without_handicaps(setup.robots)


def _people(setup: Setup) -> tuple[int, ...]:
    return tuple(seat for seat in setup.seats if seat not in setup.robots)
