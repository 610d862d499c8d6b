"""The people whom the table knows by name. They are stored as they stand here, in players.json."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId

Portrait = Literal["fox", "owl", "frog", "bear", "fish", "bee", "rabbit", "penguin", "rocket", "flower", "sun", "ball"]
PORTRAITS: tuple[Portrait, ...] = get_args(Portrait)
LONGEST_NAME = 30
MOST_PEOPLE = 50


class Person(Struct, frozen=True):
    """Somebody with a name. All else that is theirs is kept under their number, and so are their games."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    picture: Portrait


class Roster(Struct, frozen=True):
    """By numbers that are drawn at random, so that nobody inherits from one who was deleted."""

    format: Literal[1] = 1
    people: dict[PersonId, Person] = {}
    deleted: tuple[PersonId, ...] = ()  # the latest, whose games must not be counted again after a power cut

    def names(self, named: Mapping[int, int]) -> dict[int, str]:
        """By seat, for those numbers. Whoever has been deleted is a guest."""
        return {seat: self.people[person].name for seat, person in named.items() if person in self.people}

    def with_person(self, number: int, person: Person) -> "Roster":
        return replace(self, people=self.people | {number: person})

    def without(self, number: int) -> "Roster":
        people = {other: person for other, person in self.people.items() if other != number}
        return Roster(people=people, deleted=(*self.deleted, number)[-MOST_PEOPLE:])
