"""What a person has done, from night to night. It is kept in scores.json, and so outlives the records."""

from collections.abc import Sequence
from statistics import median_low
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=2**62)]
CHARTED_GAMES = 100


class Played(Struct, frozen=True, omit_defaults=True):
    """One game, as it went for one person."""

    record: Count  # its number
    game: str
    won: bool
    typical_us: Count | None = None  # the median of their reaction times, if it had races
    fastest_us: Count | None = None


class Career(Struct, frozen=True):
    """The totals are of all time."""

    games: dict[str, Count] = {}  # by the game's name
    wins: dict[str, Count] = {}
    fastest_us: Count | None = None
    latest: tuple[Played, ...] = ()  # oldest first

    def with_game(self, record: int, game: str, won: bool, reactions: Sequence[int]) -> "Career":
        played = Played(record, game, won, median_low(reactions) if reactions else None, min(reactions, default=None))
        return Career(
            self.games | {game: self.games.get(game, 0) + 1},
            self.wins | {game: self.wins.get(game, 0) + won},
            min((us for us in (self.fastest_us, played.fastest_us) if us is not None), default=None),
            (*self.latest, played)[-CHARTED_GAMES:],
        )
