"""A game being played: its clock, its robots, and the way of every input into its record."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from pi_table.games.abilities import SeatsNewcomers, TimesRounds, UndoesRounds
from pi_table.games.inputs import Line, Pause, Seating, Shown, Void, soonest
from pi_table.games.protocol import Event, Game
from pi_table.games.robots import Robots
from pi_table.table.players import Player, Players

OnLine = Callable[[Line, list[Event]], None]


class Session:
    """Runs one game. Its methods take the table's time; the game's own stands still between `pause` and `run`."""

    def __init__(
        self, name: str, game: Game, players: Players, rng: Random, on_line: OnLine | None = None, us: int = 0
    ) -> None:
        self.name = name
        self.game = game
        self.players = players
        self.origin = 0  # the table's time at the game's 0
        self._us = us
        self._rng = rng
        self._on_line = on_line
        self._robots = Robots(game, rng)
        self._lost_until = self._runs_from = -1
        self._undrawn = False  # something has happened in this round that no frame has shown yet

    @property
    def mid_round(self) -> bool:
        return isinstance(self.game, TimesRounds) and self.game.mid_round

    @property
    def voidable(self) -> bool:
        return isinstance(self.game, UndoesRounds) and self.game.voidable

    @property
    def open_seats(self) -> tuple[int, ...]:
        return self.game.open_seats if isinstance(self.game, SeatsNewcomers) else ()

    @property
    def paused_at(self) -> int:
        """The stamp for what the menu decides."""
        return self.origin + self._us

    @property
    def menu_at(self) -> int | None:
        return None if self.game.menu_at is None else self.origin + self.game.menu_at

    @property
    def deadline(self) -> int | None:
        """The game's own, or a robot's next press."""
        us = soonest(self._robots.next_us, self.game.deadline)
        return None if us is None else self.origin + us

    def run(self, now: int) -> None:
        """Starts the game's clock from its last line."""
        self.origin, self._runs_from = now - self._us, now
        self.feed(Line(now))

    def pause(self, now: int) -> None:
        self.feed(Pause(now))

    def inputs_lost(self, now: int, until: int) -> None:
        """Presses may have gone unseen until then, so no round may run."""
        self._lost_until = max(self._lost_until, until)
        self.pause(now)

    def feed(self, happened: Line) -> None:
        if happened.us >= self._runs_from:  # or it came while the game's clock stood still
            self._take(replace(happened, us=happened.us - self.origin))

    def change_player(self, seat: int, player: Player) -> None:
        """While paused. An empty seat stays empty if the game has no more room."""
        if seat in self.game.seats + self.open_seats:
            self.feed(Seating(self.paused_at, seat, player.robot))

    def drawn(self) -> None:
        self._undrawn = False

    def time_out(self, present: int) -> None:
        assert self.deadline is not None
        us = self.deadline - self.origin
        if self._undrawn and self.mid_round:  # the process stalled: the clock starts when the card can be seen
            self.run(present)
        elif us == self._robots.next_us:
            for press in self._robots.tap():
                self._take(press)
        else:
            self._take(Line(us + 1))

    def _take(self, happened: Line) -> None:
        self._us = max(self._us, happened.us)  # a late input is judged at the game's present time
        for line in self.game.interpret(replace(happened, us=self._us), self._rng):
            events = self.game.apply(line)
            self._undrawn |= bool(events) and self.mid_round
            if isinstance(line, Seating):
                self.players.sit(line.seat, Player(line.robot))
            if self._on_line:
                self._on_line(line, events)
        if self.origin + self._us <= self._lost_until and self.mid_round and not isinstance(happened, Void):
            self._take(Void(self._us))
        self._robots.think(self.players.robots, self._us)
        if isinstance(happened, Shown):
            self._robots.see(self._us)
