"""Everybody who sits down is a player, with a number of their own. A name is a label on that."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from msgspec import Struct

from pi_table.games.inputs import PersonId, Seat
from pi_table.table.people.roster import Person, Portrait
from pi_table.table.stored import Count, Stored, Written


class Player(Struct, frozen=True, omit_defaults=True):
    """A guest, a robot, or somebody with a name, for one evening."""

    id: PersonId
    seat: Seat  # theirs now, or the last that they had
    robot: bool = False
    person: PersonId | None = None  # their name, by its number in the roster
    records: tuple[Count, ...] = ()  # of the games that they have been in
    picture: Portrait | None = None  # as a guest; a name brings its own. No record has it

    @property
    def who(self) -> PersonId:
        """Whose their wins and their help are."""
        return self.person or self.id


class Guests(Stored, frozen=True):
    """Tonight's players who have been in a game or been given help."""

    file: ClassVar[str] = "guests"
    written: ClassVar[Written] = Written.BEFORE_RECORDS

    format: Literal[1] = 1
    players: dict[PersonId, Player] = {}
    seats: dict[Seat, PersonId] = {}  # who sits in each, or is expected back in it after a restart
    renamed: dict[PersonId, PersonId | None] = {}  # of any evening: names given after a record was begun


class Somebody(Struct, frozen=True):
    """A player as they are shown. A guest or a robot is called by their seat's colour."""

    seat: int
    player: PersonId | None = None  # their number in the roster
    name: str | None = None
    picture: Portrait | None = None  # a robot has none, nor has a guest of an earlier evening
    robot: bool = False


class Names(Struct, frozen=True):
    """Says who a player in a record is today."""

    people: Mapping[PersonId, Person] = {}
    renamed: Mapping[PersonId, PersonId | None] = {}
    pictures: Mapping[PersonId, Portrait] = {}  # of tonight's guests

    def person(self, player: Player) -> PersonId | None:
        """Whoever has been deleted is a guest."""
        person = self.renamed.get(player.id, player.person)
        return person if person in self.people else None

    def somebody(self, player: Player) -> Somebody:
        if number := self.person(player):
            return Somebody(player.seat, number, self.people[number].name, self.people[number].picture)
        return Somebody(player.seat, picture=self.pictures.get(player.id), robot=player.robot)

    def by_seat(self, players: Iterable[Player]) -> dict[int, str]:
        return {player.seat: self.people[person].name for player in players if (person := self.person(player))}
