"""The smallest whole game: slap to roll the die, and be first to 40. The table rolls for whoever dawdles."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_table.games.abilities import PlaysRobots, Tap
from pi_table.games.inputs import SECOND, Button, Line, Pause, Press, Seat, next_seat
from pi_table.games.protocol import Attempt, Box, Event, Header, Setup, Win

GOAL = 40
PATIENCE_US = 5 * SECOND


class Opening(Struct, frozen=True):
    """A record's header."""

    seats: Annotated[tuple[Seat, ...], Meta(min_length=2)]
    first: Seat


class Rolled(Line, frozen=True):
    """How the die fell."""

    die: Annotated[int, Meta(ge=1, le=3)]


class Start(Event, frozen=True, tag="start"):
    """A simulated game begins."""


class Scored(Event, frozen=True, tag="scored"):
    """A seat's points have grown."""

    seat: int
    points: int


class Toy(PlaysRobots):
    """A game under way."""

    def __init__(self, opening: Opening) -> None:
        self.seats = opening.seats
        self.turn = opening.first
        self.points = dict.fromkeys(self.seats, 0)
        self.winners: tuple[int, ...] = ()
        self.deadline = PATIENCE_US
        self.menu_at: int | None = None

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        yield happened
        slapped = happened == Press(happened.us, Button.of(self.turn), down=True)
        if (slapped or happened.us > self.deadline) and not self.winners:
            yield Rolled(happened.us, rng.randint(1, 3))

    def apply(self, line: Line) -> list[Event]:
        match line:
            case Press(us, Button.CENTRE, down=True):
                self.menu_at = us + SECOND
            case Press(button=Button.CENTRE) | Pause():
                self.menu_at = None
            case Rolled(us, die):
                return self._score(us, die)
        return []

    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        return [Tap(now + SECOND, Button.of(seat))] if seat == self.turn else []

    def _score(self, us: int, die: int) -> list[Event]:
        seat = self.turn
        self.points[seat] += die
        self.turn, self.deadline = next_seat(self.seats, seat), us + PATIENCE_US
        self.moment += 1
        if self.points[seat] < GOAL:
            return [Scored(us, seat, self.points[seat])]
        self.winners = (seat,)
        return [Win(us, self.winners)]


class ToyBox(Box[Toy]):
    """It has no config, settings or lessons."""

    lines = {"die": Rolled}

    def deal(self, setup: Setup, rng: Random) -> Header:
        return {"seats": setup.seats, "first": setup.first}

    @staticmethod
    def open(header: Header) -> Toy:
        return Toy(msgspec.convert(header, Opening))

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        game = Toy(Opening(seats, seats[0]))
        events: list[Event] = [Start(0)]
        while not game.winners:
            events += game.apply(Rolled(events[-1].us + SECOND, rng.randint(1, 3)))
        return events

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        return {"most rolls": str(max(len(events) - 1 for events in games))}

    @staticmethod
    def attempts(event: Event) -> list[Attempt]:
        return [Attempt("quickest_win", event.us, event.seats, lower_is_better=True)] if isinstance(event, Win) else []


BOX = ToyBox
