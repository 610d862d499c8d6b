"""Who sits where."""

from collections.abc import Container, Iterator, Mapping

from msgspec import Struct

from pi_table.games.inputs import seat_after


class Player(Struct, frozen=True):
    """A person or a robot."""

    robot: bool = False


PERSON, ROBOT = Player(), Player(robot=True)


class Players(Mapping[int, Player]):
    """The player in each taken seat. The lobby, the running game and the views all read this one."""

    def __init__(self) -> None:
        self._by_seat: dict[int, Player] = {}

    def __getitem__(self, seat: int) -> Player:
        return self._by_seat[seat]

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(self._by_seat))

    def __len__(self) -> int:
        return len(self._by_seat)

    @property
    def robots(self) -> frozenset[int]:
        return frozenset(seat for seat, player in self._by_seat.items() if player.robot)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(self._by_seat) - self.robots

    def sit(self, seat: int, player: Player) -> None:
        self._by_seat[seat] = player

    def sit_or_leave(self, seat: int, player: Player) -> None:
        if self.get(seat) == player:
            del self._by_seat[seat]
        else:
            self.sit(seat, player)

    def sit_opposite(self, seat: int, player: Player) -> None:
        """Among five seats, the next but one is as near to opposite as there is."""
        self.sit(seat_after(seat, 2), player)

    def move(self, seat: int, to: int | None) -> None:
        player = self._by_seat.pop(seat, PERSON)
        if to:
            self.sit(to, player)

    def keep_only(self, seats: Container[int]) -> None:
        self._by_seat = {seat: player for seat, player in self._by_seat.items() if seat in seats}

    def clear(self) -> None:
        self._by_seat.clear()
