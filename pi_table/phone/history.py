"""Past games, for the page. The latest is kept back until it has ended, since its record holds the stacks."""

import stat
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path

from msgspec import Struct

from pi_table.phone.history_rounds import Gist, Participant, Round, Seats, State, Teller, read
from pi_table.storage.records import Records, label, record_number
from pi_table.table.people.players import Names

PAGE = 20
KEPT_GISTS = 500


class NoSuchGame(Exception):
    """There never was one of that number, or it has been pruned."""


class UnderWay(Exception):
    """It is being played, or may yet be resumed."""


class Summary(Struct, frozen=True):
    """A game in the list."""

    number: int
    date: str | None
    game: str
    seats: Seats  # at its end
    winners: tuple[int, ...]
    us: int
    state: State


class GameList(Struct, frozen=True):
    """Newest first."""

    games: list[Summary]
    more: bool


class Story(Struct, frozen=True):
    """A game, round by round."""

    summary: Summary
    rounds: list[Round]
    damage: str | None  # why not all of it is told
    participants: list[Participant]


class History:
    """The records in a state folder. Any thread may call it, and they take turns, which bounds the memory."""

    def __init__(self, state_folder: Path) -> None:
        self._folder = state_folder
        self._lock = threading.Lock()
        self._gist = lru_cache(KEPT_GISTS)(lambda path, version: read(path))

    def warm(self) -> None:
        """Reads the first page's games before anybody is waiting for them."""
        self.page(None, Names())

    def page(self, before: int | None, names: Names) -> GameList:
        with self._lock:
            found = self._past_games(before)
            games = [_summary(path, self._read(path), names) for path in islice(found, PAGE)]
            return GameList(games, more=any(found))

    def game(self, number: int, language: str, names: Names) -> Story:
        with self._lock:
            path, teller = self._find(number), Teller(language, names)
            damage, gist = read(path, teller).damage, self._read(path)
            if not _version(path):
                raise NoSuchGame(f"Game {number} has just been deleted.")
            return Story(_summary(path, gist, names), teller.rounds, damage, teller.participants)

    def record(self, number: int) -> Path:
        with self._lock:
            return self._find(number)

    def _find(self, number: int) -> Path:
        records = Records(self._folder)
        path = next((path for path in records.newest_first() if record_number(path) <= number), None)
        if not (path and record_number(path) == number and _version(path)):
            raise NoSuchGame(f"There is no game {number}.")
        if self._is_under_way(path, records):
            raise UnderWay(f"Game {number} is not over yet.")
        return path

    def _past_games(self, before: int | None) -> Iterator[Path]:
        records = Records(self._folder)
        earlier = (path for path in records.newest_first() if before is None or record_number(path) < before)
        return (path for path in earlier if _version(path) and not self._is_under_way(path, records))

    def _is_under_way(self, path: Path, records: Records) -> bool:
        """Damage is no proof of an end: the table may be writing the line, or may mend the file at its next start."""
        return record_number(path) == records.latest and not self._read(path).has_ended

    def _read(self, path: Path) -> Gist:
        return self._gist(path, version) if (version := _version(path)) else Gist()


def _version(path: Path) -> tuple[int, ...] | None:
    """What changes when the file does. None for a link, a pipe, a folder or nothing."""
    try:
        status = path.lstat()
    except OSError:
        return None
    return (status.st_ino, status.st_size, status.st_ctime_ns) if stat.S_ISREG(status.st_mode) else None


def _summary(path: Path, gist: Gist, names: Names) -> Summary:
    found = label(path.name)
    assert found
    seats = tuple(map(names.somebody, gist.players))
    return Summary(found.number, found.date, found.game, seats, gist.winners, gist.us, gist.state)
