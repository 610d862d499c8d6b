"""The table makes an offer. A slap takes it, and the centre goes on without."""

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import FITTED, Rung
from pi_table.table.dealer import Dealer
from pi_table.table.flow.joining import WhoScreen
from pi_table.table.flow.screen import Command, Go, Open, Prompt
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.settings.settings import LEVEL, Settings

UNANSWERED_US = 10 * SECOND


class OfferScreen(Prompt):
    """Drumming is no answer."""

    deaf_us = SECOND
    slap_gap_us = 600 * MS


class HelpScreen(OfferScreen):
    """Would this player like help?"""

    help: Help
    people: People
    plan: Plan
    dealer: Dealer

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def slap(self, seat: int) -> Command | None:
        if seat != self.seat:
            return None
        self.help.give(self.plan.game, self.people.keep(seat).who, FITTED if self.plan.box.fits_help else 1)
        self.dealer.tell_help()
        return self.centre()

    def centre(self) -> Command | None:
        self.dealer.strugglers.asked(self.seat)
        return Go.BACK


class LateScreen(OfferScreen):
    """Somebody has slapped an empty seat. It may have been a stray hand, so the question goes away by itself."""

    dealer: Dealer
    deaf_us = SECOND // 2

    def __init__(self, seat: int) -> None:
        self.seat = seat

    @property
    def deadline(self) -> int | None:
        return self.since + UNANSWERED_US

    def time_out(self, present: int) -> Command | None:
        return Go.BACK

    def slap(self, seat: int) -> Command | None:
        if seat != self.seat:
            return None
        self.dealer.change_player(seat, robot=False)
        return Open(WhoScreen(), closes=True)


class RungScreen(OfferScreen):
    """After a game: the ladder's next step."""

    plan: Plan
    people: People
    settings: Settings

    @property
    def is_needed(self) -> bool:
        return bool(self.settings.next_rung(self.plan.game)) and not self.plan.modes

    def prepare(self) -> None:
        """Settled now, since a phone may change the rules meanwhile."""
        rung = self.settings.next_rung(self.plan.game)
        assert rung
        self.rung: Rung = rung

    def slap(self, seat: int) -> Command | None:
        if seat not in self.people.humans:
            return None
        self.settings.set_rules(self.plan.game, {LEVEL: self.rung.name})
        return Go.ON
