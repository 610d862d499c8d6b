"""From power-on until everybody has a seat and a name."""

from pi_table.games.inputs import SECOND, Button, PersonId, seat_after
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import KeyGone
from pi_table.table.buttons.gestures import HOLD_US, Gesture
from pi_table.table.dealer import Dealer
from pi_table.table.evening import Evening
from pi_table.table.flow.rows import ListScreen
from pi_table.table.flow.screen import Command, Go, Prompt, Row
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.timeline import Happening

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
        self.people.sit_down(seat)
        return Go.ON


class JoinScreen(Prompt):
    """A slap takes a seat, and each one after it gives a guest another picture. Holding the button leaves the seat."""

    people: People
    buttons: Buttons
    seats_robots = True
    slapped: int | None = None  # the seat that has just done one of these
    is_browsing = False  # it was for a picture

    @property
    def deadline(self) -> int | None:
        return min(self.leaves_at.values(), default=None) if self.people else self.changed_at + DESERTED_US

    def prepare(self) -> None:
        if len(self.people) == 1:  # with the slap that ended the show
            self.slapped = min(self.people.humans, default=None)

    def enter(self, now: int) -> None:
        super().enter(now)
        self.changed_at, self.is_browsing = now, False
        self.leaves_at: dict[int, int] = {}  # by seat, if its button stays down. Never by the press that took it

    def take(self, happening: Happening) -> Command | None:
        if isinstance(happening, KeyGone) and happening.button.seat:
            self.leaves_at.pop(happening.button.seat, None)
        return super().take(happening)

    def on_gesture(self, gesture: Gesture, button: Button) -> Command | None:
        """The picture changes as the button comes up, so that whoever leaves keeps theirs."""
        if gesture is Gesture.SLAP_OVER and (seat := button.seat) and self.leaves_at.pop(seat, None):
            self.people.next_picture(seat)
            self._note(seat, self.pressed_at, is_browsing=True)
        return super().on_gesture(gesture, button)

    def slap(self, seat: int) -> Command | None:
        if seat in self.people.humans:
            self.leaves_at[seat] = self.pressed_at + HOLD_US
        else:
            self.people.sit_down(seat)
            self._note(seat, self.pressed_at)
        return None

    def time_out(self, present: int) -> Command | None:
        if not self.leaves_at:
            return Go.LEAVE
        seat = min(self.leaves_at, key=self.leaves_at.__getitem__)
        self.people.leave(seat)
        self._note(seat, self.leaves_at.pop(seat))
        return None

    def _note(self, seat: int, us: int, is_browsing: bool = False) -> None:
        self.slapped, self.changed_at, self.is_browsing = seat, us, is_browsing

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
