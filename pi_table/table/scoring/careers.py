"""What a person has done, from night to night. It is kept with the scores, and so outlives the records."""

from msgspec import Struct

from pi_table.table.stored import Count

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

    def with_game(self, played: Played) -> "Career":
        return self.followed_by(Career({played.game: 1}, {played.game: int(played.won)}, played.fastest_us, (played,)))

    def followed_by(self, later: "Career") -> "Career":
        return Career(
            self.games | {game: self.games.get(game, 0) + more for game, more in later.games.items()},
            self.wins | {game: self.wins.get(game, 0) + more for game, more in later.wins.items()},
            min((us for us in (self.fastest_us, later.fastest_us) if us is not None), default=None),
            (*self.latest, *later.latest)[-CHARTED_GAMES:],
        )
