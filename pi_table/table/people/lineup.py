"""Who has each seat of one game, by its record alone. So it is the same live, in a recount and in History."""

from collections.abc import Collection, Iterable
from typing import cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import DRAWN_IDS, Line, PersonId, Seat, Seating
from pi_table.games.protocol import Event, Header, Vacated
from pi_table.table.people.players import Player

ID_PER_RECORD = 100_000


class Dealt(Struct, frozen=True):
    """What a header says of the players, by seat."""

    robots: frozenset[Seat] = msgspec.field(default=frozenset(), name="bots")
    people: dict[Seat, PersonId] = msgspec.field(default={}, name="players")
    ids: dict[Seat, PersonId] = {}


def made_up_id(record: int, seat: int, robot: bool = False, change: int = 0) -> PersonId:
    """For a player in a record that has no numbers for them. It is the same each time, and is never drawn."""
    within = (change * 20 + robot * 10 + seat) % ID_PER_RECORD
    return cast(PersonId, DRAWN_IDS.stop + record % 2**32 * ID_PER_RECORD + within)


class Lineup:
    """The players of the game with this record's number."""

    def __init__(self, record: int, header: Header, seats: Iterable[int]) -> None:
        self.record = record
        self.seated: dict[int, Player] = {}
        self.everybody: dict[PersonId, Player] = {}  # those who have left too
        dealt = msgspec.convert(header, Dealt, str_keys=True)
        for seat in seats:
            robot = seat in dealt.robots
            id = dealt.ids.get(seat) or made_up_id(record, seat, robot)
            self._seat(Player(id, seat, robot, dealt.people.get(seat)))

    def follow(self, line: Line, events: Iterable[Event], seats: Collection[int]) -> None:
        """`seats` are the game's, after the line."""
        if isinstance(line, Seating) and line.seat not in seats:
            self.seated.pop(line.seat, None)
        elif isinstance(line, Seating) and line.id:
            self._seat(Player(line.id, line.seat, line.robot, line.person or None))
        elif isinstance(line, Seating):
            self._follow_by_name(line.seat, line.robot, line.person or None)
        for event in events:
            if isinstance(event, Vacated):
                player = self.seated.pop(event.seat)
                if event.to:
                    self._seat(replace(player, seat=event.to))

    def _follow_by_name(self, seat: int, robot: bool, person: PersonId | None) -> None:
        """With no number, a name is taken to label the guest who is there. Whoever moves leaves a guest behind."""
        for left in [at for at, other in self.seated.items() if person and other.person == person and at != seat]:
            self._seat(self._newcomer(left))
        sitter = self.seated.get(seat)
        if not sitter or sitter.robot != robot or sitter.person not in (None, person):
            sitter = self._newcomer(seat, robot)
        self._seat(replace(sitter, person=person))

    def _newcomer(self, seat: int, robot: bool = False) -> Player:
        return Player(made_up_id(self.record, seat, robot, 0 if robot else len(self.everybody)), seat, robot)

    def _seat(self, player: Player) -> None:
        self.seated[player.seat] = self.everybody[player.id] = player
