"""Tonight's wins and the all-time bests. They are stored as they stand here, in scores.json."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import Seat
from pi_table.games.protocol import Feat


class Best(Struct, frozen=True):
    """An all-time best, and the seats that set it."""

    value: int
    seats: tuple[Seat, ...]


class Scores(Struct, frozen=True):
    """The wins and the bests."""

    format: Literal[1] = 1
    wins: dict[Seat, int] = {}  # tonight's
    bests: dict[str, dict[str, Best]] = {}  # of all time, by game and feat

    def with_win(self, seats: tuple[int, ...]) -> "Scores":
        return replace(self, wins=self.wins | {seat: self.wins.get(seat, 0) + 1 for seat in seats})

    def with_feat(self, game: str, feat: Feat) -> "Scores":
        bests = self.bests.get(game, {})
        best = bests.get(feat.name)
        if best and (best.value <= feat.value if feat.lower_is_better else best.value >= feat.value):
            return self
        return replace(self, bests=self.bests | {game: bests | {feat.name: Best(feat.value, feat.seats)}})
