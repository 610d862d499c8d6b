"""A game's options, as its record's header holds them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import MS, Seat
from pi_table.games.protocol import RuleError, Value

Expert = Literal["donkey", "dog", "cow", "parrot"]
EXPERT_RULES: tuple[Expert, ...] = ("donkey", "dog", "cow", "parrot")  # easiest first
Length = Annotated[int, Meta(ge=0, le=2**40)]
HANDICAPS = ("extra_ms", "head_start_ms", "fewer_percent", "hint")

FIXED = (*HANDICAPS, "challenges")  # no amendment changes these


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules that one game is played by."""

    controls: Literal["centre", "steps"] = "centre"
    expert: tuple[Expert, ...] = ()
    dog_reverses_turns: bool = True
    limit_ms: Length = 2000
    extra_ms: dict[Seat, Length] = {}
    head_start_ms: dict[Seat, Length] = {}
    fewer_percent: dict[Seat, Annotated[int, Meta(ge=0, le=90)]] = {}  # of a player's stack is set aside
    hint: dict[Seat, bool] = {}  # the display shows them their call
    guard_ms: Length = 350
    false_start_ms: Length = 100
    tie_us: Length = 100
    pause_ms: Length = 1500
    hold_ms: Length = 1000
    challenges: bool = False  # every new game has them; in older records a wrong call is settled only by owning up
    object_ms: Length = 3000
    cap_ms: Length = 0  # 0 is no time cap

    def hides_whose_turn(self, players: int) -> bool:
        """Under these rules that is part of the puzzle."""
        return "cow" in self.expert or ("dog" in self.expert and self.dog_reverses_turns and players > 2)

    def without_handicaps(self, seats: frozenset[int]) -> "Options":
        return self._with_handicaps(lambda by_seat: {seat: by_seat[seat] for seat in by_seat if seat not in seats})

    def with_seat_moved(self, seat: int, to: int) -> "Options":
        return self._with_handicaps(
            lambda by_seat: {to if each == seat else each: value for each, value in by_seat.items() if each != to}
        )

    def with_handicap(self, seat: int, rules: Mapping[str, Value]) -> "Options":
        """Raises `ValueError` for a rule or a value that there can't be."""
        if unknown := rules.keys() - HANDICAPS:
            raise RuleError(f"unknown handicap {min(unknown)[:40]!r}; there are {', '.join(HANDICAPS)}")
        options = msgspec.structs.asdict(self.without_handicaps(frozenset([seat])))
        return msgspec.convert(
            options | {key: options[key] | {seat: rules[key]} for key in rules if rules[key]}, Options
        )

    @property
    def terms(self) -> dict[str, Any]:
        as_recorded = msgspec.json.decode(msgspec.json.encode(self))
        return {key: value for key, value in as_recorded.items() if key not in FIXED}

    def amended(self, terms: Mapping[str, Any]) -> "Options":
        """Raises `ValueError` for a rule or a value that there can't be."""
        if unknown := terms.keys() - self.terms:
            raise RuleError(f"{min(unknown)[:40]!r} can't be amended; there are {', '.join(self.terms)}")
        return msgspec.convert(msgspec.structs.asdict(self) | dict(terms), Options)

    def _with_handicaps(self, change: Callable[[dict[int, Any]], dict[int, Any]]) -> "Options":
        return replace(self, **{key: change(getattr(self, key)) for key in HANDICAPS})

    def rank(self, slaps: dict[int, int]) -> dict[int, int]:
        """Each seat's time less its head start, fastest first."""
        ranked = {seat: us - self.head_start_ms.get(seat, 0) * MS for seat, us in slaps.items()}
        return dict(sorted(ranked.items(), key=lambda slap: slap[1]))

    def slowest(self, slaps: dict[int, int], resolution_us: int = 0) -> tuple[list[int], int]:
        """The last of two or more to slap with any who tie with it, and its gap to the one before."""
        ranked = self.rank(slaps)
        *_, runner_up, last = ranked.values()
        return [seat for seat, us in ranked.items() if last - us <= self.tie_us + resolution_us], last - runner_up
