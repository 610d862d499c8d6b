"""The help that each player gets. A game is only told of it."""

from bisect import bisect_left
from collections.abc import Container, Mapping
from typing import ClassVar, Literal

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import HELP_LEVELS, Boxes, Setting, Value
from pi_table.table.people.people import People
from pi_table.table.stored import Stored

Handicap = dict[str, Value]  # a game's settings that are `per_seat`, by their keys


class HelpGiven(Stored, frozen=True):
    """A person's lasts, and a guest's ends with the evening."""

    file: ClassVar[str] = "help"
    before_records: ClassVar[bool] = True

    format: Literal[1] = 1
    handicaps: dict[PersonId, dict[str, Handicap]] = {}  # by who, and then by game

    def without(self, gone: Container[PersonId]) -> "HelpGiven":
        return HelpGiven(handicaps={who: each for who, each in self.handicaps.items() if who not in gone})


class Help:
    """The one owner of handicaps. A guest who is named keeps theirs, and it is the person's when the evening ends."""

    def __init__(self, given: HelpGiven, people: People, boxes: Boxes) -> None:
        self.given = given
        self._people = people
        self._parts: dict[str, list[Setting]] = {
            game: [setting for setting in box.settings if setting.per_seat] for game, box in boxes.items()
        }

    def is_offered(self, game: str) -> bool:
        return bool(self._parts.get(game))

    def handicap(self, game: str, who: PersonId) -> Handicap:
        return self.tidied(game, self._all_of(who).get(game, {}))

    def tidied(self, game: str, handicap: Mapping[str, Value]) -> Handicap:
        """With every part, and for a value that there can't be, no help."""
        return {part.key: part.value_for(handicap.get(part.key)) for part in self._parts[game]}

    def level(self, game: str, who: PersonId) -> int:
        """The lowest that gives all that they have. A handicap that was stored part by part may lie between two."""
        handicap = self.handicap(game, who)
        levels = (bisect_left([*map(int, part.values)], int(handicap[part.key])) for part in self._parts[game])
        return min(max(levels, default=0), HELP_LEVELS - 1)

    def give(self, game: str, who: PersonId, level: int) -> None:
        """While a name may be a slip, the help goes to its bearer, so that it stays with them."""
        bearers = [player.id for player in self._people.named(who)]
        for id in bearers:
            self._set(game, id, None)
        owner = next((id for id in bearers if id in self._people.just_named and id in self._people.guests.players), who)
        is_guests_none = not level and who not in self._people.roster.people
        self._set(game, owner, None if is_guests_none else {part.key: part.values[level] for part in self._parts[game]})

    def step(self, game: str, seat: int) -> None:
        """To the next level, and from the highest to none."""
        who = self._people.keep(seat).who
        self.give(game, who, (self.level(game, who) + 1) % HELP_LEVELS)

    def adopt(self, game: str, who: PersonId, recorded: Mapping[str, Value]) -> None:
        """For a game that is resumed: its record holds where nothing else is known."""
        if game not in self._all_of(who) and any(recorded.values()):
            self._set(game, who, self.tidied(game, recorded))

    def forget(self, person: PersonId) -> None:
        self.given = self.given.without({person, *(player.id for player in self._people.named(person))})

    def end_evening(self, staying: Container[PersonId]) -> None:
        known = {person: each for person in self._people.roster.people if (each := self._all_of(person))}
        gone = {id for id in self._people.tonight if id not in staying}
        self.given = HelpGiven(handicaps=self.given.without(gone).handicaps | known)

    def _all_of(self, who: PersonId) -> dict[str, Handicap]:
        ids = (who, *(player.id for player in self._people.named(who)))
        return {game: handicap for id in ids for game, handicap in self.given.handicaps.get(id, {}).items()}

    def _set(self, game: str, who: PersonId, handicap: Handicap | None) -> None:
        games = self.given.handicaps.get(who, {}) | {game: handicap}
        theirs = {name: each for name, each in games.items() if each}
        self.given = HelpGiven(handicaps=self.given.without({who}).handicaps | ({who: theirs} if theirs else {}))
