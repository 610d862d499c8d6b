"""A game's options, as its record's header holds them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import MS, Seat

Expert = Literal["donkey", "dog", "cow", "parrot"]
EXPERT_RULES: tuple[Expert, ...] = ("donkey", "dog", "cow", "parrot")  # easiest first
Span = Annotated[int, Meta(ge=0, le=2**40)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """The rules that one game is played by."""

    controls: Literal["centre", "steps"] = "centre"
    expert: tuple[Expert, ...] = ()
    dog_reverses_turns: bool = True
    limit_ms: Span = 2000
    extra_ms: dict[Seat, Span] = {}
    head_start_ms: dict[Seat, Span] = {}
    guard_ms: Span = 350
    false_start_ms: Span = 100
    tie_us: Span = 100
    pause_ms: Span = 1500
    hold_ms: Span = 1000
    cap_ms: Span = 0  # 0 is no time cap

    def without_handicaps(self, seats: frozenset[int]) -> "Options":
        return replace(
            self,
            extra_ms={seat: ms for seat, ms in self.extra_ms.items() if seat not in seats},
            head_start_ms={seat: ms for seat, ms in self.head_start_ms.items() if seat not in seats},
        )

    def with_seat_moved(self, seat: int, to: int) -> "Options":
        def moved(by_seat: dict[int, int]) -> dict[int, int]:
            return {to if each == seat else each: ms for each, ms in by_seat.items() if each != to}

        return replace(self, extra_ms=moved(self.extra_ms), head_start_ms=moved(self.head_start_ms))

    def rank(self, slaps: dict[int, int]) -> dict[int, int]:
        """Each seat's time less its head start, fastest first."""
        ranked = {seat: us - self.head_start_ms.get(seat, 0) * MS for seat, us in slaps.items()}
        return dict(sorted(ranked.items(), key=lambda slap: slap[1]))

    def slowest(self, slaps: dict[int, int], resolution_us: int = 0) -> tuple[list[int], int]:
        """The last of two or more to slap with any who tie with it, and its gap to the one before."""
        ranked = self.rank(slaps)
        *_, runner_up, last = ranked.values()
        return [seat for seat, us in ranked.items() if last - us <= self.tie_us + resolution_us], last - runner_up
