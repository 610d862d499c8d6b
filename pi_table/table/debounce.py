"""Edges to presses, from stamps alone.

A switch bounces, so its edges come in bursts. The kernel stamps an edge in the interrupt but reads its direction
later, so only a burst's first stamp and its last direction are trusted. A press is known a little after it began,
and still carries its first edge's stamp.
"""

from enum import Enum, auto
from typing import Literal, assert_never

from pi_table.games.inputs import MS, SECOND, Button, Press

BURST_GAP_US = 5 * MS  # edges this close are one burst
PRESS_US = 2 * MS  # steadily closed
REARM_US = 20 * MS  # steadily open
CHATTER_US = 100 * MS  # no switch bounces this long
CHATTER_OVER_US = SECOND
STUCK_US = 12 * SECOND

Fault = Literal["stuck", "chattering"]


class State(Enum):
    """Where a button is in a press. A clean one goes through the first six in order."""

    UP = auto()
    CLOSING = auto()  # a burst that may be a press, or only a spike
    JUST_PRESSED = auto()  # the press is reported, but its burst may go on
    DOWN = auto()
    OPENING = auto()  # a burst that may be the release, or only a spike
    REARMING = auto()  # open, but not yet for long enough to report the release
    CHATTERING = auto()  # ignored until it has been quiet


PRESSED = (State.JUST_PRESSED, State.DOWN, State.OPENING, State.REARMING)


class Contact:
    """One button's line. An edge moves it from state to state in `edge`, and a quiet spell in `_after_quiet`."""

    def __init__(self, button: Button, closed: bool, now: int) -> None:
        self.button = button
        self.closed = closed  # by the last edge's direction
        self.last_edge = now
        self.pressed_at = now - SECOND
        self.bounce_us = 0  # of the latest press
        self._state = State.DOWN if closed else State.UP
        self._stuck = closed
        self._burst_from = self._opened_at = now

    @property
    def fault(self) -> Fault | None:
        if self._state is State.CHATTERING:
            return "chattering"
        return "stuck" if self._stuck else None

    @property
    def undecided_from(self) -> int | None:
        """The stamp of a press or release that may yet be reported."""
        match self._state:
            case State.CLOSING:
                return self._burst_from
            case State.OPENING | State.REARMING:
                return self._opened_at
        return None

    @property
    def deadline(self) -> int | None:
        """When `settle` next has something to decide."""
        if self._state is State.DOWN and not self._stuck:
            return self.pressed_at + STUCK_US
        return self._quiet_enough_at

    def edge(self, us: int, closed: bool) -> list[Press]:
        us = max(us, self.last_edge)
        presses = self.settle(us)
        self.last_edge, self.closed = us, closed
        match self._state:
            case State.UP:
                self._state, self._burst_from = State.CLOSING, us
            case State.JUST_PRESSED:
                self._state, self._opened_at = State.OPENING, us
            case State.DOWN | State.REARMING:
                self._state, self._burst_from, self._opened_at = State.OPENING, us, us
        if us - self._burst_from > CHATTER_US:
            if self._state in PRESSED:
                presses.append(Press(us, self.button, down=False))
            self._state = State.CHATTERING
        elif closed and self._burst_from == self.pressed_at:  # still the press's own burst
            self.bounce_us = us - self.pressed_at
        return presses

    def settle(self, now: int) -> list[Press]:
        """What is known once no edge has come up to `now`."""
        presses = []
        while (quiet_enough_at := self._quiet_enough_at) is not None and quiet_enough_at <= now:
            presses += self._after_quiet()
        if self._state in PRESSED and now - self.pressed_at >= STUCK_US:
            self._stuck = True
        return presses

    @property
    def _quiet_enough_at(self) -> int | None:
        """When the present state ends, if no edge comes first."""
        match self._state:
            case State.UP | State.DOWN:
                return None
            case State.CLOSING if self.closed:
                return self.last_edge + PRESS_US
            case State.CLOSING | State.JUST_PRESSED | State.OPENING:
                return self.last_edge + BURST_GAP_US + 1
            case State.REARMING:
                return self.last_edge + REARM_US
            case State.CHATTERING:
                return self.last_edge + CHATTER_OVER_US
            case _:
                assert_never(self._state)

    def _after_quiet(self) -> list[Press]:
        match self._state:
            case State.CLOSING if self.closed:
                self._state, self.pressed_at = State.JUST_PRESSED, self._burst_from
                self.bounce_us = self.last_edge - self.pressed_at
                return [Press(self.pressed_at, self.button, down=True)]
            case State.CLOSING:
                self._state = State.UP
            case State.JUST_PRESSED | State.OPENING:
                self._state = State.DOWN if self.closed else State.REARMING
            case State.REARMING:
                self._state, self._stuck = State.UP, False
                return [Press(self._opened_at, self.button, down=False)]
            case State.CHATTERING:
                self._state, self._stuck = State.DOWN if self.closed else State.UP, self.closed
        return []
