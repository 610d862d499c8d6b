"""The lists on the way to a game."""

from dataclasses import dataclass

from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Setting, Value
from pi_table.table import choices
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import (
    Back,
    GoOn,
    Leave,
    OpenHandicaps,
    OpenRobots,
    OpenSettings,
    OpenStandings,
    PickGame,
    Prefer,
    SetRules,
    StepSeat,
    Teach,
)
from pi_table.table.flow.rows import BACK, ListScreen, Row, choice_row
from pi_table.table.record import Replay

TONIGHT = Row("row.tonight", "trophy", OpenStandings(), help="help.tonight")


@dataclass
class ResumeScreen(ListScreen):
    """A game was cut short: carry on with it?"""

    replay: Replay

    @property
    def game_waits(self) -> bool:
        return True

    def rows(self) -> list[Row]:
        return [Row("row.resume", "play", GoOn(), game=self.replay.name), Row("row.new_game", "people", Leave())]


class GamesScreen(ListScreen):
    """Which game? The cursor starts on the last one played."""

    def __init__(self, evening: Evening) -> None:
        self._has_standings = bool(evening.scores.players)
        self._names = list(evening.boxes)
        if (last := evening.preferences.game) in self._names:
            self.cursor = self._names.index(last)

    def rows(self) -> list[Row]:
        return [
            *(Row(f"{name}:name", "", PickGame(name), help=f"{name}:blurb", game=name) for name in self._names),
            *[TONIGHT] * self._has_standings,
            Row("row.robots", "robot", OpenRobots(), help="help.robots"),
            Row("row.settings", "gear", OpenSettings(), help="help.settings"),
            Row("row.back", "back", Back(), help="help.back_to_join"),
        ]


@dataclass
class RobotsScreen(ListScreen):
    """A row for each seat that no person has, and the robots' strength."""

    evening: Evening

    def rows(self) -> list[Row]:
        free = [seat for seat in SEATS if seat not in self.evening.players.people]
        return [
            Row("row.back", "back", Back(), help="" if free else "help.full"),
            *map(self._row, free),
            choice_row(choices.settings(self.evening)["robots"], Prefer),
        ]

    def _row(self, seat: int) -> Row:
        who = "robot" if seat in self.evening.players else "empty"
        return Row(f"seat.{seat}", "", StepSeat(seat), f"player.{who}", seat=seat)


@dataclass
class RulesScreen(ListScreen):
    """Play, or first change one of the game's settings."""

    evening: Evening
    game: str

    def rows(self) -> list[Row]:
        evening, game = self.evening, self.game
        settings = [setting for setting in evening.boxes[game].settings if not setting.per_seat]
        rows = [self._play_row(settings)]
        if evening.has_help(game):
            helped = any(evening.help_level(game, seat) for seat in evening.players.people)
            value = "row.helped" if helped else "row.unhelped"
            rows.append(Row("row.handicaps", "child", OpenHandicaps(), value, "help.handicaps"))
        if expert := [setting for setting in settings if setting.stars]:
            all_on = all(map(self._is_changed, expert))
            switch = SetRules(game, {setting.key: setting.values[not all_on] for setting in expert})
            rows.append(Row("row.expert", "star", switch, all_on, "help.expert"))
        return [*rows, *(choice_row(rule, self._set) for rule in choices.rules(evening, game).values()), BACK]

    def _is_changed(self, setting: Setting) -> bool:
        return self.evening.preferences.value(self.game, setting) != setting.values[0]

    def _play_row(self, settings: list[Setting]) -> Row:
        for mode in (setting for setting in settings if setting.is_mode and self._is_changed(setting)):
            words = f"{self.game}:setting.{mode.key}"
            if len(self.evening.players.people) < mode.least_people:
                return Row("row.play", "play", GoOn(), help=f"{words}.too_few")
            return Row("row.play", mode.icon, GoOn(), f"{words}.name", f"{words}.help")
        return Row("row.play", "play", GoOn(), help="help.play")

    def _set(self, key: str, value: Value) -> SetRules:
        return SetRules(self.game, {key: value})


@dataclass
class OfferScreen(ListScreen):
    """Some of this is new to somebody: the table teaches it, unless they decline."""

    game: str
    topics: tuple[str, ...]

    def rows(self) -> list[Row]:
        return [Row("row.teach", "book", Teach(self.topics)), Row("row.known", "play", Teach(()))]
