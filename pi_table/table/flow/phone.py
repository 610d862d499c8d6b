"""The screens that come of having phones: the page's code, and what has been changed."""

from pi_table.games.inputs import SECOND
from pi_table.table.dealer import Dealer
from pi_table.table.equipment import Equipment
from pi_table.table.flow.rows import BACK, ListScreen
from pi_table.table.flow.screen import Command, Go, Open, Prompt, Return, Row
from pi_table.table.messages import Outbox, PageSwitched
from pi_table.table.people.people import People
from pi_table.table.settings.settings import Settings


class PhoneScreen(Prompt):
    """The code that opens the page. A slap asks to switch the page off."""

    equipment: Equipment

    def slap(self, seat: int) -> Command | None:
        return Open(PhoneOffScreen())


class PhoneOffScreen(ListScreen):
    """Really switch the page off?"""

    settings: Settings
    outbox: Outbox

    def rows(self) -> list[Row]:
        return [BACK, Row("row.stop_page", "cross", self._switch_off)]

    def _switch_off(self) -> Command:
        assert self.back_to and self.back_to.back_to
        self.settings.switch_page(False)
        self.outbox.announce(PageSwitched(False))
        return Return(self.back_to.back_to)


class NewsScreen(Prompt):
    """The first of the changes that the game has just had. The centre goes through them."""

    dealer: Dealer
    people: People
    deaf_us = SECOND // 2

    def prepare(self) -> None:
        self.notices = self.dealer.tell_notices()

    def centre(self) -> Command | None:
        if len(self.notices) == 1:
            return Go.BACK
        del self.notices[0]
        return Return(self)
