"""A game's options, as its record's header holds them. Each is declared here once, with where it can be set."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import MS, Seat
from pi_table.games.protocol import RuleError, Setting, Value

Expert = Literal["donkey", "dog", "cow", "parrot"]
EXPERT_RULES: tuple[Expert, ...] = ("donkey", "dog", "cow", "parrot")  # easiest first
Length = Annotated[int, Meta(ge=0, le=2**40)]
HANDICAPS = ("extra_ms", "head_start_ms", "fewer_percent", "hint", "fitted")


class Configurable(Struct, frozen=True):
    """Makes an option a key of the config, which a phone can set too. A record may hold any value."""

    least: int | None = None
    most: int | None = None


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules that one game is played by."""

    controls: Annotated[Literal["centre", "steps"], Setting("controls", ("centre", "steps"), "slap")] = "centre"
    expert: tuple[Expert, ...] = ()
    dog_reverses_turns: Annotated[bool, Configurable()] = True
    limit_ms: Annotated[Length, Configurable(500, 60_000)] = 2000
    extra_ms: dict[Seat, Length] = {}
    head_start_ms: dict[Seat, Length] = {}
    fewer_percent: dict[Seat, Annotated[int, Meta(ge=0, le=90)]] = {}  # of a player's stack is set aside
    hint: dict[Seat, bool] = {}  # the display shows them their call
    fitted: dict[Seat, bool] = {}  # the four above follow their pace
    guard_ms: Annotated[Length, Configurable(0, 2000)] = 350
    false_start_ms: Annotated[Length, Configurable(0, 400)] = 100
    tie_us: Annotated[Length, Configurable(0, 100_000)] = 100
    pause_ms: Annotated[Length, Configurable(0, 10_000)] = 1500
    hold_ms: Annotated[Length, Configurable(300, 10_000)] = 1000
    object_ms: Annotated[Length, Configurable(0, 10_000)] = 3000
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

    def handicap(self, seat: int) -> dict[str, Value]:
        return {key: by_seat[seat] for key in HANDICAPS if seat in (by_seat := getattr(self, key))}

    def with_handicap(self, seat: int, rules: Mapping[str, Value]) -> "Options":
        """Raises `ValueError` for a rule or a value that there can't be."""
        if unknown := rules.keys() - HANDICAPS:
            raise RuleError(f"unknown handicap {min(unknown)[:40]!r}; there are {', '.join(HANDICAPS)}")
        options = msgspec.structs.asdict(self.without_handicaps(frozenset([seat])))
        return msgspec.convert(
            options | {key: options[key] | {seat: rules[key]} for key in rules if rules[key]}, Options
        )

    @property
    def amendable(self) -> dict[str, Any]:
        as_recorded = msgspec.json.decode(msgspec.json.encode(self))
        return {key: value for key, value in as_recorded.items() if key not in HANDICAPS}

    def amended(self, rules: Mapping[str, Any]) -> "Options":
        """Raises `ValueError` for a rule or a value that there can't be."""
        if unknown := rules.keys() - self.amendable:
            raise RuleError(f"{min(unknown)[:40]!r} can't be amended; there are {', '.join(self.amendable)}")
        return msgspec.convert(msgspec.structs.asdict(self) | dict(rules), Options)

    def _with_handicaps(self, change: Callable[[dict[int, Any]], dict[int, Any]]) -> "Options":
        return replace(self, **{key: change(getattr(self, key)) for key in HANDICAPS})

    def rank(self, slaps: dict[int, int]) -> dict[int, int]:
        """Each seat's time less its head start, fastest first."""
        ranked = {seat: us - self.head_start_ms.get(seat, 0) * MS for seat, us in slaps.items()}
        return dict(sorted(ranked.items(), key=lambda slap: slap[1]))

    def fastest(self, slaps: dict[int, int], resolution_us: int = 0) -> list[int]:
        """The first to slap, with any who tie with it."""
        ranked = self.rank(slaps)
        return [seat for seat, us in ranked.items() if us - min(ranked.values()) <= self.tie_us + resolution_us]

    def slowest(self, slaps: dict[int, int], resolution_us: int = 0) -> tuple[list[int], int]:
        """The last of two or more to slap with any who tie with it, and its gap to the one before."""
        ranked = self.rank(slaps)
        *_, runner_up, last = ranked.values()
        return [seat for seat, us in ranked.items() if last - us <= self.tie_us + resolution_us], last - runner_up


_NOTES = [(key, note) for key, hint in get_type_hints(Options, include_extras=True).items() for note in get_args(hint)]
HOUSE_RULES = {key: note for key, note in _NOTES if isinstance(note, Configurable)}
LOBBY_SETTINGS = tuple(note for _, note in _NOTES if isinstance(note, Setting))
