"""Who sits where."""

from collections.abc import Container, Iterator, Mapping
from itertools import count

from msgspec import Struct

from pi_table.games.inputs import seat_after
from pi_table.table.people.roster import Portrait


class Player(Struct, frozen=True):
    """A person or a robot."""

    robot: bool = False
    person: int | None = None  # their number in the roster. A guest has none


class Somebody(Struct, frozen=True):
    """A person with a name, a guest or a robot, as they are shown. The last two go by their seat's colour."""

    seat: int  # theirs now, or the last that they had
    player: int | None = None
    name: str | None = None
    picture: Portrait | None = None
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

    @property
    def named(self) -> dict[int, int]:
        """The number of the person in each seat, but for guests."""
        return {seat: player.person for seat, player in self._by_seat.items() if player.person}

    def who(self, seat: int) -> int:
        """What this player's handicaps and wins are kept under: their number, or for a guest or a robot the seat."""
        return self.named.get(seat, seat)

    def seat_of(self, who: int) -> int | None:
        return next((seat for seat in self if self.who(seat) == who), None)

    def sit(self, seat: int, player: Player) -> None:
        """Somebody who had another seat leaves a guest in it. A guest who gets a name keeps their voice."""
        if player.person and (left := self.seat_of(player.person)) and left != seat:
            self.sit(left, PERSON)
        if player.robot or self.get(seat) not in (player, PERSON):
            self.voices.pop(seat, None)
        self._by_seat[seat] = player

    def give_voice(self, seat: int) -> None:
        self.voices.setdefault(seat, next(self._new_voices))

    def sit_or_leave(self, seat: int, player: Player) -> None:
        if seat in self and self[seat].robot == player.robot:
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
