"""One record, judged again within limits of time and memory, and told round by round."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from pi_table import games
from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Box, Event, Game, Undone, Vacated, Win
from pi_table.phone.wire import Somebody
from pi_table.storage.files import FileError, read_lines
from pi_table.storage.records import record_number
from pi_table.table.people.players import Names, Player
from pi_table.table.record import RecordError, Replay
from pi_table.table.scoring.places import places
from pi_table.table.scoring.tally import Tally
from pi_table.views.kit.reports import Outcome, Reports, is_change
from pi_table.views.kit.texts import Texts
from pi_table.views.registry import VIEWS

log = logging.getLogger(__name__)

# Each is several times what hours of play come to.
MOST_LINES = 50_000
MOST_LETTERS = 3_000_000
MOST_TOLD = 4000  # outcomes and changes
LONGEST_LINE = 50_000  # decoded, a line can take thirty times its length

State = Literal["won", "quit", "cut_short", "damaged"]
Seats = tuple[Somebody, ...]


class Round(Struct):
    """From a round's start to the next one's. The last may have only changes."""

    us: int
    outcomes: list[Outcome] = []  # in order
    changes: list[str] = []  # made before it
    seats: Seats = ()
    score: dict[int, int] = {}  # after it


class Participant(Struct, frozen=True):
    """Somebody who had a seat at some time in a game."""

    who: Somebody
    place: int | None  # as on the table's podium, if the game was won
    left: bool  # before its end


class Gist(Struct, frozen=True):
    """How a game stood where its record stops. It holds no names, so it can be kept while they change."""

    players: tuple[Player, ...] = ()
    winners: tuple[int, ...] = ()
    us: int = 0
    state: State = "damaged"
    damage: str | None = None

    @property
    def has_ended(self) -> bool:
        return self.state in ("won", "quit")


def _players(replay: Replay) -> tuple[Player, ...]:
    return tuple(player for _, player in sorted(replay.lineup.seated.items()))


def _rank(each: Participant) -> tuple[bool, int, bool, int]:
    return each.place is None, each.place or 0, each.left, each.who.seat


class Teller:
    """Gathers a game's events into rounds."""

    def __init__(self, language: str, names: Names) -> None:
        self.rounds: list[Round] = []
        self._language, self._names = language, names
        self._reports: dict[str, Reports[Any]] = {
            name: view for name, view in VIEWS.items() if isinstance(view, Reports)
        }
        self._players_before: tuple[Player, ...] = ()
        self._progress = self._told = 0
        self._round_is_over = True
        self._tally: Tally | None = None
        self._places: dict[PersonId, int] = {}

    @property
    def participants(self) -> list[Participant]:
        """By place, and then those who left."""
        if not self._tally:
            return []
        lineup = self._tally.lineup
        found: dict[PersonId, Participant] = {}
        for player in lineup.everybody.values():
            left = lineup.seated.get(player.seat) != player
            each = Participant(self._names.somebody(player), self._places.get(player.id), left)
            name_or_number = each.who.player or player.id  # somebody with a name may have sat down twice
            found[name_or_number] = min(each, found.get(name_or_number, each), key=_rank)
        return sorted(found.values(), key=_rank)

    def begin(self, replay: Replay) -> None:
        box = cast(Box[Game], games.BOXES[replay.name])  # a tally asks it for nothing that takes a config
        self._tally = Tally(replay.name, box, replay.lineup, to_beat={})

    def before_line(self, replay: Replay) -> None:
        self._players_before = _players(replay)
        if reports := self._reports.get(replay.name):
            before, self._progress = self._progress, reports.progress(replay.game)
            self._round_is_over |= self._progress < before

    def tell(self, event: Event, replay: Replay) -> None:
        view, reports, say = VIEWS[replay.name], self._reports.get(replay.name), self._texts(event, replay)
        assert self._tally
        self._tally.count(event)
        if is_change(event):
            self._round_is_over = True
            self._round(event, replay).changes.append(view.narrate(event, say))
        elif isinstance(event, Win):
            self._places = {player.id: place for place, player in places(self._tally, replay.game)}
            self._add(Outcome(view.narrate(event, say), event.seats, picture="crown"), event, replay)
        elif reports and (outcome := reports.outcome(event, replay.game, say)):
            self._add(outcome, event, replay)

    def _texts(self, event: Event, replay: Replay) -> Texts:
        """Whoever leaves a seat still goes by their name, and the seat that they take by its colour."""
        players = self._players_before if isinstance(event, Vacated) else _players(replay)
        return Texts(self._language, self._names.by_seat(players))

    def _add(self, outcome: Outcome, event: Event, replay: Replay) -> None:
        outcomes, is_void = self._round(event, replay).outcomes, isinstance(event, Undone)
        for at, earlier in enumerate(outcomes):
            if is_void or (outcome.is_verdict and earlier.is_verdict):
                outcomes[at] = replace(earlier, undone=True)
        outcomes.append(outcome)
        self._round_is_over = is_void

    def _round(self, event: Event, replay: Replay) -> Round:
        """The round that an event belongs to, brought up to date."""
        self._told += 1
        if self._told > MOST_TOLD:
            raise RecordError(replay.whole_lines, "from here on there are too many rounds to show")
        if not self.rounds or (self._round_is_over and self.rounds[-1].outcomes):
            self.rounds.append(Round(event.us))
        self._round_is_over, latest, reports = False, self.rounds[-1], self._reports.get(replay.name)
        if not latest.outcomes:
            latest.us = event.us
        latest.seats = tuple(map(self._names.somebody, _players(replay)))
        latest.score = dict(reports.score(replay.game)) if reports else {}
        return latest


def read(path: Path, teller: Teller | None = None) -> Gist:
    """As far as it can be read. Whatever stops it is the gist's `damage`."""
    replay: Replay | None = None
    winners: tuple[int, ...] = ()
    damage = None

    def lines() -> Iterator[str]:
        for line in _within_limits(read_lines(path)):
            if teller and replay:
                teller.before_line(replay)
            yield line

    try:
        replay = Replay(lines(), record_number(path))
        if teller:
            teller.begin(replay)
        for event in replay.events():
            winners = event.seats if isinstance(event, Win) else winners
            if teller:
                teller.tell(event, replay)
    except RecordError as error:
        damage = str(error)
    except FileError:  # its message has the path
        damage = "the file can't be read"
    except Exception:  # one record must not take the others with it
        log.exception("Can't replay %s", path.name)
        damage = "the record can't be replayed"
    if replay is None:
        return Gist(damage=damage)
    state: State = "won" if winners else "quit" if replay.ended else "damaged" if damage else "cut_short"
    if replay.torn_from and not damage:
        damage = f"line {replay.torn_from}: from here on it is cut off or garbage"
    return Gist(_players(replay), winners, replay.us, state, damage)


def _within_limits(lines: Iterator[str]) -> Iterator[str]:
    letters = 0
    for number, line in enumerate(lines, 1):
        letters += len(line)
        if len(line) > LONGEST_LINE:
            raise RecordError(number, "is too long to show")
        if number > MOST_LINES or letters > MOST_LETTERS:
            raise RecordError(number, "from here on the record is too long to show")
        yield line
