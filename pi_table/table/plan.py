"""The game that is about to be played."""

from pi_table.games.inputs import SEATS, PersonId
from pi_table.games.protocol import Box, Game, Setup
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.settings.settings import Settings


class Plan:
    """What the lobby has settled so far. Its setup is made afresh each time, so it is true of any change."""

    def __init__(self, settings: Settings, people: People, help: Help) -> None:
        self.game = next(iter(settings.boxes))
        self.teach: tuple[str, ...] = ()
        self.first: int | None = None
        self._settings, self._people, self._help = settings, people, help
        self._offered: dict[tuple[str, str], set[PersonId]] = {}  # who has been offered each game's topic

    @property
    def box(self) -> Box[Game]:
        return self._settings.boxes[self.game]

    @property
    def untaught(self) -> tuple[str, ...]:
        """The topics that somebody here hasn't been offered."""
        topics = self.box.topics(self.setup())
        offered = {topic: self._offered.get((self.game, topic), set()) for topic in topics}
        return tuple(topic for topic in topics if any(map(offered[topic].isdisjoint, self._pupils)))

    @property
    def has_ears(self) -> bool:
        return self._settings.ears != "off"

    @property
    def calls(self) -> tuple[str, ...]:
        """Those that the ears would learn."""
        return self.box.calls(self.setup()) if self.has_ears and self._people.humans else ()

    def pick(self, game: str) -> None:
        self.game, self.teach, self.first = game, (), None

    def note_offered(self, topics: tuple[str, ...]) -> None:
        for topic in topics:
            self._offered.setdefault((self.game, topic), set()).update(*self._pupils)

    def end_evening(self) -> None:
        self._offered.clear()

    def setup(self) -> Setup:
        """Until somebody has been chosen to begin, the person in the lowest seat is first."""
        people, game = self._people, self.game
        rules = {
            setting.key: self._settings.rule(game, setting)
            for setting in self._settings.rule_settings(game)
            if len(people.humans) >= setting.least_people
        }
        handicaps = {seat: self._help.handicap(game, player.who) for seat, player in people.items()}
        seat_rules = {key: {seat: handicaps[seat][key] for seat in people} for key in self._help.tidied(game, {})}
        first = self.first or min(people.humans or people, default=SEATS[0])
        return Setup(tuple(people), first, people.robots, rules, seat_rules, self.teach, self.box.config)

    @property
    def _pupils(self) -> list[tuple[PersonId, PersonId]]:
        """Each person here, by their own number and by their name's."""
        return [(self._people[seat].id, self._people[seat].who) for seat in self._people.humans]
