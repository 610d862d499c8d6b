"""The robots at a game. They press buttons as people do, so the rules can't tell them apart."""

from random import Random

from pi_table.games.inputs import Press
from pi_table.games.protocol import Game, Tap


class Robots:
    def __init__(self, game: Game, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._planned_for: tuple[int, frozenset[int]] | None = None
        self._planned_at = 0
        self._taps: list[Tap] = []

    def think(self, robots: frozenset[int], now: int) -> None:
        """Call after every input."""
        if self._planned_for != (self._game.moment, robots):
            self._planned_for, self._planned_at = (self._game.moment, robots), now
            taps = [tap for seat in sorted(robots) for tap in self._game.plan(seat, now, self._rng)]
            self._taps = sorted(taps, key=lambda tap: tap.us)

    def see(self, now: int) -> None:
        """Robots react from when the display shows a thing, as people must."""
        self._taps = [Tap(tap.us + now - self._planned_at, tap.button) for tap in self._taps]
        self._planned_at = now

    @property
    def next_us(self) -> int | None:
        return self._taps[0].us if self._taps else None

    def tap(self) -> tuple[Press, Press]:
        tap = self._taps.pop(0)
        return Press(tap.us, tap.button, down=True), Press(tap.us, tap.button, down=False)
