"""What follows a challenge: the table asks who was wrong, or answers itself. A stopped turn is then counted in."""

from collections.abc import Collection

from msgspec import Struct

from pi_table.games.inputs import MS, SECOND, Press, Span
from pi_table.games.tango.controls.holds import Holds
from pi_table.games.tango.witness import Called

FIRST_MOMENT_US = 600 * MS  # a press that begins this soon was on its way before the question came up
ASKS_US = 4 * SECOND
TAKE_BACK_US = 1500 * MS
ASKS_AGAIN_US = 2 * SECOND  # at least, after a slap that hid the question is taken back
ANSWERS_US = 2500 * MS  # to see and hear what was owed
APPEAL_US = 2500 * MS  # more, for a player who may take the answer back
COUNTS, COUNT_US = 3, 600 * MS


class Asking:
    """Listens for slaps from these seats, from the end of the first moment until `lasts_us` after the replay."""

    def __init__(self, us: int, seats: Collection[int], hold_us: int, replay: Span | None, lasts_us: int) -> None:
        self.since = us
        self.seats = seats
        self.replay = replay
        self.listens_from = us + FIRST_MOMENT_US
        self.listens_until = us + (replay[1] - replay[0] if replay else 0) + lasts_us
        self.slapped: dict[int, int] = {}  # who has, the first first, and until when a second slap takes that back
        self._hold_us = hold_us
        self._holds = Holds()
        self._pressed_at = us

    @property
    def first(self) -> int | None:
        return next(iter(self.slapped), None)

    @property
    def ends_at(self) -> int:
        """It waits for a press that began in time to show itself a slap or a hold."""
        waits = (us for seat, us in self._holds.of_seats.items() if self.first in (None, seat))
        return max(self.slapped[self.first] if self.first else self.listens_until, self._pressed_at, *waits)

    def press(self, press: Press) -> None:
        seat, is_slap = press.button.seat, self._holds.end_short(press)
        self._pressed_at = press.us
        if seat is None or seat not in self.seats:
            return
        if press.down and self.listens_from <= press.us <= self.slapped.get(seat, self.listens_until):
            self._holds[press.button] = press.us + self._hold_us
        elif is_slap and not self.slapped.pop(seat, None):
            self.slapped[seat] = press.us + TAKE_BACK_US


class Question(Asking):
    """Who was wrong? The centre says nobody."""

    def __init__(self, us: int, people: Collection[int], hold_us: int, replay: Span | None) -> None:
        super().__init__(us, people, hold_us, replay, ASKS_US)
        self._took_back: set[int] = set()  # only a player's first time buys more

    def press(self, press: Press) -> None:
        if press.down and not press.button.seat and not self.slapped and press.us >= self.listens_from:
            self.listens_until = min(self.listens_until, press.us)
        had_slapped = set(self.slapped)
        super().press(press)
        if taken_back := had_slapped - self.slapped.keys() - self._took_back:
            self._took_back |= taken_back
            self.listens_until = max(self.listens_until, press.us + ASKS_AGAIN_US)


class Answer(Asking):
    """The table is sure: of this wrong turn, or that there was none. If they `may_appeal`, its player can slap."""

    def __init__(self, us: int, wrong: Called | None, may_appeal: bool, hold_us: int, replay: Span | None) -> None:
        seats = [wrong.seat] if wrong and may_appeal else []
        super().__init__(us, seats, hold_us, replay, ANSWERS_US + (APPEAL_US if seats else 0))
        self.wrong = wrong

    @property
    def ends_at(self) -> int:
        return self._pressed_at if self.slapped else super().ends_at


class CountIn(Struct, frozen=True):
    """Three, two, one."""

    since: int

    @property
    def ends_at(self) -> int:
        return self.since + COUNTS * COUNT_US
