"""The two phases in which the clock runs."""

from pi_table.games.tango.cards import Owed


class Clocked:
    """A time limit that runs from a card's reveal."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        self.revealed_at = revealed_at
        self.limit_us = limit_us
        self.ends_at = revealed_at + limit_us
        self._shown = False

    def show(self, us: int) -> None:
        """The limit starts again when the card first reaches the display, so a slow frame costs nothing."""
        if not self._shown:
            self._shown = True
            self.ends_at = us + self.limit_us


class Turn(Clocked):
    """One player owes a call and a card."""

    def __init__(self, revealed_at: int, limit_us: int, owed: Owed) -> None:
        super().__init__(revealed_at, limit_us)
        self.owed = owed
        self.taps = 0


class Race(Clocked):
    """A tarantula is up, and everybody must slap."""

    def __init__(self, revealed_at: int, limit_us: int) -> None:
        super().__init__(revealed_at, limit_us)
        self.slaps: dict[int, int] = {}  # reaction times
