"""What lasts from game to game."""

from random import Random
from typing import Any

from msgspec.structs import replace

from pi_table.games.inputs import SEATS, EarsMode, Line, Quit
from pi_table.games.protocol import HELP_LEVELS, Boxes, Event, Game, Setup, Value
from pi_table.table import record
from pi_table.table.display import Mounting
from pi_table.table.messages import Effect, Microphone, PageServed, PageSwitched, RecordBegun, SpeakerChoice
from pi_table.table.notices import Notice, Notices
from pi_table.table.people.players import Players, Somebody
from pi_table.table.people.roster import Person, Roster
from pi_table.table.people.strugglers import Strugglers
from pi_table.table.scoring.scores import Best, Scores
from pi_table.table.scoring.tally import Tally
from pi_table.table.settings.preferences import Language, Preferences


class Evening:
    """Who is at the table, and what they have chosen, been taught and won. What must be stored becomes an effect."""

    def __init__(
        self, boxes: Boxes, preferences: Preferences, tally: Tally | None = None, language: Language = "en"
    ) -> None:
        self.boxes = boxes
        self.preferences = preferences
        self.tally = tally or Tally(boxes, Scores())
        self.players = Players()
        self.roster = Roster()
        self.news = Notices()
        self.page = PageServed()
        self.wants_page = False
        self.strugglers = Strugglers()
        self.may_be_old = bool(self.scores.players)  # a Pi has no clock to tell how long it was off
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

    def switch_page(self, on: bool) -> None:
        self.wants_page = on
        self.choose(phone=on)
        self.announce(PageSwitched(on))

    def enrol(self, number: int, person: Person) -> None:
        self.roster = self.roster.with_person(number, person)
        self.announce(self.roster)

    def forget(self, person: int) -> None:
        self.roster = self.roster.without(person)
        self.announce(self.roster)
        self.remember(self.preferences.without(person))
        self.tally.forget(person)

    def somebody(self, who: int) -> Somebody:
        """Where they sit, or last sat."""
        seated = self.players.seat_of(who)
        seat = seated or self.scores.place(who)
        if person := self.roster.people.get(who):
            return Somebody(seat, who, person.name, person.picture)
        return Somebody(seat, robot=who in (self.players.robots if seated else self.scores.robots))

    def holders(self, best: Best) -> tuple[Somebody, ...]:
        return tuple(replace(self.somebody(best.named.get(seat, seat)), seat=seat, robot=False) for seat in best.seats)

    @property
    def names(self) -> dict[int, str]:
        return self.roster.names(self.players.named)

    @property
    def seated(self) -> dict[int, Somebody]:
        return {seat: self.somebody(self.players.who(seat)) for seat in self.players}

    @property
    def standings(self) -> list[int]:
        """Who has played tonight or is about to, most wins first."""
        everybody = dict.fromkeys((*map(self.players.who, sorted(self.players.people)), *self.scores.players))
        return sorted(everybody, key=lambda who: -self.scores.wins.get(who, 0))

    def has_help(self, game: str) -> bool:
        return any(setting.per_seat for setting in self.boxes[game].settings)

    def handicap(self, game: str, seat: int) -> dict[str, Value]:
        return self.preferences.handicap(game, self.boxes[game].settings, self.players.who(seat))

    def help_level(self, game: str, seat: int) -> int:
        return self.preferences.help_level(game, self.boxes[game].settings, self.players.who(seat))

    def step_help(self, game: str, seat: int) -> None:
        """To the next level, and from the highest to none."""
        level = (self.help_level(game, seat) + 1) % HELP_LEVELS
        self.remember(self.preferences.with_help(game, self.boxes[game].settings, self.players.who(seat), level))

    def help_item(self, game: str, who: int) -> Notice:
        level = self.preferences.help_level(game, self.boxes[game].settings, who)
        return Notice(
            "row.handicaps", "child", f"player.help.{level}", f"{game}:handicap.{level}" * bool(level), who=who
        )

    def seat_item(self, seat: int) -> Notice:
        return Notice(f"seat.{seat}", "people", who=self.players.who(seat))

    @property
    def newly_helped(self) -> list[int]:
        return [seat for seat in sorted(self.players.people) if self.players.who(seat) in self.news.helped]

    def untold(self, game: str) -> list[Notice]:
        """The news for the game under way, as things stand now. There is none once it is decided."""
        if self.tally.winners or not self.news.is_waiting:
            return []
        return [
            *map(self.seat_item, sorted(self.news.reseated & self.players.people)),
            *self.news.items.values(),
            *(self.help_item(game, self.players.who(seat)) for seat in self.newly_helped),
        ]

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
            setting.key: {seat: chosen(game, setting, self.players.who(seat)) for seat in seats}
            for setting in settings
            if setting.per_seat
        }
        return Setup(
            seats, min(seats, default=SEATS[0]), self.players.robots, rules, seat_rules, teach, self.boxes[game].config
        )

    def terms(self, game: str) -> dict[str, Any]:
        return self.boxes[game].terms(self.setup(game))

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
        if named := self.players.named:
            header["players"] = {str(seat): named[seat] for seat in sorted(named)}
        self.announce(RecordBegun(header))
        self.news.clear()
        self.strugglers = Strugglers()
        self.tally.begin()
        return box.open(header)

    def on_line(self, game: str, line: Line, events: list[Event]) -> None:
        """Takes each line of a game that counts."""
        self.announce(line)
        for event in events:
            self.announce(event)
            self.tally.count(game, event, self.players.people, self.players.robots, self.players.named)
            self.strugglers.note(self.boxes[game].too_slow(event))
        if isinstance(line, Quit):
            self.tally.end()
