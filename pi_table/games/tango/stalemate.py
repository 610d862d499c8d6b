"""The two ways in which a player who throws the game could keep it from ending."""

from msgspec import Struct

from pi_table.games.tango.cards import Laid
from pi_table.games.tango.events import Verdict

SPOILT_LEADS = 2
LOST_RACES = 10


class Stalemate(Struct, frozen=True):
    """What has happened so many times running."""

    spoilt_leads: int = 0  # the leader took back only their own cards, and not for losing a race
    race_losers: tuple[int, ...] = ()
    lost_races: int = 0

    def after(self, verdict: Verdict, pile: list[Laid]) -> "Stalemate":
        if verdict.reason == "slowest":
            return Stalemate(0, verdict.takers, self.lost_races + 1 if verdict.takers == self.race_losers else 1)
        is_spoilt = all(laid.seat == verdict.takers[0] for laid in pile)
        return Stalemate(self.spoilt_leads + 1 if is_spoilt else 0, self.race_losers, self.lost_races)

    @property
    def passes_the_lead(self) -> bool:
        """Or nobody else would get to lay."""
        return self.spoilt_leads >= SPOILT_LEADS

    @property
    def stuck(self) -> tuple[int, ...]:
        """Who can't get rid of a tarantula."""
        return self.race_losers if self.lost_races >= LOST_RACES else ()
