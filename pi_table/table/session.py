"""A game being played: its clock, its robots, and the way of every input into its record."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from pi_table.games.inputs import Line, Pause, Seating, Shown, Void, soonest
from pi_table.games.protocol import Event, Game
from pi_table.games.robots import Robots

Witness = Callable[["Session", Line, list[Event]], None]


class Session:
    """Its methods take the table's time. The game's own clock stands still between `pause` and `run`."""

    def __init__(
        self, name: str, game: Game, robots: frozenset[int], rng: Random, witness: Witness | None = None, us: int = 0
    ) -> None:
        self.name = name
        self.game = game
        self.robots = robots
        self.origin = 0  # the table's time at the game's 0
        self._us = us
        self._rng = rng
        self._witness = witness
        self._robots = Robots(game, rng)
        self._blind_until = self._runs_from = -1

    def run(self, now: int) -> None:
        """Starts the game's clock from its last line."""
        self.origin, self._runs_from = now - self._us, now
        self.feed(Line(now))

    def pause(self, now: int) -> None:
        self.feed(Pause(now))

    def distrust(self, now: int, until: int) -> None:
        """Presses may have gone unseen until then, so no round may run."""
        self._blind_until = max(self._blind_until, until)
        self.pause(now)

    def feed(self, happened: Line) -> None:
        if happened.us >= self._runs_from:  # or it came while the game's clock stood still
            self._take(replace(happened, us=happened.us - self.origin))

    @property
    def paused_at(self) -> int:
        """The stamp for what the menu decides."""
        return self.origin + self._us

    @property
    def menu_at(self) -> int | None:
        return None if self.game.menu_at is None else self.origin + self.game.menu_at

    @property
    def due(self) -> int | None:
        us = soonest(self._robots.next_us, self.game.deadline)
        return None if us is None else self.origin + us

    def is_unseen(self, drawn_moment: int | None) -> bool:
        """Whether the clock is running on something that has happened since the last frame."""
        return self.game.mid_round and self.game.moment != drawn_moment

    def fall_due(self) -> None:
        assert self.due is not None
        due = self.due - self.origin
        for line in self._robots.tap() if due == self._robots.next_us else (Line(due + 1),):
            self._take(line)

    def _take(self, happened: Line) -> None:
        self._us = max(self._us, happened.us)  # a late input is judged at the game's present time
        for line in self.game.interpret(replace(happened, us=self._us), self._rng):
            events = self.game.apply(line)
            if isinstance(line, Seating):
                self.robots = line.robots_after(self.robots)
            if self._witness:
                self._witness(self, line, events)
        if self.game.mid_round and self.origin + self._us <= self._blind_until and not isinstance(happened, Void):
            self._take(Void(self._us))
        self._robots.think(self.robots, self._us)
        if isinstance(happened, Shown):
            self._robots.see(self._us)
