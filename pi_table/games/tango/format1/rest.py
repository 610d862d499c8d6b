"""A rest: no clock runs, and a press is told from a hold by when it ends."""

from collections.abc import Collection

from pi_table.games.inputs import MS, Button, Press
from pi_table.games.tango.options import Options

LATE_SLAP_US = 500 * MS  # a hand that comes down this soon may be left over from the round, so its hold takes longer


class OldRest:
    """The time between rounds."""

    def __init__(self, options: Options, since: int = 0, *, pause: bool = True) -> None:
        self.since = since
        self.listens_from = self.goes_on_from = since + (options.pause_ms * MS if pause else 0)
        self.hold_us = options.hold_ms * MS
        self.holds_at: dict[Button, int] = {}  # for each press under way, when it becomes a hold
        self.may_object: Collection[int] = ()

    def wait_for_objections(self, options: Options, seats: Collection[int]) -> None:
        """These seats are listened to from the start, and the centre waits for them."""
        self.goes_on_from, self.may_object = max(self.listens_from, self.since + options.object_ms * MS), seats

    def goes_on(self, press: Press) -> bool:
        """Takes a press or a release, and says whether it ended a short press of the centre."""
        holds_at = self.holds_at.pop(press.button, None)
        if press.down and press.button.seat in self.may_object:
            self.holds_at[press.button] = max(press.us, self.since + LATE_SLAP_US) + self.hold_us
        elif press.down and press.us >= self.listens_from:
            self.holds_at[press.button] = press.us + self.hold_us
        if press.button is not Button.CENTRE or press.down or holds_at is None:
            return False
        return press.us <= holds_at and press.us >= self.goes_on_from and not self.objections

    @property
    def seat_holds(self) -> dict[int, int]:
        """Soonest first."""
        return {button.seat: us for button, us in self.holds_at.items() if button.seat}

    @property
    def objections(self) -> dict[int, int]:
        return {seat: us for seat, us in self.seat_holds.items() if seat in self.may_object}
