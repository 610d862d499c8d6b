"""The help that each player gets. A game is only told of it."""

from bisect import bisect_left
from collections.abc import Container, Mapping
from typing import ClassVar, Literal

from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import FITTED, HELP_LEVELS, Boxes, Pace, Setting, Value
from pi_table.table.people.people import People
from pi_table.table.people.players import Player
from pi_table.table.stored import Stored, Written

Handicap = dict[str, Value]  # a game's settings that are `per_seat`, by their keys
FITTING: Handicap = {"fitted": True}


class HelpGiven(Stored, frozen=True):
    """A person's lasts, and a guest's ends with the evening."""

    file: ClassVar[str] = "help"
    written: ClassVar[Written] = Written.BEFORE_RECORDS

    format: Literal[1] = 1
    handicaps: dict[PersonId, dict[str, Handicap]] = {}  # by who, and then by game
    paces: dict[PersonId, dict[str, Pace]] = {}  # of those with names

    def without(self, gone: Container[PersonId]) -> "HelpGiven":
        """Their paces stay."""
        return replace(self, handicaps={who: each for who, each in self.handicaps.items() if who not in gone})


class Help:
    """The one owner of handicaps. A guest who is named keeps theirs, and it is the person's when the evening ends."""

    def __init__(self, given: HelpGiven, people: People, boxes: Boxes) -> None:
        self.given = given
        self._people = people
        self._parts: dict[str, list[Setting]] = {
            game: [setting for setting in box.settings if setting.per_seat] for game, box in boxes.items()
        }
        self._fitting = {game for game, box in boxes.items() if box.fits_help}
        self._paces: dict[tuple[PersonId, str, PersonId | None], Pace] = {}  # tonight's, by player, game and name

    def is_offered(self, game: str) -> bool:
        return bool(self._parts.get(game))

    def levels(self, game: str) -> tuple[int, ...]:
        """In the order in which they are offered."""
        none, *fixed = range(HELP_LEVELS)
        if not self.is_offered(game):
            return ()
        return (none, FITTED, *fixed) if game in self._fitting else (none, *fixed)

    def pace(self, game: str, player: Player) -> Pace:
        """For the game to add to. It goes on from what is stored under their name, and what they did as a guest."""
        if (key := (player.id, game, player.person)) not in self._paces:
            stored = self.given.paces.get(player.who, {}).get(game, Pace())
            self._paces[key] = stored.followed_by(self._paces.get((player.id, game, None), Pace()))
        return self._paces[key]

    def store_paces(self) -> None:
        paces, tonight = dict(self.given.paces), self._people.tonight
        for id, game, _ in [*self._paces]:
            if id in tonight and (person := tonight[id].person) and (pace := self.pace(game, tonight[id])).turns_ms:
                paces[person] = paces.get(person, {}) | {game: replace(pace)}
        self.given = replace(self.given, paces=paces)

    def handicap(self, game: str, who: PersonId) -> Handicap:
        return self.tidied(game, self._all_of(who).get(game, {}))

    def tidied(self, game: str, handicap: Mapping[str, Value]) -> Handicap:
        """With every part, and for a value that there can't be, no help."""
        if handicap.get("fitted") and game in self._fitting:
            return FITTING
        return {part.key: part.value_for(handicap.get(part.key)) for part in self._parts[game]}

    def level(self, game: str, who: PersonId) -> int:
        """The lowest that gives all that they have. A handicap that was stored part by part may lie between two."""
        if (handicap := self.handicap(game, who)) == FITTING:
            return FITTED
        levels = (bisect_left([*map(int, part.values)], int(handicap[part.key])) for part in self._parts[game])
        return min(max(levels, default=0), HELP_LEVELS - 1)

    def give(self, game: str, who: PersonId, level: int, is_dealt: bool = False) -> None:
        """While a name may be a slip, the help goes to its bearer, so that it stays with them.

        A guest's "none" is kept only once the game `is_dealt`, where it must outweigh the record after a power cut.
        """
        bearers = [player.id for player in self._people.named(who)]
        for id in bearers:
            self._set(game, id, None)
        owner = next((id for id in bearers if id in self._people.just_named and id in self._people.guests.players), who)
        is_guests_none = not level and not is_dealt and who not in self._people.roster.people
        handicap = FITTING if level == FITTED else {part.key: part.values[level] for part in self._parts[game]}
        self._set(game, owner, None if is_guests_none else handicap)

    def step(self, game: str, seat: int) -> None:
        """To the next level, and from the last to none."""
        who, levels = self._people.keep(seat).who, self.levels(game)
        self.give(game, who, levels[(levels.index(self.level(game, who)) + 1) % len(levels)])

    def adopt(self, game: str, who: PersonId, recorded: Mapping[str, Value]) -> None:
        """For a game that is resumed: its record holds where nothing else is known."""
        if game not in self._all_of(who) and any(recorded.values()):
            self._set(game, who, self.tidied(game, recorded))

    def forget(self, person: PersonId) -> None:
        given = self.given.without({person, *(player.id for player in self._people.named(person))})
        self.given = replace(given, paces={who: each for who, each in given.paces.items() if who != person})

    def end_evening(self, staying: Container[PersonId]) -> None:
        known = {person: each for person in self._people.roster.people if (each := self._all_of(person))}
        gone = {id for id in self._people.tonight if id not in staying}
        self.store_paces()
        self._paces = {key: pace for key, pace in self._paces.items() if key[0] in staying}
        self.given = replace(self.given, handicaps=self.given.without(gone).handicaps | known)

    def _all_of(self, who: PersonId) -> dict[str, Handicap]:
        ids = (who, *(player.id for player in self._people.named(who)))
        return {game: handicap for id in ids for game, handicap in self.given.handicaps.get(id, {}).items()}

    def _set(self, game: str, who: PersonId, handicap: Handicap | None) -> None:
        games = self.given.handicaps.get(who, {}) | {game: handicap}
        theirs = {name: each for name, each in games.items() if each}
        self.given = replace(
            self.given, handicaps=self.given.without({who}).handicaps | ({who: theirs} if theirs else {})
        )
