"""The screens that come of having phones: the page's code, and what has been changed."""

from pi_table.games.inputs import SECOND
from pi_table.table.dealer import Dealer
from pi_table.table.equipment import Equipment, Network
from pi_table.table.flow.screen import Command, Go, Prompt, Return
from pi_table.table.messages import Outbox, WifiWanted
from pi_table.table.people.people import People


class PhoneScreen(Prompt):
    """The code that opens the page. With no network it first offers the table's own Wi-Fi, and then has that code."""

    equipment: Equipment
    outbox: Outbox
    has_joined = False

    @property
    def offers_wifi(self) -> bool:
        page = self.equipment.page
        return page.trouble == "no_network" and page.wifi != "absent" and not page.network

    @property
    def to_join(self) -> Network | None:
        page = self.equipment.page
        return page.network if page.wifi == "up" and not self.has_joined else None

    def slap(self, seat: int) -> Command | None:
        return Go.BACK

    def centre(self) -> Command | None:
        if self.offers_wifi:
            self.outbox.announce(WifiWanted())
        elif self.to_join:
            self.has_joined = True
        else:
            return Go.BACK
        return Return(self)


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
