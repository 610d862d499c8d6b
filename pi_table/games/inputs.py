"""What happens to a game. Each of these is also a line of its record, with `us` counted from the game's start."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

SEATS = (1, 2, 3, 4, 5)
MS = 1000
SECOND = 1_000_000

Seat = Annotated[int, Meta(ge=1, le=5)]


class Button(StrEnum):
    CENTRE = "centre"
    SEAT1 = "seat1"
    SEAT2 = "seat2"
    SEAT3 = "seat3"
    SEAT4 = "seat4"
    SEAT5 = "seat5"

    @staticmethod
    def of(seat: int) -> "Button":
        return _BUTTON_OF[seat]

    @property
    def seat(self) -> int | None:
        """The centre has none."""
        return _SEAT_OF.get(self)


_BUTTON_OF = {seat: Button(f"seat{seat}") for seat in SEATS}
_SEAT_OF = {button: seat for seat, button in _BUTTON_OF.items()}


class Line(Struct, frozen=True):
    """A line of a record. By itself it only lets time pass."""

    us: Annotated[int, Meta(ge=0, le=2**62)]


class Press(Line, frozen=True):
    button: Button
    down: bool


class Shown(Line, frozen=True):
    """The display has shown the game's nth reveal."""

    shown: int


class Void(Line, frozen=True):
    void: bool = True


class Pause(Line, frozen=True):
    """The buttons were taken away, by the menu or a power cut: every press under way is cancelled."""

    pause: bool = True


class Seating(Line, frozen=True):
    """A seat changes hands, or an empty one is taken."""

    seat: Seat
    robot: bool = field(name="bot")

    def robots_after(self, robots: frozenset[int]) -> frozenset[int]:
        return robots | {self.seat} if self.robot else robots - {self.seat}


class Quit(Line, frozen=True):
    quit: bool = True


def next_seat(seats: tuple[int, ...], seat: int, direction: int = 1) -> int:
    """The nearest of `seats` clockwise from `seat`, or counter-clockwise for a direction of -1."""
    return min(seats, key=lambda other: ((other - seat) * direction - 1) % len(SEATS))


def soonest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)
