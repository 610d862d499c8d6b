"""Which records there are. The folder is listed only when it has changed, and not even then for one more game."""

import os
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from pi_table import games
from pi_table.storage.store import RECORD_NAME

TICK_NS = 50_000_000  # a folder that changes twice within this may bear the same time after both


class Label(NamedTuple):
    """What a record's name says."""

    number: int
    date: str | None
    game: str
    is_set_aside: bool


def label(name: str) -> Label | None:
    """None for a file that isn't the table's own."""
    found = RECORD_NAME.fullmatch(name)
    return Label(int(found[1]), found[2] and found[2][:-1], found[3], bool(found[4])) if found else None


class RecordCache:
    """The records in a folder, by number. One that is listed may since have been pruned."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: dict[int, str] = {}  # oldest first
        self._seen_at: int | None = None  # the folder's time when its latest records were last looked for
        self._listed_at: int | None = None  # and when it was last listed whole
        self.latest = 0  # as `Store.latest`

    def refresh(self, only_latest: bool = False) -> None:
        changed_at = _changed_at(self._folder)
        if changed_at is not None and changed_at == (self._seen_at if only_latest else self._listed_at):
            return
        settled_at = changed_at if changed_at and abs(time.time_ns() - changed_at) > TICK_NS else None
        if not (only_latest and self._names and changed_at and self._follow(changed_at)):
            self._list()
            self._listed_at = settled_at
        self._seen_at = settled_at

    def path(self, number: int) -> Path | None:
        return self._folder / self._names[number] if number in self._names else None

    def newest_first(self, before: int | None) -> Iterator[int]:
        return (number for number in reversed(self._names) if before is None or number < before)

    def _list(self) -> None:
        names: dict[int, str] = {}
        self.latest = 0
        try:
            with os.scandir(self._folder) as entries:
                for entry in entries:
                    if (found := label(entry.name)) and found.number:
                        self.latest = max(self.latest, found.number)
                        if not found.is_set_aside:  # of two with one number, the store takes the last by name
                            names[found.number] = max(entry.name, names.get(found.number, ""))
        except OSError:  # a part of the folder wouldn't say which is the latest
            names = {}
        self._names = {number: names[number] for number in sorted(names)}

    def _follow(self, changed_at: int) -> bool:
        """Guesses the next names. True if one was written to after the folder last changed, for then none is newer."""
        latest = label(self._names.get(self.latest, ""))
        dates = {time.strftime("%Y-%m-%d"), latest.date if latest else None} - {None}
        while True:
            names = [f"{self.latest + 1:06}-{date}-{game}.jsonl" for date, game in product(dates, games.NAMES)]
            written = {name: at for name in names if (at := _changed_at(self._folder / name))}
            if not written:
                return False
            self.latest += 1
            name = self._names[self.latest] = max(written)
            if written[name] > changed_at:
                return True


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
