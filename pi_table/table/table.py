"""Stamped inputs in, state and effects out.

The table's time trails the clock. It never passes an edge that is unread or undecided, so a stalled process can't
call a player slow who pressed in time, and it stays a little back, so that edges read out of order can be sorted.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import assert_never

from msgspec.structs import replace

from pi_table.games.inputs import MS, Button, Heard, Press, Shown, soonest
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import SpareKey
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.buttons.signals import Edge, KeyChange, KeysLost, Plugged, Pulled, Wiring
from pi_table.table.display import Facing, Mounting
from pi_table.table.ears import Listener
from pi_table.table.evening import Evening
from pi_table.table.flow import learning
from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.commands import Command, FallAsleep, OpenMenu
from pi_table.table.flow.navigator import Navigator
from pi_table.table.flow.screens import Screen
from pi_table.table.messages import (
    Alert,
    Asked,
    CallLearned,
    DisplaySize,
    Effect,
    Input,
    Microphone,
    PageServed,
    ScreenChanged,
    Speakers,
)
from pi_table.table.remote import Remote
from pi_table.table.timeline import Timeline

TRAIL_US = 3 * MS


class Table:
    """The whole table but for its devices. It hands each press, and each deadline, to the screen that is up."""

    def __init__(
        self,
        evening: Evening,
        closed: Mapping[Button, bool],
        rng: Random,
        now: int,
        sleep_after_us: int = 0,
        layout: Keymap | None = None,
    ) -> None:
        self.evening = evening
        self.timeline = Timeline(now - TRAIL_US)
        self.buttons = Buttons(closed, self.now, layout)
        self.controllers = self.buttons.controllers
        self.navigator = Navigator(evening, self.buttons, self.timeline, rng)
        self.reader = Facing(self.now)
        self.alerts: set[str] = set()  # keys of texts
        self.pushed_at = self.now  # when a button last went down
        self._ears = Listener(evening)
        self._remote = Remote(evening, self.navigator, rng)
        self._sleep_after_us = sleep_after_us
        self._pressed_at = self.now
        self._announced_screen = ""
        self._announced_layout = self.controllers.layout

    @property
    def now(self) -> int:
        return self.timeline.now

    @property
    def screen(self) -> Screen:
        return self.navigator.screen

    @property
    def is_caught_up(self) -> bool:
        """No edge is undecided, and nothing waits for its time."""
        return not self.timeline and self.buttons.undecided_from is None

    def advance(self, clock: int, inputs: Iterable[Input]) -> list[Effect]:
        """`inputs` must include every new edge up to `clock`. The caller draws the table afterwards."""
        for arrived in inputs:
            self._receive(arrived)
        present = clock - TRAIL_US
        self.timeline.add(self.buttons.settle(present))
        if (undecided := self.buttons.undecided_from) is not None:
            present = min(present, undecided)

        for happening in self.timeline.take_until(present):
            self._pass_time(happening.us, present)
            if isinstance(happening, Press):
                self._pressed_at = self.now
                self.pushed_at = self.now if happening.down else self.pushed_at
                self.reader.note(happening, self.now)
            if isinstance(happening, SpareKey):
                self._follow(learning.answer(happening, self.screen, self.controllers))
            self._follow(self.screen.take(self.timeline.as_of_now(happening)))
        self._pass_time(present, present)
        self._remote.follow(self.now)
        self._pass_time(present, present)  # news may be due at once
        # Not while something waits: the buttons' state would be ahead of what the screen has been told.
        while not self.timeline and (command := self.screen.inspect(self.buttons, self.now)):
            self._follow(command)
        self._ears.follow(self.screen, self.now)
        self.screen.drawn()

        if self._announced_screen != self.screen.name:
            self._announced_screen = self.screen.name
            self.evening.announce(ScreenChanged(self.screen.name))
        if self._announced_layout is not self.controllers.layout:
            self._announced_layout = self.controllers.layout
            self.evening.announce(self.controllers.layout)
        return [*self.evening.take_effects(), *self.buttons.take_troubles(clock)]

    def wake_at(self, redraw_at: int | None = None) -> int | None:
        """The clock time at which `advance` next has work, or the table's time reaches `redraw_at`."""
        deadline, undecided = self._deadline, self.buttons.undecided_from
        past_deadline = None if deadline is None else deadline + 1
        wanted = soonest(self.timeline.next_us, past_deadline, redraw_at, *self.buttons.afterglows(self.now).values())
        if wanted is not None and undecided is not None and wanted > undecided:
            wanted = None  # the table's time can't get there until the debounce has decided
        wanted = soonest(wanted, self.buttons.deadline)
        return None if wanted is None else wanted + TRAIL_US

    def _receive(self, arrived: Input) -> None:
        match arrived:
            case Edge():
                self.timeline.add(self.buttons.edge(arrived))
            case Wiring():
                self.buttons.rewire(arrived, self.now)
            case Plugged() | KeyChange() | KeysLost() | Pulled():
                self.timeline.add(self.controllers.take(arrived))
            case Shown() | Heard():
                self.timeline.add([arrived])
            case Microphone():
                self.evening.microphone = arrived
            case CallLearned():
                if isinstance(self.screen, CallsScreen):
                    self.screen.learned(arrived, self.now)
            case Asked():
                self._remote.ask(arrived)
            case PageServed():
                self.evening.page = arrived
            case Alert(text, raised):
                self.alerts = self.alerts | {text} if raised else self.alerts - {text}
            case Speakers(choices):
                self.evening.speakers = choices
            case DisplaySize(size):
                self.evening.display = replace(self.evening.display, size=size)
            case Mounting():
                self.evening.display = arrived
            case _:
                assert_never(arrived)

    @property
    def _deadline(self) -> int | None:
        """The screen's own, the menu's, or the time to fall asleep. Robots' presses don't put that off."""
        sleep_at = self._pressed_at + self._sleep_after_us if self._sleep_after_us and self.screen.may_sleep else None
        return soonest(self.screen.deadline, self.screen.menu_at, sleep_at)

    def _pass_time(self, until: int, present: int) -> None:
        while (deadline := self._deadline) is not None and deadline < until:
            self.timeline.move_to(deadline)
            if deadline == self.screen.menu_at:
                self._follow(OpenMenu())
            elif deadline == self.screen.deadline:
                self._follow(self.screen.time_out(present))
            else:
                self._follow(FallAsleep())
        self.timeline.move_to(until)

    def _follow(self, command: Command | None) -> None:
        if command is not None:
            self.navigator.follow(command)
