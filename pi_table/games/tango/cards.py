"""The cards, and what each one asks of the next player."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from pi_table.games.inputs import next_seat, seat_after
from pi_table.games.tango.options import Options

ANIMALS = ("dog", "cow", "donkey", "goat", "cat", "parrot")
TARANTULA = "tarantula"
COPIES = {"0": 6, "1": 5, "2": 5, "double": 3}
STANDARD_DECK = {f"{animal}-{kind}": copies for animal in ANIMALS for kind, copies in COPIES.items()}
STANDARD_DECK |= {"goat-0": 7, TARANTULA: 5}
LONGEST_CALL = 1024  # each double parrot doubles the call, and a record may hold any number of them

if TYPE_CHECKING:
    CardName = str
else:
    CardName = Literal[tuple(STANDARD_DECK)]  # so that files are checked against the names

Call = tuple[str, ...]  # an animal for each time that its call is owed


class Card(Struct, frozen=True):
    """One kind of card. Each spider on it asks for the animal's call once."""

    name: str
    animal: str
    spiders: int = 0
    double: bool = False

    @staticmethod
    def named(name: str) -> "Card":
        animal, _, kind = name.partition("-")
        return Card(name, animal, int(kind) if kind.isdigit() else 0, kind == "double")


CARDS = {name: Card.named(name) for name in STANDARD_DECK}


class Owed(Struct, frozen=True):
    """Who must lay next, where, and after what call."""

    seat: int
    side: int
    call: Call = ()
    steps: int = 0  # sides on from the last card
    direction: Literal[1, -1] = 1

    @staticmethod
    def lead(seat: int) -> "Owed":
        return Owed(seat, side=seat)


class Laid(Struct, frozen=True):
    """A card on the table."""

    card: Card
    owed: Owed  # by the player who laid it

    @property
    def seat(self) -> int:
        return self.owed.seat


def owed_after(top: Laid, seats: tuple[int, ...], options: Options) -> Owed:
    card, before = top.card, top.owed
    rule = card.animal if card.animal in options.expert else None
    direction = before.direction
    if rule == "dog":
        direction = -1 if direction == 1 else 1

    seat = next_seat(seats, top.seat, direction if options.dog_reverses_turns else 1)
    steps = 2 if card.double else 1
    call = (card.animal,) * card.spiders
    match rule:
        case "donkey":
            steps = 0
        case "cow":
            seat, steps = top.seat, 1
        case "parrot" if not card.spiders:
            call = (before.call * (2 if card.double else 1))[:LONGEST_CALL]
    return Owed(seat, seat_after(before.side, steps * direction), call, steps, direction)
