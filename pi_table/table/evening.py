"""Who is at the table, what they have chosen and won, and what must be written down for it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import Line
from pi_table.games.protocol import Box, Event, Header, Setup, Win
from pi_table.table.preferences import Language, Preferences
from pi_table.table.scores import Scores
from pi_table.table.session import Session


class Began(Struct, frozen=True):
    """A new record begins."""

    header: Header


class PowerOff(Struct, frozen=True):
    pass


Effect = Began | Line | Event | Preferences | Scores | PowerOff


class Evening:
    def __init__(
        self, boxes: Mapping[str, Box], preferences: Preferences, scores: Scores, language: Language = "en"
    ) -> None:
        self.boxes = boxes
        self.preferences = preferences
        self.scores = scores
        self.players: dict[int, bool] = {}  # for each taken seat, whether a robot has it
        self.new_bests: set[str] = set()  # set in the latest game
        self.effects: list[Effect] = []  # for the app to carry out and clear
        self._language = language
        self._offered: dict[tuple[str, str], frozenset[int]] = {}

    @property
    def language(self) -> Language:
        return self.preferences.language or self._language

    @property
    def robots(self) -> frozenset[int]:
        return frozenset(seat for seat, robot in self.players.items() if robot)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(self.players) - self.robots

    def remember(self, preferences: Preferences) -> None:
        if preferences != self.preferences:
            self.preferences = preferences
            self.effects.append(preferences)

    def choose(self, **changes: Any) -> None:
        self.remember(replace(self.preferences, **changes))

    def begin_anew(self) -> None:
        self.players.clear()
        self._offered.clear()
        self._score(replace(self.scores, wins={}))

    def keep_players(self, session: Session) -> None:
        self.players = {seat: seat in session.robots for seat in session.game.seats}

    def setup(self, game: str, first: int = 0, teach: tuple[str, ...] = ()) -> Setup:
        seats, settings = tuple(sorted(self.players)), self.boxes[game].settings
        rules = {setting.key: self.preferences.value(game, setting) for setting in settings if not setting.per_seat}
        seat_rules = {
            setting.key: {seat: self.preferences.value(game, setting, seat) for seat in seats}
            for setting in settings
            if setting.per_seat
        }
        return Setup(seats, first or seats[0], self.robots, rules, seat_rules, teach)

    def untaught(self, game: str) -> tuple[str, ...]:
        """The topics that somebody here hasn't been offered."""
        topics = self.boxes[game].topics(self.setup(game))
        return tuple(topic for topic in topics if self.people - self._offered.get((game, topic), frozenset()))

    def offered(self, game: str, topics: tuple[str, ...]) -> None:
        for topic in topics:
            self._offered[game, topic] = self._offered.get((game, topic), frozenset()) | self.people

    def witness(self, session: Session, line: Line, events: list[Event]) -> None:
        """Takes each line of a game that counts."""
        self.effects.append(line)
        for event in events:
            self.effects.append(event)
            if isinstance(event, Win):
                self._score(self.scores.with_win(event.seats))
            for feat in self.boxes[session.name].feats(event):
                bettered = self.scores.with_feat(session.name, feat)
                if bettered != self.scores and not session.robots.intersection(feat.seats):
                    self.new_bests.add(feat.name)
                    self._score(bettered)

    def _score(self, scores: Scores) -> None:
        if scores != self.scores:
            self.scores = scores
            self.effects.append(scores)
