"""The two ways in which a player who throws the game could keep it from ending."""

from msgspec import Struct

from pi_table.games.tango.cards import Laid
from pi_table.games.tango.events import Verdict

SPOILT_LEADS = 2
LOST_RACES = 10


class Stalemate(Struct, frozen=True):
    """What has happened lately, time after time."""

    spoilers: tuple[int, ...] = ()  # leaders who took back only their own cards, and not for losing a race
    race_losers: tuple[int, ...] = ()
    lost_races: int = 0  # by those, while nobody else has laid a card in their turn

    def after(self, verdict: Verdict, pile: list[Laid]) -> "Stalemate":
        taker, is_race = verdict.takers[0], verdict.reason == "slowest"
        is_spoilt = not is_race and all(laid.seat == taker for laid in pile)
        losers = verdict.takers if is_race else self.race_losers
        is_same = losers == self.race_losers and all(laid.seat in losers for laid in pile[1:])
        spoilers = (*self.spoilers, taker)[-SPOILT_LEADS:] if is_spoilt else ()
        return Stalemate(spoilers, losers, (self.lost_races if is_same else 0) + is_race)

    def loses_the_lead(self, seat: int) -> bool:
        """Or nobody else would get to lay."""
        return self.spoilers.count(seat) == SPOILT_LEADS

    @property
    def is_stuck(self) -> bool:
        """Somebody can't get rid of a tarantula, and the others don't play."""
        return self.lost_races >= LOST_RACES
