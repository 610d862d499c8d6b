"""The screen on which players teach the table their calls, one player at a time."""

from typing import Literal

from pi_table.games.inputs import MS, SECOND, Press
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.dealer import Dealer
from pi_table.table.flow.screen import Command, Go, Prompt
from pi_table.table.messages import CallLearned, LearnCall, Outbox
from pi_table.table.people.people import People
from pi_table.table.people.players import Player
from pi_table.table.plan import Plan
from pi_table.table.timeline import Happening

TAKES = 2
SHORTEST_US, LONGEST_US = 300 * MS, 4 * SECOND

Remark = Literal["begin", "next", "hold", "unheard", "alike", "done", "still_alike"]


class CallsScreen(Prompt):
    """A player holds their button for each call, so the table knows when it was, and that it wasn't somebody else."""

    plan: Plan
    people: People
    dealer: Dealer
    outbox: Outbox
    listens = True
    remark: Remark | None = None
    alike: tuple[str, ...] = ()
    changed_at = 0
    steps = 0  # how many takes there were to do
    held_from: int | None = None
    _pupil: Player | None = None
    _is_known = False  # the table has a take of each of this player's calls
    _awaits_answer = False

    @property
    def is_needed(self) -> bool:
        """Between games it is offered once to whoever hasn't been heard. It never stands before the first."""
        is_due = self.dealer.has_dealt and self.people.unheard and self.plan.is_new(self.name)
        return bool(self.plan.calls and (self.back_to or is_due))

    @property
    def has_menu(self) -> bool:
        return False

    @property
    def seat(self) -> int | None:
        """Who is being heard. A phone may put somebody else there, or switch the ears off, and that ends it."""
        pupil = self._pupil
        is_there = pupil and pupil.id in self.people.voices and self.people.seat_of(pupil.id) == pupil.seat
        return pupil.seat if pupil and is_there else None

    def prepare(self) -> None:
        self.plan.note_told([self.name])
        self.calls = self.plan.calls
        self.to_do: list[tuple[str, int]] = []  # calls and takes

    def enter(self, now: int) -> None:
        super().enter(now)
        self.changed_at = now

    def leave(self, now: int) -> None:
        self._stop(now)

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        if self._pupil and not self.seat:
            self._stop(now)
        return None if self.plan.has_ears else Go.ON

    def take(self, happening: Happening) -> Command | None:
        seat, command = self.seat, super().take(happening)
        if seat and isinstance(happening, Press) and happening.button.seat == seat and not self._awaits_answer:
            self._press(happening, seat)
        return command

    def slap(self, seat: int) -> Command | None:
        if not self.seat and seat in self.people.humans:
            self._stop(self.pressed_at)
            self._pupil, self.alike, self._is_known = self.people[seat], (), seat not in self.people.unheard
            self.people.give_voice(seat)
            self._ask_for(self.calls)
            self._remark("begin", self.pressed_at)
        return None

    def centre(self) -> Command | None:
        if not self.seat:
            return Go.ON
        self._stop(self.pressed_at)
        return None

    def _stop(self, now: int, remark: Remark | None = None) -> None:
        if self._pupil and not self._is_known:
            self.people.voices.pop(self._pupil.id, None)
        self._pupil = self.held_from = None
        self._awaits_answer = False
        self._remark(remark, now)

    def learned(self, answer: CallLearned, now: int) -> None:
        if not self._awaits_answer:
            return
        self._awaits_answer = False
        if answer.is_usable:
            self.to_do = self.to_do[1:]
        self._is_known |= all(take for _, take in self.to_do)
        if self.to_do:
            self._remark("next" if answer.is_usable else "unheard", now)
        elif answer.alike and not self.alike:
            self.alike = answer.alike[0]
            self._ask_for(self.alike)
            self._remark("alike", now)
        else:
            self.alike = answer.alike[0] if answer.alike else ()
            self._stop(now, "still_alike" if answer.alike else "done")

    def _press(self, press: Press, seat: int) -> None:
        held_from, self.held_from = self.held_from, press.us if press.down else None
        if press.down or held_from is None:
            return
        if press.us - held_from < SHORTEST_US:
            self._remark("hold", press.us)
        else:
            self._awaits_answer = True
            span = held_from, min(press.us, held_from + LONGEST_US)
            self.outbox.announce(LearnCall(self.people.voices[self.people[seat].id], *self.to_do[0], span))

    def _ask_for(self, calls: tuple[str, ...]) -> None:
        self.to_do = [(call, take) for take in range(TAKES) for call in calls]
        self.steps = len(self.to_do)

    def _remark(self, remark: Remark | None, now: int) -> None:
        self.remark, self.changed_at = remark, now
