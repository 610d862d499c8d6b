"""From power-on until everybody has a seat and a name."""

from pi_table.games.inputs import SECOND, PersonId, seat_after
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.dealer import Dealer
from pi_table.table.evening import Evening
from pi_table.table.flow.rows import ListScreen
from pi_table.table.flow.screen import Command, Go, Prompt, Return, Row
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.scoring.scoreboard import Scoreboard

DESERTED_US = 20 * SECOND


class ResumeScreen(ListScreen):
    """A game was cut short: carry on with it?"""

    dealer: Dealer
    plan: Plan
    evening: Evening

    def rows(self) -> list[Row]:
        return [Row("row.resume", "play", self._resume, game=self.plan.game), Row("row.new_game", "people", self._quit)]

    def _resume(self) -> Command:
        self.evening.may_be_old = False
        self.dealer.resume()
        return Go.ON

    def _quit(self) -> Command:
        self.dealer.quit()
        return Go.LEAVE


class AttractScreen(Prompt):
    """Nobody is here: a little show invites a slap."""

    people: People
    seats_robots = True

    def slap(self, seat: int) -> Command | None:
        self.people.sit_or_leave(seat)
        return Go.ON


class JoinScreen(Prompt):
    """A slap takes a seat, and another leaves it."""

    people: People
    buttons: Buttons
    seats_robots = True
    slapped: int | None = None  # the seat that has just done so

    @property
    def deadline(self) -> int | None:
        return None if self.people else self.since + DESERTED_US

    def prepare(self) -> None:
        if len(self.people) == 1:  # with the slap that ended the show
            self.slapped = min(self.people.humans, default=None)

    def slap(self, seat: int) -> Command | None:
        self.people.sit_or_leave(seat)
        self.slapped = seat
        return Return(self)

    def centre(self) -> Command | None:
        """A person whose button is faulty can't play, and somebody alone is first given a robot."""
        people = self.people
        faulty = {button.seat for button in (*self.buttons.faults, *self.buttons.controllers.unplugged)}
        people.keep_only(people.robots | (people.humans - faulty))
        if len(people) == 1:
            people.sit_down(seat_after(min(people), 2), robot=True)  # as near to opposite as five seats come
            return Go.JOIN
        return Go.ON if people else None


class SameEveningScreen(ListScreen):
    """The table has been off, and can't tell for how long."""

    evening: Evening
    seats_robots = True

    @property
    def is_needed(self) -> bool:
        return self.evening.may_be_old

    def rows(self) -> list[Row]:
        return [Row("row.same_evening", "trophy", self._go_on), Row("row.new_evening", "people", self._start_afresh)]

    def _go_on(self) -> Command:
        self.evening.may_be_old = False
        return Go.ON

    def _start_afresh(self) -> Command:
        self.evening.start_afresh()
        return Go.ON


class WhoScreen(Prompt):
    """Each slap offers that seat the next known player or guest who has left. The centre makes it so."""

    people: People
    scoreboard: Scoreboard
    dealer: Dealer
    slapped: int | None = None

    @property
    def is_needed(self) -> bool:
        people = self.people
        may_be_back = people.departed_guests and (
            self.back_to or any(not people[seat].records for seat in people.humans)
        )
        return bool(people.humans and (people.roster.people or may_be_back))

    def prepare(self) -> None:
        self._picked: dict[int, PersonId | None] = {}

    def picked(self, seat: int) -> PersonId | None:
        """A person or another guest, or none for the guest who sits there. A phone may have deleted the pick."""
        who = self._picked.get(seat, self.people[seat].person)
        return who if who in self.people.roster.people or who in self.people.tonight else None

    def slap(self, seat: int) -> Command | None:
        if seat in self.people.humans:
            offers = [None, *self._offers(seat)]
            place = offers.index(self.picked(seat)) if self.picked(seat) in offers else 0
            self.slapped, self._picked[seat] = seat, offers[(place + 1) % len(offers)]
        return None

    def centre(self) -> Command | None:
        people = self.people
        picks = {seat: self.picked(seat) for seat in self._picked if seat in people.humans}
        # Whoever picks themselves in another seat has moved there, and a guest moves before their old seat is named.
        people.just_named -= {player.id for player in people.values() if player.person in picks.values()}
        for seat in sorted(picks, key=lambda seat: picks[seat] in people.roster.people):
            self.dealer.identify(seat, picks[seat])
        return Go.ON

    def _offers(self, seat: int) -> list[PersonId]:
        """Whoever sat here last comes first, and then those who have played most lately."""
        people, totals = self.people, self.scoreboard.totals
        others = people.humans - {seat}
        displaced = [people[other] for other in others if self.picked(other) and not people[other].person]
        guests = {
            guest.id: guest for guest in (*people.departed_guests, *displaced) if guest.id in people.guests.players
        }

        def likelihood(who: PersonId) -> tuple[bool, int]:
            if guest := guests.get(who):
                return guest.seat == seat, max(guest.records, default=0)
            career = totals.careers.get(who)
            return totals.places.get(who) == seat, career.latest[-1].record if career and career.latest else 0

        taken = {self.picked(other) for other in others}
        free = (who for who in (*people.roster.people, *guests) if who not in taken)
        return sorted(free, key=likelihood, reverse=True)
