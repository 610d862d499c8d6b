"""The lists on the way to a game."""

from dataclasses import dataclass

from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Setting
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import (
    Back,
    GoOn,
    Leave,
    OpenHandicaps,
    OpenRobots,
    OpenSettings,
    PickGame,
    StepRule,
    StepSeat,
    Teach,
)
from pi_table.table.flow.rows import BACK, ListScreen, Row
from pi_table.table.players import Players
from pi_table.table.record import Replay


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
        self._names = list(evening.boxes)
        if (last := evening.preferences.game) in self._names:
            self.cursor = self._names.index(last)

    def rows(self) -> list[Row]:
        return [
            *(Row(f"{name}:name", "", PickGame(name), help=f"{name}:blurb", game=name) for name in self._names),
            Row("row.robots", "robot", OpenRobots(), help="help.robots"),
            Row("row.settings", "gear", OpenSettings(), help="help.settings"),
            Row("row.back", "back", Back(), help="help.back_to_join"),
        ]


@dataclass
class RobotsScreen(ListScreen):
    """A row for each seat that no person has."""

    players: Players

    def rows(self) -> list[Row]:
        free = [seat for seat in SEATS if seat not in self.players.people]
        return [Row("row.back", "back", Back(), help="" if free else "help.full"), *map(self._row, free)]

    def _row(self, seat: int) -> Row:
        return Row(
            f"seat.{seat}", "", StepSeat(seat), f"player.{'robot' if seat in self.players else 'empty'}", seat=seat
        )


@dataclass
class RulesScreen(ListScreen):
    """Play, or first change one of the game's settings."""

    evening: Evening
    game: str

    def rows(self) -> list[Row]:
        evening, game = self.evening, self.game
        rows = [Row("row.play", "play", GoOn(), help="help.play")]
        if handicaps := _handicaps(evening, game):
            helped = any(evening.preferences.value(game, each, seat) != each.values[0] for each, seat in handicaps)
            value = "row.helped" if helped else "row.unhelped"
            rows.append(Row("row.handicaps", "child", OpenHandicaps(), value, "help.handicaps"))
        rows += [_setting_row(evening, game, each) for each in evening.boxes[game].settings if not each.per_seat]
        return [*rows, BACK]


@dataclass
class HandicapsScreen(ListScreen):
    """The settings that each person has for themselves."""

    evening: Evening
    game: str

    def rows(self) -> list[Row]:
        handicaps = _handicaps(self.evening, self.game)
        return [BACK, *(_setting_row(self.evening, self.game, setting, seat) for setting, seat in handicaps)]


@dataclass
class OfferScreen(ListScreen):
    """Some of this is new to somebody: should the table teach it?"""

    game: str
    topics: tuple[str, ...]

    def rows(self) -> list[Row]:
        return [Row("row.known", "play", Teach(())), Row("row.teach", "book", Teach(self.topics))]


def _handicaps(evening: Evening, game: str) -> list[tuple[Setting, int]]:
    settings = [setting for setting in evening.boxes[game].settings if setting.per_seat]
    return [(setting, seat) for seat in sorted(evening.players.people) for setting in settings]


def _setting_row(evening: Evening, game: str, setting: Setting, seat: int | None = None) -> Row:
    words, value = f"{game}:setting.{setting.key}", evening.preferences.value(game, setting, seat)
    shown = value if isinstance(value, bool) else f"{words}.{value}"
    return Row(f"{words}.name", setting.icon, StepRule(setting, seat), shown, f"{words}.help", seat, setting.stars)
