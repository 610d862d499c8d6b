"""What lasts from game to game."""

from random import Random
from typing import Any

from msgspec.structs import replace

from pi_table.games.inputs import EarsMode, Line, Quit
from pi_table.games.protocol import HELP_LEVELS, Boxes, Event, Game, Setup, Value
from pi_table.table import record
from pi_table.table.display import Mounting
from pi_table.table.messages import Effect, Microphone, RecordBegun, SpeakerChoice
from pi_table.table.players import Players
from pi_table.table.preferences import Language, Preferences
from pi_table.table.scores import Scores
from pi_table.table.strugglers import Strugglers
from pi_table.table.tally import Tally


class Evening:
    """Who is at the table, and what they have chosen, been taught and won. What must be stored becomes an effect."""

    def __init__(
        self, boxes: Boxes, preferences: Preferences, tally: Tally | None = None, language: Language = "en"
    ) -> None:
        self.boxes = boxes
        self.preferences = preferences
        self.tally = tally or Tally(boxes, Scores())
        self.players = Players()
        self.strugglers = Strugglers()
        self.may_be_old = bool(self.scores.seats)  # a Pi has no clock to tell how long it was off
        self.speakers: tuple[SpeakerChoice, ...] = ()
        self.microphone = Microphone(is_there=False)
        self.has_console = True
        self.display = Mounting()
        self._announced_scores = self.scores
        self._language = language
        self._offered: dict[tuple[str, str], frozenset[int]] = {}  # the seats, by game and topic
        self._effects: list[Effect] = []

    @property
    def language(self) -> Language:
        return self.preferences.language or self._language

    @property
    def upright(self) -> bool:
        chosen = self.preferences.upright
        return self.display.upright if chosen is None or self.display.fixed else chosen

    @property
    def ears(self) -> EarsMode:
        return self.preferences.ears if self.microphone.is_there else "off"

    @property
    def scores(self) -> Scores:
        return self.tally.scores

    def announce(self, effect: Effect) -> None:
        self._effects.append(effect)

    def take_effects(self) -> list[Effect]:
        """The scores come after the lines that they count, and are stored after them."""
        if self.scores.must_replace(self._announced_scores):
            self._announced_scores = self.scores
            self.announce(self.scores)
        effects, self._effects = self._effects, []
        return effects

    def remember(self, preferences: Preferences) -> None:
        if preferences != self.preferences:
            self.preferences = preferences
            self.announce(preferences)

    def choose(self, **changes: Any) -> None:
        self.remember(replace(self.preferences, **changes))

    def begin_anew(self) -> None:
        self.players.clear()
        self._offered.clear()
        self.forget_standings()

    def forget_standings(self) -> None:
        self.may_be_old = False
        self.tally.forget_tonight()

    def handicap(self, game: str, seat: int) -> dict[str, Value]:
        return self.preferences.handicap(game, self.boxes[game].settings, seat)

    def help_level(self, game: str, seat: int) -> int:
        return self.preferences.help_level(game, self.boxes[game].settings, seat)

    def step_help(self, game: str, seat: int) -> None:
        """To the next level, and from the highest to none."""
        level = (self.help_level(game, seat) + 1) % HELP_LEVELS
        self.remember(self.preferences.with_help(game, self.boxes[game].settings, seat, level))

    def needs_help(self, game: str) -> int | None:
        people = (seat for seat in self.strugglers.to_ask if seat in self.players.people)
        return next((seat for seat in people if self.help_level(game, seat) < HELP_LEVELS - 1), None)

    def setup(self, game: str, teach: tuple[str, ...] = ()) -> Setup:
        """Until somebody has been chosen to begin, the lowest seat is first."""
        seats, settings, chosen = tuple(self.players), self.boxes[game].settings, self.preferences.value
        rules = {
            setting.key: chosen(game, setting)
            for setting in settings
            if not setting.per_seat and len(self.players.people) >= setting.least_people
        }
        seat_rules = {
            setting.key: {seat: chosen(game, setting, seat) for seat in seats}
            for setting in settings
            if setting.per_seat
        }
        return Setup(seats, seats[0], self.players.robots, rules, seat_rules, teach, self.boxes[game].config)

    def untaught(self, game: str) -> tuple[str, ...]:
        """The topics that somebody here hasn't been offered."""
        topics = self.boxes[game].topics(self.setup(game))
        return tuple(topic for topic in topics if self.players.people - self._offered.get((game, topic), frozenset()))

    def learns_calls(self, game: str) -> bool:
        return self.ears != "off" and bool(self.players.people and self.boxes[game].calls(self.setup(game)))

    def note_offered(self, game: str, topics: tuple[str, ...]) -> None:
        for topic in topics:
            self._offered[game, topic] = self._offered.get((game, topic), frozenset()) | self.players.people

    def deal(self, game: str, setup: Setup, rng: Random) -> Game:
        box = self.boxes[game]
        header = {"format": record.FORMAT, "game": game, **box.deal(setup, rng), "bots": sorted(setup.robots)}
        if self.preferences.robots != "medium":
            header["bot_strength"] = self.preferences.robots
        self.announce(RecordBegun(header))
        self.strugglers = Strugglers()
        self.tally.begin()
        return box.open(header)

    def on_line(self, game: str, line: Line, events: list[Event]) -> None:
        """Takes each line of a game that counts."""
        self.announce(line)
        for event in events:
            self.announce(event)
            self.tally.count(game, event, self.players.people, self.players.robots)
            self.strugglers.note(self.boxes[game].too_slow(event))
        if isinstance(line, Quit):
            self.tally.end()
