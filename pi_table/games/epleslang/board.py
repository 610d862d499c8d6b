"""Where everything is: the pieces, the apples and the cards."""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.epleslang.garden import Card, Garden
from pi_table.games.inputs import next_seat

BASKET = 12
TROUSERS = 3


class PlayerState(Struct):
    """Where a player's piece stands, and what they have."""

    at: str
    carried: int = 0
    safe: int = 0
    bone: bool = False
    torn: int = 0
    extra: int = 0  # apples at every pick, as a handicap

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
    given: int = 0  # apples that newcomers began with, which never hung on the tree
    taken_home: int = 0  # the safe apples of those who have left

    @staticmethod
    def set_out(garden: Garden, seats: tuple[int, ...], first: int) -> "Board":
        players = {seat: PlayerState(garden.start) for seat in sorted(seats)}
        return Board(players, first, garden.apples, garden.chance.cards())

    @property
    def still_in(self) -> dict[int, PlayerState]:
        return {seat: player for seat, player in self.players.items() if not player.out}

    @property
    def right_hand(self) -> int:
        """The seat that plays the dog and the neighbour in this turn."""
        return next_seat(tuple(self.players), self.turn, -1)

    @property
    def cards_left(self) -> list[Card]:
        """Those that the next one will be drawn from."""
        return self.deck or self.discards

    @property
    def is_going_out(self) -> bool:
        """Whether the player whose turn it is has more reason to make for the pavement than for the tree."""
        return bool(self.players[self.turn].carried or self.dog or not self.tree)

    def sit(self, seat: int, player: PlayerState) -> None:
        self.players = dict(sorted((self.players | {seat: player}).items()))

    def snapshot(self) -> "Board":
        players = {seat: copy(player) for seat, player in self.players.items()}
        return replace(self, players=players, deck=self.deck.copy(), discards=self.discards.copy())
