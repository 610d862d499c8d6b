"""The screens that any press puts away."""

from pi_table.games.inputs import SECOND
from pi_table.table.dealer import Dealer
from pi_table.table.evening import Evening
from pi_table.table.flow.screen import Command, Go, Prompt

NIGHT_US = 6 * 3600 * SECOND  # a sleep this long ends the evening


class AsleepScreen(Prompt):
    """Dark and silent."""

    evening: Evening
    dealer: Dealer
    awake = False
    _is_morning = False

    @property
    def deadline(self) -> int | None:
        return None if self._is_morning else self.since + NIGHT_US

    def time_out(self, present: int) -> Command | None:
        self._is_morning = True
        self.evening.end()
        return None

    def slap(self, seat: int) -> Command | None:
        return self.centre()

    def centre(self) -> Command | None:
        return Go.HOME if self._is_morning and not self.dealer.under_way else Go.BACK


class DamageScreen(Prompt):
    """Which stored files could not be read."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names

    def slap(self, seat: int) -> Command | None:
        return Go.BACK


class NoticeScreen(Prompt):
    """What is wrong with the config."""

    def __init__(self, message: str) -> None:
        self.message = message

    def slap(self, seat: int) -> Command | None:
        return Go.BACK
