"""The game that is about to be played."""

from collections.abc import Iterable

from msgspec.structs import replace

from pi_table.games.inputs import SEATS, PersonId
from pi_table.games.protocol import Box, Game, Setting, Setup, Value
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.settings.settings import Settings


class Plan:
    """What the lobby has settled so far. Its setup is made afresh each time, so it is true of any change."""

    def __init__(self, settings: Settings, people: People, help: Help) -> None:
        self.game = next(iter(settings.boxes))
        self.first: int | None = None
        self._settings, self._people, self._help = settings, people, help
        self._told: dict[tuple[str, str], set[PersonId]] = {}  # who has had each of a game's lessons and questions

    @property
    def box(self) -> Box[Game]:
        return self._settings.boxes[self.game]

    @property
    def modes(self) -> list[Setting]:
        """Those that are chosen."""
        settings = self._settings.rule_settings(self.game)
        return [each for each in settings if each.is_mode and self._settings.rule(self.game, each) != each.default]

    @property
    def has_ears(self) -> bool:
        return self._settings.ears != "off"

    @property
    def calls(self) -> tuple[str, ...]:
        """Those that the ears would learn."""
        return self.box.calls(self.setup()) if self.has_ears and self._people.humans else ()

    def pick(self, game: str) -> None:
        self.game, self.first = game, None

    def is_new(self, topic: str) -> bool:
        """To somebody here, tonight."""
        return any(map(self._told.get((self.game, topic), set()).isdisjoint, self._pupils))

    def note_told(self, topics: Iterable[str]) -> None:
        pupils = self._pupils
        for topic in topics:
            self._told.setdefault((self.game, topic), set()).update(*pupils)

    def end_evening(self) -> None:
        self._told.clear()

    def setup(self) -> Setup:
        """Until somebody has been chosen to begin, the person in the lowest seat is first."""
        people, game = self._people, self.game
        rules = {
            setting.key: self._settings.rule(game, setting)
            for setting in self._settings.rule_settings(game)
            if len(people.humans) >= setting.least_people
        }
        seat_rules: dict[str, dict[int, Value]] = {}
        for seat, player in people.items():
            for key, value in self._help.handicap(game, player.who).items():
                seat_rules.setdefault(key, {})[seat] = value
        first = self.first or min(people.humans or people, default=SEATS[0])
        setup = Setup(tuple(people), first, people.robots, rules, seat_rules)
        return replace(setup, teach=tuple(filter(self.is_new, self.box.topics(setup))))

    @property
    def _pupils(self) -> list[tuple[PersonId, PersonId]]:
        """Each person here, by their own number and by their name's."""
        return [(self._people[seat].id, self._people[seat].who) for seat in self._people.humans]
