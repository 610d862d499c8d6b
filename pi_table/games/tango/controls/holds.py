"""Telling a short press from a hold."""

from pi_table.games.inputs import Button, Press


class Holds(dict[Button, int]):
    """The presses under way that may mean something, each with when it becomes a hold."""

    def end_short(self, press: Press) -> bool:
        """Forgets that button's last press, and says whether this released it before it became a hold."""
        holds_at = self.pop(press.button, None)
        return not press.down and holds_at is not None and press.us <= holds_at

    @property
    def of_seats(self) -> dict[int, int]:
        return {button.seat: us for button, us in self.items() if button.seat}
