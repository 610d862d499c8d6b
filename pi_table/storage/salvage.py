"""The names in a copy of players.json that can't be read as a whole."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path

import msgspec

from pi_table.games.inputs import PersonId
from pi_table.storage import files, restoring
from pi_table.table.people.roster import MOST_PEOPLE, PORTRAITS, Person, Roster

_ENTRY = re.compile(rb'"\d{4,16}"\s*:\s*\{(?:"(?:[^"\\\n]|\\.){0,400}+"|[^"{}]){0,400}+\}')


def whole_entries(path: Path) -> dict[PersonId, Person]:
    people: dict[PersonId, Person] = {}
    with suppress(OSError), path.open("rb") as file:
        for entry in _ENTRY.findall(file.read(files.LARGEST_TEXT)):
            with suppress(ValueError):
                people |= msgspec.json.decode(b"{%b}" % entry, type=dict[PersonId, Person])
    return people


def rebuilt(damaged: Path, known: Iterable[PersonId]) -> Roster:
    """Whoever is `known` from their games, but has lost their name, goes by a number until they are given it again."""
    people = whole_entries(damaged)
    taken = {person.name for person in people.values()}
    stand_ins = (name for number in count(1) if (name := f"#{number}") not in taken)
    lost = zip(dict.fromkeys(who for who in known if who not in people), stand_ins, cycle(PORTRAITS))
    people |= {who: Person(name, picture) for who, name, picture in lost}
    return Roster(people=dict([*people.items()][:MOST_PEOPLE]))


def strike_out(folder: Path, name: str) -> None:
    """What can't be read of a copy goes too, since a part of the name may be in it."""
    own = f"{Roster.file}.json"
    for path in [*folder.glob(f"{own}.damaged-*"), *folder.glob(f"{restoring.REPLACED}-*/{own}")]:
        if path.is_file():
            others = {who: each for who, each in whole_entries(path).items() if each.name.casefold() != name.casefold()}
            files.write_whole(path, files.as_json(Roster(people=others)))
