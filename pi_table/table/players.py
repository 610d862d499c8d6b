"""Who sits where."""

from collections.abc import Container, Iterator, Mapping
from itertools import count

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
        self.voices: dict[int, int] = {}  # a number for each person who has taught the table their calls
        self._new_voices = count(1)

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

    @property
    def unheard(self) -> frozenset[int]:
        """The people who haven't taught the table their calls."""
        return self.people.difference(self.voices)

    def sit(self, seat: int, player: Player) -> None:
        if self.get(seat) != player:
            self.voices.pop(seat, None)
        self._by_seat[seat] = player

    def give_voice(self, seat: int) -> None:
        self.voices.setdefault(seat, next(self._new_voices))

    def sit_or_leave(self, seat: int, player: Player) -> None:
        if self.get(seat) == player:
            self.move(seat, None)
        else:
            self.sit(seat, player)

    def sit_opposite(self, seat: int, player: Player) -> None:
        """Among five seats, the next but one is as near to opposite as there is."""
        self.sit(seat_after(seat, 2), player)

    def move(self, seat: int, to: int | None) -> None:
        player, voice = self._by_seat.pop(seat, PERSON), self.voices.pop(seat, None)
        if to:
            self.sit(to, player)
        if to and voice:
            self.voices[to] = voice

    def keep_only(self, seats: Container[int]) -> None:
        for seat in [seat for seat in self if seat not in seats]:
            self.move(seat, None)

    def clear(self) -> None:
        self.keep_only(())
