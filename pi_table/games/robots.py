"""The robots at a game. They press buttons as people do, so the rules can't tell them apart."""

from random import Random

from pi_table.games.abilities import PlaysRobots, Tap
from pi_table.games.inputs import Press
from pi_table.games.protocol import Game


class Robots:
    """The presses that the robots mean to make, soonest first. In a game that they can't play, there are none."""

    def __init__(self, game: Game, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._planned_for: tuple[int, frozenset[int]] | None = None
        self._planned_at = 0
        self._taps: list[Tap] = []

    def think(self, seats: frozenset[int], now: int) -> None:
        """Call after every input, with the seats that robots have."""
        game = self._game
        if isinstance(game, PlaysRobots) and self._planned_for != (game.moment, seats):
            self._planned_for, self._planned_at = (game.moment, seats), now
            taps = [tap for seat in sorted(seats) for tap in game.plan(seat, now, self._rng)]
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
