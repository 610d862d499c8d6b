"""A game's record: a header, then its lines in time order, as JSON Lines. docs/reference/files.md has the format."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from pi_table import games
from pi_table.games.inputs import (
    Amending,
    Crowning,
    Doubt,
    Heard,
    Helping,
    Line,
    Listening,
    Pause,
    Press,
    Quit,
    Seating,
    Shown,
    Skipping,
    Vacating,
    Void,
)
from pi_table.games.protocol import Event, Header, T, Win
from pi_table.table.people.lineup import Lineup

LONGEST_LINE = 1_000_000
DEEPEST = 20
COMMON_LINES = {
    "button": Press,
    "down": Press,
    "doubt": Doubt,
    "shown": Shown,
    "ears": Listening,
    "heard": Heard,
    "void": Void,
    "pause": Pause,
    "bot": Seating,
    "vacates": Vacating,
    "helps": Helping,
    "amends": Amending,
    "skip": Skipping,
    "crowns": Crowning,
    "quit": Quit,
}


class RecordError(Exception):
    """A record can't be replayed. The message names the line."""

    def __init__(self, number: int, reason: object) -> None:
        super().__init__(f"line {number}: {reason}")


class _CommonHeader(Struct):
    format: int
    game: str


def encode(entry: Header | Line | Event) -> bytes:
    return msgspec.json.format(msgspec.json.encode(entry), indent=0) + b"\n"


def encode_whole(header: Header, lines: Iterable[Line]) -> bytes:
    """A migration may date a line a microsecond before the last, which a record can't."""
    encoded, us = [encode(header)], 0
    for line in lines:
        us = max(us, line.us)
        encoded.append(encode(msgspec.structs.replace(line, us=us)))
    return b"".join(encoded)


def _depth(value: Any) -> int:
    level, depth = [value], 0
    while level := [item for item in level if isinstance(item, dict | list)]:
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
        depth += 1
    return depth


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return tidy(value) if isinstance(value, str) else value


def tidy(choice: str) -> str:
    """A choice as a person may have typed it, in its one true spelling."""
    return choice.strip().lower().replace("center", "centre")


def _leniently(read: Callable[[dict[str, Any]], T], entry: dict[str, Any]) -> T:
    try:
        return read(entry)
    except ValueError:
        return read(_tidied(entry))


def _parse(number: int, text: str) -> dict[str, Any] | None:
    """None for a line that is cut off or garbage."""
    if len(text) > LONGEST_LINE:
        raise RecordError(number, "is longer than 1 MB, so this is no record")
    try:
        entry = msgspec.json.decode(text)
        too_deep = _depth(entry) > DEEPEST
    except RecursionError:
        too_deep = True
    except (msgspec.DecodeError, UnicodeError):
        return None
    if too_deep:
        raise RecordError(number, "is nested too deeply, so this is no record")
    return entry if isinstance(entry, dict) else None


class Replay:
    """A record, judged again. `events` runs it; afterwards `game` stands where the record stopped."""

    def __init__(
        self, lines: Iterable[str], record: int = 0, on_line: Callable[[Line], None] = lambda line: None
    ) -> None:
        """`record` is its number in the state folder, if it has one. `on_line` gets each line, in today's format."""
        self._on_line = on_line
        self._lines = ((number, text) for number, text in enumerate(lines, 1) if text.strip())
        number, text = next(self._lines, (1, ""))
        header = _parse(number, text)
        if header is None:
            raise RecordError(number, "the header is cut off or is not JSON" if text else "the record is empty")
        try:
            common = msgspec.convert(header, _CommonHeader, str_keys=True)
            if (name := tidy(common.game)) not in games.NAMES:
                raise ValueError(f"unknown game {common.game[:40]!r}; there are {', '.join(games.NAMES)}")
            box = games.BOXES[name]
            if common.format > box.record_format:
                newest = box.record_format
                raise ValueError(
                    f"format {common.format} is newer than this pi-table, which reads {newest}; upgrade it"
                )
            if common.format < 1:
                raise ValueError(f"there is no format {common.format}; this pi-table reads format {box.record_format}")
            self.migration = _leniently(box.migration, header) if common.format < box.record_format else None
            self.game = self.migration.game if self.migration else _leniently(box.open, header)
            self.lineup = Lineup(record, header, self.game.seats)
        except ValueError as error:
            raise RecordError(number, error) from None
        self.name = name
        self.us = 0
        self.ended = False
        self.whole_lines = number
        self.torn_from: int | None = None  # the first line of a tail that is cut off or garbage
        self.unknown_from: int | None = None  # the first line of a kind that only let time pass
        self._kinds = {**COMMON_LINES, **(self.migration.kinds if self.migration else box.lines)}

    def events(self) -> Iterator[Event]:
        yield from self.game.apply(Line(0))
        for number, text in self._lines:
            entry = _parse(number, text)
            if entry is None:
                self.torn_from = self.torn_from or number
            elif self.torn_from:
                raise RecordError(self.torn_from, "is not a line of JSON, and whole lines follow it; mend or remove it")
            else:
                yield from self._judge(number, entry)

    def _judge(self, number: int, entry: dict[str, Any]) -> list[Event]:
        kind = next((kind for key, kind in self._kinds.items() if key in entry), Line)
        if kind is Line and len(entry) > 1:
            self.unknown_from = self.unknown_from or number
        try:
            line = _leniently(partial(msgspec.convert, type=kind, str_keys=True), entry)
            if line.us < self.us:
                raise ValueError(f"time runs backwards, from {self.us} to {line.us}")
            events = [event for each in self._as_of_today(line) for event in self._apply(each)]
        except ValueError as error:
            raise RecordError(number, error) from None
        self.us, self.whole_lines = line.us, number
        return events

    def _as_of_today(self, line: Line) -> Iterable[Line]:
        return self.migration.lines_for(line) if self.migration else (line,)

    def _apply(self, line: Line) -> list[Event]:
        events = self.game.apply(line)
        self.lineup.follow(line, events, self.game.seats)
        self.ended |= isinstance(line, Quit) or any(isinstance(event, Win) for event in events)
        self._on_line(line)
        return events
