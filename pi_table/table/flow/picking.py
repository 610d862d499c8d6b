"""The screens on which players answer with their own buttons."""

from pi_table.games.inputs import Crowning
from pi_table.table.dealer import Dealer
from pi_table.table.flow.screen import Command, Go, Prompt
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.plan import Plan


class HandicapsScreen(Prompt):
    """Each slap gives that player the next level of help. A game under way is told when it is done."""

    help: Help
    people: People
    plan: Plan
    dealer: Dealer
    slapped: int | None = None

    @property
    def levels(self) -> dict[int, int]:
        return {seat: self.help.level(self.plan.game, self.people[seat].who) for seat in sorted(self.people.humans)}

    def slap(self, seat: int) -> Command | None:
        if seat in self.people.humans:
            self.slapped = seat
            self.help.step(self.plan.game, seat)
        return None

    def centre(self) -> Command | None:
        self.dealer.tell_help()
        return Go.BACK


class MarkingScreen(Prompt):
    """A slap marks a person, or unmarks them, and the centre settles it. With nobody marked it leads back."""

    dealer: Dealer
    people: People
    marked: frozenset[int] = frozenset()
    slapped: int | None = None

    @property
    def seats(self) -> list[int]:
        return [seat for seat in self.dealer.playing.game.seats if seat in self.people.humans]

    def slap(self, seat: int) -> Command | None:
        if seat in self.seats:
            self.marked, self.slapped = self.marked ^ {seat}, seat
        return None


class LeavingScreen(MarkingScreen):
    """Who is leaving the game?"""

    def centre(self) -> Command | None:
        if len(self.marked) == len(self.seats):
            self.dealer.quit()
            self.people.keep_only(())
            return Go.LEAVE
        for seat in sorted(self.marked):
            self.dealer.vacate(seat)
        return Go.BACK


class CrowningScreen(MarkingScreen):
    """Who has won?"""

    def centre(self) -> Command | None:
        if self.marked:
            self.dealer.playing.feed(Crowning(self.dealer.playing.paused_at, tuple(sorted(self.marked))))
        return Go.BACK
