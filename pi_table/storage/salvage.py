"""The names in a copy of players.json that can't be read as a whole."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from pi_table.games.inputs import PersonId
from pi_table.storage import files, restoring
from pi_table.table.people.roster import Person, Roster

_ENTRY = re.compile(rb'"\d{4,16}"\s*:\s*\{(?:"(?:[^"\\\n]|\\.){0,400}+"|[^"{}]){0,400}+\}')


def whole_entries(path: Path) -> dict[PersonId, Person]:
    people: dict[PersonId, Person] = {}
    with suppress(OSError), path.open("rb") as file:
        for entry in _ENTRY.findall(file.read(files.LARGEST_TEXT)):
            with suppress(ValueError):
                people |= msgspec.json.decode(b"{%b}" % entry, type=dict[PersonId, Person])
    return people


def strike_out(folder: Path, person: PersonId, name: str) -> None:
    """What can't be read of a copy goes too, since a part of the name may be in it."""
    own = f"{Roster.file}.json"
    for path in [*folder.glob(f"{own}.damaged-*"), *folder.glob(f"{restoring.REPLACED}-*/{own}")]:
        if path.is_file():
            found = whole_entries(path).items()
            others = {who: each for who, each in found if who != person and each.name.casefold() != name.casefold()}
            files.write_whole(path, files.as_json(Roster(people=others)))
