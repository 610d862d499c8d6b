"""Whether a button is down, from the keys that stand for it.

A controller reports no spikes and no crosstalk, so a press counts at once and is never in doubt. But a cheap encoder
passes on its switch's bounce, so a release must last.
"""

from pi_table.games.inputs import SECOND, Button, Press
from pi_table.table.buttons.debounce import RELEASE_US, STUCK_US, Fault


class Switch:
    """One button. It is down while any of its keys is."""

    def __init__(self, button: Button, now: int) -> None:
        self.button = button
        self.pressed_at = now - SECOND
        self.undecided_from: int | None = None  # the stamp of a release that may yet be a bounce
        self._keys = 0
        self._down = self._stuck = False

    @property
    def fault(self) -> Fault | None:
        return "stuck" if self._stuck else None

    @property
    def touched(self) -> bool:
        return self._down and not self._stuck

    @property
    def held_from(self) -> int | None:
        return self.pressed_at if self._down else None

    @property
    def deadline(self) -> int | None:
        if self.undecided_from is not None:
            return self.undecided_from + RELEASE_US
        return self.pressed_at + STUCK_US if self.touched else None

    def close(self, us: int, resolution_us: int) -> list[Press]:
        found = self.settle(us)
        self._keys, self.undecided_from = self._keys + 1, None
        if not self._down:
            self._down, self.pressed_at = True, us
            found.append(Press(us, self.button, down=True, resolution_us=resolution_us))
        return found

    def open(self, us: int) -> None:
        self._keys -= 1
        if not self._keys:
            self.undecided_from = max(us, self.pressed_at)

    def settle(self, now: int) -> list[Press]:
        if self.deadline is None or now < self.deadline:
            return []
        if (opened_at := self.undecided_from) is None:
            self._stuck = True
            return []
        self.undecided_from, self._down, self._stuck = None, False, False
        return [Press(opened_at, self.button, down=False)]
