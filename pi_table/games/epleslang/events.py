"""What the rules decide. `seat` is always the player whose turn it is, even when another rolls or chooses."""

from pi_table.games.epleslang.garden import Card, Garden
from pi_table.games.epleslang.ways import Route
from pi_table.games.protocol import Event, Win


class EpleslangStart(Event, frozen=True, tag="start"):
    """The game begins."""

    game: str
    seats: tuple[int, ...]
    first: int
    garden: Garden


class TurnEvent(Event, frozen=True):
    """Something that happened in the turn of `seat`."""

    seat: int


class Roll(TurnEvent, frozen=True, tag="roll"):
    """The die was rolled."""

    die: int
    by: int


class Move(TurnEvent, frozen=True, tag="move"):
    """The player's piece walked."""

    die: int
    to: str
    route: Route


class Pick(TurnEvent, frozen=True, tag="pick"):
    """Apples went from the tree into the basket."""

    die: int
    apples: int


class Safe(TurnEvent, frozen=True, tag="safe"):
    """Came out of the garden with apples, or with the dog behind."""

    apples: int
    chased: bool


class Chance(TurnEvent, frozen=True, tag="chance"):
    """A chance card was drawn."""

    card: Card


class Scolded(TurnEvent, frozen=True, tag="scolded"):
    """The neighbour went through the basket."""

    kept: int
    lost: int


class ThrownOut(TurnEvent, frozen=True, tag="thrown_out"):
    """The neighbour put the player on the pavement, where `by` chose."""

    die: int | None
    to: str
    by: int


class BonePlayed(TurnEvent, frozen=True, tag="bone_played"):
    """A bone kept the dog away."""


class Dog(TurnEvent, frozen=True, tag="dog"):
    """The dog ran, moved by `by`."""

    die: int
    to: str
    route: Route
    by: int


class Caught(TurnEvent, frozen=True, tag="caught"):
    """The dog tore the player's trousers, and the basket was lost."""

    torn: int
    lost: int


class EpleslangJoined(Event, frozen=True, tag="joined"):
    """A newcomer sat down, with this many safe apples."""

    seat: int
    apples: int


class EpleslangWin(Win, frozen=True, tag="win"):
    """The winners, with everybody's safe apples."""

    apples: dict[int, int]


def actor(event: TurnEvent) -> int:
    """The seat that rolled or chose."""
    return event.by if isinstance(event, Roll | Dog | ThrownOut) else event.seat
