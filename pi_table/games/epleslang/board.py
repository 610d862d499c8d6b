"""Where everything is: the pieces, the apples and the cards."""

from copy import copy

from msgspec import Struct

from pi_table.games.epleslang.garden import Card, Garden

BASKET = 12
TROUSERS = 3


class PlayerState(Struct):
    """Where a player's piece stands, and what they have."""

    at: str
    carried: int = 0
    safe: int = 0
    bone: bool = False
    torn: int = 0

    @property
    def out(self) -> bool:
        return self.torn >= TROUSERS


class Board(Struct):
    """All that changes during a game."""

    players: dict[int, PlayerState]
    turn: int
    tree: int
    deck: list[Card]  # in no order: drawing any one at random is the same as having shuffled
    discards: list[Card] = []
    dog: str | None = None  # its field, during a chase

    @staticmethod
    def set_out(garden: Garden, seats: tuple[int, ...], first: int) -> "Board":
        players = {seat: PlayerState(garden.start) for seat in sorted(seats)}
        return Board(players, first, garden.apples, garden.chance.cards())

    def snapshot(self) -> "Board":
        players = {seat: copy(player) for seat, player in self.players.items()}
        return Board(players, self.turn, self.tree, self.deck.copy(), self.discards.copy(), self.dog)
