"""The evening, and what ends with it."""

from pi_table.games.inputs import PersonId
from pi_table.table.messages import EveningEnded, Outbox
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.scoring.scoreboard import Scoreboard


class Evening:
    """It ends with the awards, with a night's sleep, or when the players say that they start afresh."""

    def __init__(self, people: People, help: Help, scoreboard: Scoreboard, plan: Plan, outbox: Outbox) -> None:
        # A Pi has no clock to tell how long it was off.
        self.may_be_old = bool(scoreboard.totals.tonight or people.guests.players)
        self._old = set(people.guests.players)
        self._people, self._help, self._scoreboard, self._plan = people, help, scoreboard, plan
        self._outbox = outbox

    def end(self) -> None:
        """The standings, the guests and their help go. But a game may wait for its players, if they come back."""
        unfinished = self._scoreboard.unfinished
        self._old = {part.player.id for part in unfinished.parts} if unfinished else set()
        self._end_for_all_but(self._old)
        self.may_be_old = bool(unfinished)
        if not unfinished:
            self._people.keep_only(())
        self._outbox.announce(EveningEnded(while_off=False))

    def start_afresh(self) -> None:
        """Those who have just sat down stay, but none of them is a guest from before."""
        self._people.doubt_names(self._old)
        self._end_for_all_but({player.id for player in self._people.values()} - self._old)
        self.may_be_old = False
        self._outbox.announce(EveningEnded(while_off=True))

    def _end_for_all_but(self, staying: set[PersonId]) -> None:
        self._scoreboard.end_evening()
        self._help.end_evening(staying)
        self._people.end_evening(staying)
        self._plan.end_evening()
