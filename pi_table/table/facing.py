"""Whom a flat display faces."""

from pi_table.games.inputs import SECOND, Press

TURN_EVERY_US = SECOND  # at most, or two people hammering their buttons would make the picture flash


class Facing:
    """Whoever slapped last. What is meant for nobody in particular faces them."""

    def __init__(self, now: int) -> None:
        self.seat = 1
        self.slapped_at: int | None = None
        self._turned_at = now - TURN_EVERY_US

    def note(self, press: Press, now: int) -> None:
        if press.down and (seat := press.button.seat):
            self.slapped_at = now
            if seat != self.seat and now - self._turned_at >= TURN_EVERY_US:
                self.seat, self._turned_at = seat, now
