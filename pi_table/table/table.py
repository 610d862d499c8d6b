"""Stamped edges in, state and effects out.

The table's time trails the clock. It never passes an edge that is unread or undecided, so a stalled process can't
call a player slow who pressed in time, and it stays a little back, so that edges read out of order can be sorted.
"""

import heapq
from collections.abc import Iterable, Mapping
from itertools import count
from random import Random

from msgspec.structs import replace

from pi_table.games.inputs import MS, SECOND, Button, Line, Press, Shown, soonest
from pi_table.table.debounce import Contact, Fault
from pi_table.table.evening import Evening
from pi_table.table.host import Host
from pi_table.table.lobby import Lobby
from pi_table.table.screens import Asleep, Play, Screen
from pi_table.table.selftest import SelfTest

TRAIL_US = 3 * MS
HOLD_US = SECOND
AFTERGLOW_US = 340 * MS  # so that no hammering can make a lamp flash over three times a second


class _Loss(Line, frozen=True):
    button: Button
    until: int


class Table:
    def __init__(
        self, evening: Evening, closed: Mapping[Button, bool], rng: Random, now: int, sleep_after_us: int = 0
    ) -> None:
        self.evening = evening
        self.contacts = {button: Contact(button, closed[button], now - TRAIL_US) for button in Button}
        self.host = Host(now - TRAIL_US)
        self.lobby = Lobby(self.host, evening, self.contacts, rng)
        self._sleep_after_us = sleep_after_us
        self._waiting: list[tuple[int, int, Line]] = []
        self._arrivals = count()
        self._touched_at = self.now
        self._down: dict[Button, tuple[Screen, int]] = {}  # where and when each press under way began

    @property
    def now(self) -> int:
        return self.host.now

    @property
    def screen(self) -> Screen:
        return self.host.screen

    @property
    def faults(self) -> dict[Button, Fault]:
        return {button: contact.fault for button, contact in self.contacts.items() if contact.fault}

    @property
    def touched(self) -> frozenset[Button]:
        """The buttons whose lamps answer a press. They don't wait for the table's time."""
        closed = (button for button, contact in self.contacts.items() if contact.closed and not contact.fault)
        return frozenset((*closed, *self._afterglows))

    @property
    def _afterglows(self) -> dict[Button, int]:
        ends = {button: contact.pressed_at + AFTERGLOW_US for button, contact in self.contacts.items()}
        return {button: us for button, us in ends.items() if us > self.now}

    @property
    def menu_at(self) -> int | None:
        if isinstance(self.screen, Play):
            return self.screen.session.menu_at
        screen, since = self._down.get(Button.CENTRE, (None, 0))
        return since + HOLD_US if screen is self.screen and since >= screen.since and screen.has_menu else None

    def edge(self, button: Button, us: int, closed: bool, after_loss: bool = False) -> None:
        contact = self.contacts[button]
        if after_loss and contact.fault != "chattering":
            self._queue([_Loss(contact.last_edge, button, until=us)])
        self._queue(contact.edge(us, closed))

    def shown(self, reveal: int, us: int) -> None:
        self._queue([Shown(us, reveal)])

    def advance(self, clock: int) -> None:
        """Call with a time by which every edge has been handed over."""
        until = clock - TRAIL_US
        for contact in self.contacts.values():
            self._queue(contact.settle(until))
        if (undecided := self._undecided_from) is not None:
            until = min(until, undecided)
        drawn = self._moment
        while self._waiting and self._waiting[0][0] <= until:
            line = heapq.heappop(self._waiting)[2]
            self._pass_time(line.us, drawn, until)
            self._take(replace(line, us=self.now))
        self._pass_time(until, drawn, until)

    def wake_at(self, redraw_at: int | None = None) -> int | None:
        """The clock time at which `advance` next has work, or the table's time reaches `redraw_at`."""
        due = self._due
        wanted = soonest(self._waiting[0][0] if self._waiting else None, None if due is None else due + 1, redraw_at)
        wanted = soonest(wanted, *self._afterglows.values())
        if wanted is not None and (undecided := self._undecided_from) is not None and wanted > undecided:
            wanted = None
        wanted = soonest(wanted, *(contact.deadline for contact in self.contacts.values()))
        return None if wanted is None else wanted + TRAIL_US

    def _queue(self, lines: Iterable[Line]) -> None:
        for line in lines:
            heapq.heappush(self._waiting, (line.us, next(self._arrivals), line))

    @property
    def _undecided_from(self) -> int | None:
        return soonest(*(contact.undecided_from for contact in self.contacts.values()))

    @property
    def _moment(self) -> int | None:
        return self.screen.session.game.moment if isinstance(self.screen, Play) else None

    @property
    def _due(self) -> int | None:
        due = soonest(self.screen.due, self.menu_at)
        if due is None and self._sleep_after_us and not isinstance(self.screen, Asleep):
            return max(self._touched_at, self.screen.since) + self._sleep_after_us
        return due

    def _pass_time(self, us: int, drawn: int | None, present: int) -> None:
        while (due := self._due) is not None and due < us:
            self.host.now = max(self.now, due)
            screen = self.screen
            if due == self.menu_at:
                self.lobby.menu.open()
            elif due != screen.due:
                self.lobby.sleep()
            elif isinstance(screen, Play) and screen.session.is_unseen(drawn):
                screen.session.run(present)  # the process stalled: the clock starts when the card can be seen
            else:
                screen.fall_due()
        self.host.now = max(self.now, us)

    def _take(self, line: Line) -> None:
        screen = self.screen
        if isinstance(line, Press):
            self._touched_at = line.us
        match line, screen:
            case _Loss(button=button, until=until), Play(session=session):
                if button is Button.CENTRE or button.seat in session.game.seats:
                    session.distrust(self.now, until)
            case Press() | Shown(), Play():
                screen.take(line)
            case Press() as press, _:
                self._gesture(press, screen)

    def _gesture(self, press: Press, screen: Screen) -> None:
        began_on, since = self._down.pop(press.button, (None, 0))
        began_here = began_on is screen and since >= screen.since
        if press.down and press.us >= screen.since + screen.deaf_us:
            self._down[press.button] = (screen, press.us)
            if press.button.seat:
                screen.slap(press.button.seat)
        elif began_here and isinstance(screen, SelfTest):
            screen.released(press.button, press.us)
        elif began_here and press.button is Button.CENTRE:
            screen.centre()
