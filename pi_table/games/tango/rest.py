"""A rest: no clock runs, and a press is told from a hold by when it ends."""

from pi_table.games.inputs import MS, Button, Press
from pi_table.games.tango.options import Options


class Rest:
    """The time between rounds."""

    def __init__(self, options: Options, since: int = 0, *, pause: bool = True) -> None:
        self.since = since
        self.listens_from = since + (options.pause_ms * MS if pause else 0)
        self.hold_us = options.hold_ms * MS
        self.holds_at: dict[Button, int] = {}  # for each press under way, when it becomes a hold

    def goes_on(self, press: Press) -> bool:
        """Takes a press or a release, and says whether it ended a short press of the centre."""
        holds_at = self.holds_at.pop(press.button, None)
        if press.down and press.us >= self.listens_from:
            self.holds_at[press.button] = press.us + self.hold_us
        return press.button is Button.CENTRE and not press.down and holds_at is not None and press.us <= holds_at

    @property
    def menu_at(self) -> int | None:
        return self.holds_at.get(Button.CENTRE)

    @property
    def seat_holds(self) -> dict[int, int]:
        """Soonest first."""
        return {button.seat: us for button, us in self.holds_at.items() if button.seat}
