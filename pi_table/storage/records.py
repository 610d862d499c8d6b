"""Which records there are. An index has the newest, so that a start or History's first page lists no folder.

records/000042-2031-05-17-tango.jsonl   the number says which is latest, since a Pi's date can't be trusted
"""

import os
import re
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from pi_table import games
from pi_table.storage import files

FOLDER = "records"
INDEX = "newest-records.json"
INDEXED = 32
BACKDATED_NS = 10**10  # more than a tick of any file system's clock
# Only these are the table's own. Whatever else lies in the folder is left alone.
_NAME = re.compile(
    rf"(0\d{{5}}|\d{{6,18}}(?=-\d))-(\d+-\d\d-\d\d-)?({'|'.join(games.NAMES)})\.jsonl(\.damaged-\d+)?", re.ASCII
)


class Label(NamedTuple):
    """What a record's name says."""

    number: int
    date: str | None
    game: str
    is_set_aside: bool


class _Index(Struct, frozen=True):
    """It holds for as long as the folder bears this time."""

    format: Literal[1] = 1
    changed_at: int | None = None
    latest: int = 0
    names: tuple[str, ...] = ()


def label(name: str) -> Label | None:
    """None for a file that isn't the table's own."""
    found = _NAME.fullmatch(name)
    return Label(int(found[1]), found[2] and found[2][:-1], found[3], bool(found[4])) if found else None


def record_number(path: Path) -> int:
    return found.number if (found := label(path.name)) else 0


class Records:
    """Those in a state folder, as it is now."""

    def __init__(self, state: Path) -> None:
        self._state, self.folder = state, state / FOLDER
        index = files.peek(state / INDEX, _Index)
        is_true = (
            index.changed_at is not None and index.changed_at == self._changed_at() and all(map(label, index.names))
        )
        self._index = index if is_true else None
        self.latest = index.latest if is_true else self._listing[0]  # also of one that is set aside

    def newest_first(self) -> Iterator[Path]:
        indexed = [self.folder / name for name in self._index.names] if self._index else []
        yield from indexed
        yield from (self.folder / name for name in islice(self._listing[1], len(indexed), None))

    def since(self, first: int) -> dict[int, Path]:
        """By number, oldest first."""
        found = takewhile(lambda path: record_number(path) >= first, self.newest_first())
        return {record_number(path): path for path in reversed([*found])}

    def index(self, added: Iterable[Path]) -> None:
        """For the folder's one writer, who has since `added` these. A few records need no index."""
        paths = {record_number(path): path for path in (*islice(self.newest_first(), INDEXED), *added)}
        names = tuple(paths[number].name for number in sorted(paths, reverse=True)[:INDEXED])
        if len(names) == INDEXED and not (self._index and self._index.names == names):
            past = time.time_ns() - BACKDATED_NS  # so that any change gives the folder another time, however soon
            os.utime(self.folder, ns=(past, past))
            index = _Index(1, self._changed_at(), max(self.latest, *paths), names)
            files.write_whole(self._state / INDEX, msgspec.json.encode(index) + b"\n")

    @cached_property
    def _listing(self) -> tuple[int, list[str]]:
        """The highest number, and the names from the newest down. Of two with one number, the last by name counts."""
        latest, names = 0, dict[int, str]()
        try:
            with os.scandir(self.folder) as entries:
                for entry in entries:
                    if (found := label(entry.name)) and found.number:
                        latest = max(latest, found.number)
                        if not found.is_set_aside:
                            names[found.number] = max(entry.name, names.get(found.number, ""))
        except OSError:
            return latest, []
        return latest, [names[number] for number in sorted(names, reverse=True)]

    def _changed_at(self) -> int | None:
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return None
