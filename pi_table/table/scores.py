"""Tonight's wins and the all-time bests. They are stored as they stand here, in scores.json."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import Seat
from pi_table.games.protocol import Feat

Count = Annotated[int, Meta(ge=0, le=2**62)]


class Best(Struct, frozen=True):
    """An all-time best, and the seats that set it."""

    value: Count
    seats: tuple[Seat, ...]


class Counted(Struct, frozen=True):
    """The latest game in the scores, and how they stood before it, so that it can be counted again from its record."""

    record: Count  # its number
    over: bool  # it has ended, and any winner has been shown
    wins: dict[Seat, Count]
    bests: dict[str, dict[str, Best]]


class Scores(Struct, frozen=True):
    """The wins and the bests."""

    format: Literal[1] = 1
    wins: dict[Seat, Count] = {}  # tonight's
    bests: dict[str, dict[str, Best]] = {}  # of all time, by game and feat
    before: Counted | None = None

    def with_win(self, seats: tuple[int, ...]) -> "Scores":
        return replace(self, wins=self.wins | {seat: self.wins.get(seat, 0) + 1 for seat in seats})

    def with_seats_swapped(self, one: int, other: int) -> "Scores":
        swap = {one: other, other: one}
        return replace(self, wins={swap.get(seat, seat): wins for seat, wins in self.wins.items()})

    def with_feat(self, game: str, feat: Feat) -> "Scores":
        bests = self.bests.get(game, {})
        best = bests.get(feat.name)
        if best and (best.value <= feat.value if feat.lower_is_better else best.value >= feat.value):
            return self
        return replace(self, bests=self.bests | {game: bests | {feat.name: Best(feat.value, feat.seats)}})

    def without_wins(self) -> "Scores":
        return replace(self, wins={}, before=self.before and replace(self.before, wins={}))

    def opening(self, record: int) -> "Scores":
        return replace(self, before=Counted(record, False, self.wins, self.bests))

    def closed(self) -> "Scores":
        return replace(self, before=self.before and replace(self.before, over=True))

    def rewound(self) -> "Scores":
        """To the start of the latest game."""
        return replace(self, wins=self.before.wins, bests=self.before.bests) if self.before else self
