"""The people whom the table knows by name."""

from collections.abc import Iterable
from itertools import count, cycle, islice
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.table.stored import Stored, Written

Portrait = Literal["fox", "owl", "frog", "bear", "fish", "bee", "rabbit", "penguin", "rocket", "flower", "sun", "ball"]
PORTRAITS: tuple[Portrait, ...] = get_args(Portrait)
LONGEST_NAME = 30
MOST_PEOPLE = 50


class Person(Struct, frozen=True):
    """Somebody with a name. All else that is theirs is kept under their number."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    picture: Portrait


class Roster(Stored, frozen=True):
    """By numbers that are drawn at random, so that nobody inherits from one who was deleted."""

    file: ClassVar[str] = "players"
    written: ClassVar[Written] = Written.BEFORE_RECORDS

    format: Literal[1] = 1
    people: dict[PersonId, Person] = {}
    deleted: tuple[PersonId, ...] = ()  # the latest, so that a power cut can't leave anything of theirs behind

    def with_person(self, number: PersonId, person: Person) -> "Roster":
        return replace(self, people=self.people | {number: person})

    def with_stand_ins(self, known: Iterable[PersonId]) -> "Roster":
        """Whoever is known from their games, but has lost their name, goes by a number until they have it again."""
        taken = {person.name for person in self.people.values()}
        names = (name for number in count(1) if (name := f"#{number}") not in taken)
        lost = dict.fromkeys(who for who in known if who not in self.people and who not in self.deleted)
        people = self.people | {who: Person(name, picture) for who, name, picture in zip(lost, names, cycle(PORTRAITS))}
        return replace(self, people=dict(islice(people.items(), MOST_PEOPLE)))

    def without(self, number: PersonId) -> "Roster":
        people = {other: person for other, person in self.people.items() if other != number}
        return Roster(people=people, deleted=(*self.deleted, number)[-MOST_PEOPLE:])
