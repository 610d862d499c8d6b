"""The two phases in which the clock runs."""

from collections.abc import Iterable
from itertools import product

from pi_table.games.inputs import Button, Doubt, Press
from pi_table.games.tango.cards import Call, Owed
from pi_table.games.tango.options import Options


class Clocked:
    """A time limit that runs from a card's reveal."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        self.revealed_at = revealed_at
        self.limit_us = limit_us
        self.ends_at = revealed_at + limit_us
        self._shown = False
        self._doubts: dict[Button, tuple[int, int]] = {}  # when a press that hasn't been seen may have begun

    def show(self, us: int) -> None:
        """The limit starts again when the card first reaches the display, so a slow frame costs nothing."""
        if not self._shown:
            self._shown = True
            self.ends_at = us + self.limit_us

    def doubt(self, doubt: Doubt) -> None:
        times = (*doubt.span, *self._doubts.get(doubt.button, ()))
        self._doubts[doubt.button] = min(times), max(times)

    def seen(self, press: Press) -> tuple[int, int]:
        """The earliest and the latest that this press can have begun, from the reveal. It answers its line's doubts."""
        times = (press.us - press.late_us, *self._doubts.pop(press.button, ()))
        return min(times) - self.revealed_at, max(times) - self.revealed_at

    def doubted(self, buttons: Iterable[Button]) -> Button | None:
        """One of them that may have been pressed unseen."""
        return next((button for button in buttons if button in self._doubts), None)

    def as_race(self, us: int, limit_us: int) -> "Race":
        """With the printed deck, where only a slap tells that the card was a tarantula. The doubts carry over."""
        race = Race(us, limit_us)
        race._doubts = self._doubts
        return race


class Turn(Clocked):
    """One player owes a call and a card."""

    def __init__(self, revealed_at: int, limit_us: int, owed: Owed) -> None:
        super().__init__(revealed_at, limit_us)
        self.owed = owed
        self.taps = 0
        self.miscall: Call | None = None  # a robot's
        self.holds_at: int | None = None  # when the tap under way becomes a hold, and so a challenge

    @property
    def call(self) -> Call:
        """The one that a robot makes."""
        return self.owed.call if self.miscall is None else self.miscall


class Race(Clocked):
    """A tarantula is up, and everybody must slap."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        super().__init__(revealed_at, limit_us)
        self.slaps: dict[int, int] = {}  # reaction times
        self.spans: dict[int, tuple[int, int]] = {}  # the least and the most that each can have been
        self.resolution_us = 0  # of the coarsest slap, which widens the tie

    def slap(self, seat: int, press: Press) -> None:
        self.slaps[seat] = max(0, press.us - press.late_us - self.revealed_at)
        self.spans[seat] = self.seen(press)
        self.resolution_us = max(self.resolution_us, press.resolution_us)

    def slowest(self, options: Options) -> tuple[list[int], int]:
        return options.slowest(self.slaps, self.resolution_us)

    def too_close_to_call(self, options: Options) -> Button | None:
        """The line to blame, if within the doubts somebody else may have been last."""
        last = set(self.slowest(options)[0])
        for times in product(*map(set, self.spans.values())):
            slaps = dict(zip(self.spans, times, strict=True))
            if at_stake := last ^ set(options.slowest(slaps, self.resolution_us)[0]):
                return Button.of(max(last | at_stake, key=lambda seat: self.spans[seat][1] - self.spans[seat][0]))
        return None
