"""The screens on the way to a game."""

from functools import partial

from pi_table.games.inputs import SEATS, SECOND
from pi_table.games.protocol import FITTED, Value
from pi_table.table.flow.menus import SettingsScreen
from pi_table.table.flow.picking import HandicapsScreen
from pi_table.table.flow.rows import BACK, ListScreen
from pi_table.table.flow.screen import Command, Go, Open, Prompt, Row
from pi_table.table.flow.standings import tonight_row
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.settings.choices import offers
from pi_table.table.settings.settings import LEVEL, Settings

START_OVER = Row("row.start_over", "people", Go.LEAVE, help="help.back_to_join")


class GamesScreen(ListScreen):
    """Which game? The cursor starts on the last one played."""

    settings: Settings
    scoreboard: Scoreboard
    plan: Plan
    seats_robots = True

    def prepare(self) -> None:
        if (last := self.settings.preferences.game) in self.settings.boxes:
            self.cursor = list(self.settings.boxes).index(last)

    def rows(self) -> list[Row]:
        games = self.settings.boxes
        rows = [Row(f"{game}:name", "", partial(self._pick, game), help=f"{game}:blurb", game=game) for game in games]
        if self.scoreboard.totals.tonight:
            rows.append(tonight_row(closes=False))
        return [
            *rows,
            Row("row.robots", "robot", Open(RobotsScreen()), help="help.robots"),
            Row("row.settings", "gear", Open(SettingsScreen()), help="help.settings"),
            Row("row.back", "back", Go.BACK, help="help.back_to_join"),
        ]

    def _pick(self, game: str) -> Command:
        self.settings.choose(game=game)
        self.plan.pick(game)
        return Go.ON


class RobotsScreen(ListScreen):
    """A row for each seat that no person has, and the robots' strength."""

    people: People
    settings: Settings

    def rows(self) -> list[Row]:
        free = [seat for seat in SEATS if seat not in self.people.humans]
        dealt = (self.settings.choice(key) for key, offer in offers().items() if offer.is_dealt)
        return [
            Row("row.back", "back", Go.GAMES if len(self.people) > 1 else Go.JOIN, help="" if free else "help.full"),
            *map(self._row, free),
            *(self.choice_row(choice, lambda key, value: self.settings.choose(**{key: value})) for choice in dealt),
        ]

    def _row(self, seat: int) -> Row:
        who = "robot" if seat in self.people else "empty"
        return Row(f"seat.{seat}", "", partial(self.people.switch_robot, seat), f"player.{who}", seat=seat)


class RulesScreen(ListScreen):
    """Play, or first change one of the game's settings."""

    plan: Plan
    settings: Settings
    people: People
    help: Help
    seats_robots = True

    @property
    def is_needed(self) -> bool:
        return bool(self.plan.box.settings)

    def rows(self) -> list[Row]:
        game, people = self.plan.game, self.people
        deeper = self.settings.on_the_ladder(game)
        rules = {key: self.choice_row(rule, self._set) for key, rule in self.settings.rules(game).items()}
        rows = [self._play_row()]
        if LEVEL in rules:
            rows.append(rules.pop(LEVEL))
        if self.help.is_offered(game):
            helped = any(self.help.level(game, people[seat].who) for seat in people.humans)
            value = "row.helped" if helped else "row.unhelped"
            rows.append(Row("row.handicaps", "child", self._open_help, value, "help.handicaps"))
        rows += [row for key, row in rules.items() if key not in deeper]
        if deeper:
            rows.append(Row("row.single_rules", "star", Open(SingleRulesScreen())))
        return [*rows, BACK]

    def _play_row(self) -> Row:
        for mode in self.plan.modes:
            words = f"{self.plan.game}:setting.{mode.key}"
            if len(self.people.humans) < mode.least_people:
                return Row("row.play", "play", Go.ON, help=f"{words}.too_few")
            return Row("row.play", mode.icon, Go.ON, f"{words}.name", f"{words}.help")
        return Row("row.play", "play", Go.ON, help="help.play")

    def _open_help(self) -> Command:
        self.cursor = 0  # so that the next press plays
        return Open(HandicapsScreen())

    def _set(self, key: str, value: Value) -> None:
        self.settings.set_rules(self.plan.game, {key: value})


class SingleRulesScreen(RulesScreen):
    """The rules that the ladder sets, one by one."""

    def rows(self) -> list[Row]:
        game = self.plan.game
        rules, keys = self.settings.rules(game), self.settings.on_the_ladder(game)
        return [BACK, *(self.choice_row(rule, self._set) for key, rule in rules.items() if key in keys)]


class YoungestScreen(Prompt):
    """The youngest slaps, and begins."""

    plan: Plan
    people: People

    @property
    def is_needed(self) -> bool:
        return len(self.people.humans) > 1

    def menu_rows(self) -> list[Row]:
        return [START_OVER]

    def slap(self, seat: int) -> Command | None:
        if seat not in self.people.humans:
            return None
        self.plan.first = seat
        return Go.ON

    def centre(self) -> Command | None:
        return None


class WhoWantsHelpScreen(Prompt):
    """A slap asks for help, and another does without. Everybody is asked once an evening."""

    plan: Plan
    people: People
    help: Help
    deaf_us = SECOND // 2  # more than one may think that they are the youngest
    slapped: int | None = None

    @property
    def is_needed(self) -> bool:
        return self.plan.box.fits_help and not self.plan.modes and self.plan.is_new(self.name)

    def prepare(self) -> None:
        self._asking: set[int] = set()

    @property
    def helped(self) -> set[int]:
        return {seat for seat in self.people.humans if self.help.level(self.plan.game, self.people[seat].who)}

    def menu_rows(self) -> list[Row]:
        return [START_OVER]

    def slap(self, seat: int) -> Command | None:
        """Whoever has help from before keeps the kind that they have."""
        if seat in self.people.humans:
            self.slapped, self._asking = seat, self._asking ^ {seat}
            if not (seat in self._asking and seat in self.helped):
                self.help.give(self.plan.game, self.people.keep(seat).who, FITTED if seat in self._asking else 0)
        return None

    def centre(self) -> Command | None:
        self.plan.note_told([self.name])
        return Go.ON
