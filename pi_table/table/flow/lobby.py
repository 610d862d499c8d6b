"""The screens on the way to a game."""

from functools import partial

from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Setting, Value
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
from pi_table.table.settings.settings import Settings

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
        return Row(f"seat.{seat}", "", partial(self.people.sit_or_leave, seat, robot=True), f"player.{who}", seat=seat)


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
        settings = self.settings.rule_settings(game)
        rows = [self._play_row(settings)]
        if self.help.is_offered(game):
            helped = any(self.help.level(game, people[seat].who) for seat in people.humans)
            value = "row.helped" if helped else "row.unhelped"
            rows.append(Row("row.handicaps", "child", self._open_help, value, "help.handicaps"))
        if expert := [setting for setting in settings if setting.stars]:
            all_on = all(map(self._is_changed, expert))
            switch = partial(self.settings.set_rules, game, {each.key: each.values[not all_on] for each in expert})
            rows.append(Row("row.expert", "star", switch, all_on, "help.expert"))
        return [*rows, *(self.choice_row(rule, self._set) for rule in self.settings.rules(game).values()), BACK]

    def _is_changed(self, setting: Setting) -> bool:
        return self.settings.rule(self.plan.game, setting) != setting.values[0]

    def _play_row(self, settings: list[Setting]) -> Row:
        for mode in (setting for setting in settings if setting.is_mode and self._is_changed(setting)):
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


class OfferScreen(ListScreen):
    """Some of this is new to somebody: the table teaches it, unless they decline."""

    plan: Plan

    @property
    def is_needed(self) -> bool:
        return bool(self.plan.untaught)

    def rows(self) -> list[Row]:
        return [Row("row.teach", "book", partial(self._answer, True)), Row("row.known", "play", self._answer)]

    def _answer(self, teach: bool = False) -> Command:
        topics = self.plan.untaught
        self.plan.note_offered(topics)
        self.plan.teach = topics if teach else ()
        return Go.ON


class BriefingScreen(Prompt):
    """What to know just before playing."""

    plan: Plan

    def menu_rows(self) -> list[Row]:
        return [START_OVER]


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
