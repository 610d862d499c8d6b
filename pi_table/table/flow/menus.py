"""The lists that open when the centre is held."""

from msgspec.structs import replace

from pi_table.games.protocol import Value
from pi_table.table.buttons.controllers import Controllers
from pi_table.table.equipment import Equipment
from pi_table.table.evening import Evening
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.learning import LearnScreen
from pi_table.table.flow.phone import PhoneScreen
from pi_table.table.flow.rows import BACK, DialScreen, ListScreen
from pi_table.table.flow.screen import Command, Go, Open, Row
from pi_table.table.flow.standings import AwardsScreen, tonight_row
from pi_table.table.messages import ConsoleWanted, Outbox, PageSwitched, PowerOff
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.settings.choices import offers
from pi_table.table.settings.settings import Settings


class WithSettings(ListScreen):
    """A menu that has rows for some of the table's settings."""

    settings: Settings

    def setting_row(self, key: str) -> Row:
        choice = self.settings.choice(key)
        row = self.choice_row(choice, self._choose)
        match key:
            case "volume":
                return replace(row, action=Open(DialScreen(self), closes=True))
            case "language":
                return replace(row, value="language")
            case "speaker":
                help, dial = "help.speaker" if choice.value else "help.speaker_auto", Open(DialScreen(self))
                return replace(row, action=dial, help=help, detail=choice.chosen.detail, tries_sound=True)
        return row

    def _choose(self, key: str, value: Value) -> Command | None:
        self.settings.choose(**{key: value})
        return Go.BACK if key == "language" else None


class MenuScreen(WithSettings):
    """A pause: carry on, leave what was going on, or change the settings."""

    def __init__(self, own_rows: list[Row]) -> None:
        self._own_rows = own_rows

    def rows(self) -> list[Row]:
        settings = Row("row.settings", "gear", Open(SettingsScreen()))
        return [Row("row.carry_on", "play", Go.BACK), *self._own_rows, settings, self.setting_row("volume")]


class SettingsScreen(WithSettings):
    """Sound, language, the evening, lights, the screen, the page for phones, the guided test and switching off."""

    equipment: Equipment
    controllers: Controllers
    scoreboard: Scoreboard
    outbox: Outbox

    def prepare(self) -> None:
        # Settled now, so that no row moves under the cursor.
        self._keys = [key for key in self.settings.offered() if not offers()[key].is_dealt]
        self._has_page = bool(self.settings.wants_page or self.equipment.page.url)
        self._has_standings = bool(self.scoreboard.totals.tonight)
        on_usb = [each for each in self.controllers.plugged.values() if not each.is_the_desktops]
        self._has_controllers = bool(on_usb or self.controllers.keymap.learned)

    def rows(self) -> list[Row]:
        rows = [BACK, *map(self.setting_row, self._keys)]
        if self._has_standings:
            rows.insert(3, tonight_row(closes=True))
        rows.append(Row("row.phone", "phone", self._open_page, help="help.phone"))
        if self._has_page:
            rows.append(Row("row.stop_page", "cross", self._stop_page, help="help.stop_page"))
        if self._has_controllers:
            rows.append(Row("usb:row.learn", "usb/pad", Open(LearnScreen()), help="usb:help.learn"))
        return [
            *rows,
            Row("row.test", "tick", Open(TestScreen()), help="help.test"),
            Row("row.off", "power", Open(OffScreen()), help="help.or_console" if self.equipment.has_console else ""),
        ]

    def _open_page(self) -> Command:
        if not self.equipment.page.url:
            self.settings.switch_page(True)
            self.outbox.announce(PageSwitched(True))
        return Open(PhoneScreen(), closes=True)

    def _stop_page(self) -> Command:
        self.settings.switch_page(False)
        self.outbox.announce(PageSwitched(False))
        return Go.BACK


class OffScreen(ListScreen):
    """Really switch off?"""

    equipment: Equipment
    scoreboard: Scoreboard
    evening: Evening
    outbox: Outbox

    def rows(self) -> list[Row]:
        rows = [BACK, Row("row.really_off", "power", self._switch_off, help="help.off")]
        if self.equipment.has_console:
            rows.append(Row("row.console", "gear", lambda: self.outbox.announce(ConsoleWanted()), help="help.console"))
        return rows

    def _switch_off(self) -> Command | None:
        """After a restart, the standings may be of an evening that has had its finale."""
        if self.scoreboard.has_finale and not self.evening.may_be_old:
            return Open(AwardsScreen(switches_off=True))
        self.outbox.announce(PowerOff())
        return None
