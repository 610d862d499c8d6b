"""What a record holds: the garden, then chance as it fell and choices as they were made. Never a press."""

from typing import Annotated

from msgspec import Meta, Struct, field

from pi_table.games.epleslang.garden import Card, Garden
from pi_table.games.inputs import Line, Seat
from pi_table.games.protocol import Strength


class Opening(Struct, frozen=True):
    """The header."""

    seats: Annotated[tuple[Seat, ...], Meta(min_length=2)]
    first: Seat
    garden: Garden
    robots: frozenset[Seat] = field(default=frozenset(), name="bots")
    teach: bool = False
    known: frozenset[str] = frozenset()  # lessons that are left out all the same
    strength: Strength = field(default="medium", name="bot_strength")
    extra_apples: dict[Seat, Annotated[int, Meta(ge=0, le=3)]] = {}

    def __post_init__(self) -> None:
        if len(set(self.seats)) < len(self.seats):
            raise ValueError("a seat is listed twice in seats")
        if not {self.first, *self.robots, *self.extra_apples} <= set(self.seats):
            raise ValueError("first, bots and extra_apples must be among the seats")


class Rolled(Line, frozen=True):
    """How the die fell."""

    die: Annotated[int, Meta(ge=1, le=3)]


class Drawn(Line, frozen=True):
    """Which chance card came up."""

    card: Card


class Chosen(Line, frozen=True):
    """What a player chose."""

    choice: str  # a field, or pick, leave, bone or run


class Taught(Line, frozen=True):
    """A lesson was read, so a resumed game doesn't give it again."""

    taught: str
