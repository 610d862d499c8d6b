"""Tonight's wins and deeds, and the all-time bests. They are stored as they stand here, in scores.json."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import Seat
from pi_table.games.protocol import Feat

Count = Annotated[int, Meta(ge=0, le=2**62)]
Deeds = dict[Seat, dict[str, Count]]  # by GAME.AWARD or robot.GAME.AWARD, and a 1 for whichever of these played
PERSON, ROBOT = "person", "robot"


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
    deeds: Deeds = {}


class Scores(Struct, frozen=True):
    """The wins and the bests."""

    format: Literal[1] = 1
    wins: dict[Seat, Count] = {}  # tonight's
    bests: dict[str, dict[str, Best]] = {}  # of all time, by game and feat
    before: Counted | None = None
    deeds: Deeds = {}  # tonight's

    @property
    def seats(self) -> tuple[int, ...]:
        """All that have been played in tonight."""
        return tuple(sorted({*self.wins, *self.deeds}))

    @property
    def robots(self) -> frozenset[int]:
        """The seats that only robots have played in."""
        return frozenset(seat for seat, deeds in self.deeds.items() if ROBOT in deeds and PERSON not in deeds)

    @property
    def leaders(self) -> tuple[int, ...]:
        most = max(self.wins.values(), default=0)
        return tuple(seat for seat in self.seats if self.wins.get(seat) == most > 0)

    def with_deed(self, seat: int, key: str, value: int, keep_least: bool) -> "Scores":
        deeds = self.deeds.get(seat, {})
        total = min(deeds.get(key, value), value) if keep_least else min(deeds.get(key, 0) + value, 2**62)
        return self if total == deeds.get(key) else replace(self, deeds=self.deeds | {seat: deeds | {key: total}})

    def with_win(self, seats: tuple[int, ...]) -> "Scores":
        return replace(self, wins=self.wins | {seat: self.wins.get(seat, 0) + 1 for seat in seats})

    def with_seats_swapped(self, one: int, other: int) -> "Scores":
        swap = {one: other, other: one}
        wins = {swap.get(seat, seat): wins for seat, wins in self.wins.items()}
        return replace(self, wins=wins, deeds={swap.get(seat, seat): deeds for seat, deeds in self.deeds.items()})

    def with_feat(self, game: str, feat: Feat) -> "Scores":
        bests = self.bests.get(game, {})
        best = bests.get(feat.name)
        if best and (best.value <= feat.value if feat.lower_is_better else best.value >= feat.value):
            return self
        return replace(self, bests=self.bests | {game: bests | {feat.name: Best(feat.value, feat.seats)}})

    def without_tonight(self) -> "Scores":
        return replace(self, wins={}, deeds={}, before=self.before and replace(self.before, wins={}, deeds={}))

    def opening(self, record: int) -> "Scores":
        return replace(self, before=Counted(record, False, self.wins, self.bests, self.deeds))

    def closed(self) -> "Scores":
        return replace(self, before=self.before and replace(self.before, over=True))

    def rewound(self) -> "Scores":
        """To the start of the latest game."""
        before = self.before
        return replace(self, wins=before.wins, bests=before.bests, deeds=before.deeds) if before else self

    def must_replace(self, stored: "Scores") -> bool:
        """Not for deeds alone in mid-game: that would be a write for every card, and the record has them."""
        in_mid_game = self.before and not self.before.over
        return (replace(self, deeds=stored.deeds) if in_mid_game else self) != stored
