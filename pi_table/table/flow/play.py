"""The screens on which a game has the buttons."""

from typing import assert_never

from pi_table.games.abilities import IsToldItsWinners, Listens
from pi_table.games.inputs import SECOND, Button, Doubt, Heard, Press, Shown, soonest
from pi_table.table.buttons.buttons import Buttons, EdgesLost
from pi_table.table.buttons.controllers import KeyGone, SpareKey
from pi_table.table.buttons.debounce import Chatter
from pi_table.table.dealer import Dealer
from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.fault import FaultScreen, UnpluggedScreen
from pi_table.table.flow.phone import NewsScreen
from pi_table.table.flow.picking import CrowningScreen, HandicapsScreen, HelpScreen, LeavingScreen
from pi_table.table.flow.screen import Command, Go, Open, Row, Screen
from pi_table.table.flow.seats import QuitScreen, SeatsScreen
from pi_table.table.flow.standings import tonight_row
from pi_table.table.notices import Notices
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.session import Session
from pi_table.table.settings.settings import Settings
from pi_table.table.timeline import Happening

NEWS_AFTER_US = 6 * SECOND  # of quiet, by when a verdict has been seen and heard
MOST_VOIDS = 3  # for one line's sake, before the players are asked what to do about it


class SessionScreen(Screen):
    """Hands what happens to a game, whose clock runs only while this screen is up."""

    people: People
    dealer: Dealer
    plan: Plan
    session: Session
    urgent = True

    @property
    def mid_round(self) -> bool:
        return self.session.mid_round

    @property
    def may_sleep(self) -> bool:
        return not (self.mid_round and self.people.humans)

    @property
    def deadline(self) -> int | None:
        return self.session.deadline

    @property
    def menu_at(self) -> int | None:
        return self.session.menu_at

    def enter(self, now: int) -> None:
        super().enter(now)
        if not self.session.game.winners:  # the menu can end a game
            self.session.run(now)

    def leave(self, now: int) -> None:
        if not self.session.game.winners:
            self.session.pause(now)

    def drawn(self) -> None:
        self.session.drawn()

    def take(self, happening: Happening) -> Command | None:
        match happening:
            case Press(button=button) if button.seat in self.people.robots:
                pass  # nobody plays for a robot
            case Press() | Shown() | Heard():
                self.session.feed(happening)
            case SpareKey():
                pass
            case Doubt() | Chatter() | EdgesLost() | KeyGone() if happening.button not in self.session.buttons:
                pass
            case Doubt():
                if self.mid_round:
                    self.session.feed(happening)
            case Chatter(us, button, late_us):
                self.session.spoil(us, button, since=us - late_us)
            case EdgesLost(us, button, until) | KeyGone(us, button, until):
                self.session.inputs_lost(us, until, button)
            case _:
                assert_never(happening)
        return self._over_if_won()

    def time_out(self, present: int) -> Command | None:
        self.session.time_out(present)
        return self._over_if_won()

    def _over_if_won(self) -> Command | None:
        return Go.OVER if self.session.game.winners else None


class PlayScreen(SessionScreen):
    """A game that counts, and is recorded."""

    notices: Notices
    settings: Settings

    def prepare(self) -> None:
        self.session = self.dealer.session or self.dealer.deal(self.settings.preferences.robots)
        self.listens = isinstance(self.session.game, Listens)

    def enter(self, now: int) -> None:
        super().enter(now)
        self.dealer.review()

    @property
    def deadline(self) -> int | None:
        quiet_at = self.session.paused_at + NEWS_AFTER_US
        return soonest(self.session.deadline, quiet_at if self._has_news(quiet_at) else None)

    def menu_rows(self) -> list[Row]:
        session, humans, rows = self.session, self.people.humans, []
        if isinstance(session.game, IsToldItsWinners):
            rows.append(Row("row.crown", "crown", Open(CrowningScreen(), closes=True)))
        if session.voidable:
            rows.append(Row("row.void", "back", self._undo, help="help.void"))
        if humans and session.takes_help:
            rows.append(Row("row.handicaps", "child", Open(HandicapsScreen(), closes=True), help="help.handicaps"))
        if self.listens and self.plan.calls:
            rows.append(Row("row.calls", "microphone", Open(CallsScreen(), closes=True), help="help.calls"))
        if humans:
            rows.append(Row("row.leaving", "door", Open(LeavingScreen(), closes=True), help="help.leaving"))
        seats = Row("row.seats", "people", Open(SeatsScreen(), closes=True), help="help.seats")
        return [*rows, seats, tonight_row(closes=True), Row("row.quit", "cross", lambda: Open(QuitScreen()))]

    def take(self, happening: Happening) -> Command | None:
        """News is told and help is offered in place of the next round, so that the verdict is seen and heard first."""
        match happening:
            case Press(us, button=Button.CENTRE, down=False) if self.menu_at and not self.session.awaits_objections(us):
                if self._has_news(us):
                    return Open(NewsScreen())
                if seat := self.dealer.struggler():
                    return Open(HelpScreen(seat))
        return super().take(happening)

    def time_out(self, present: int) -> Command | None:
        assert self.deadline is not None
        return Open(NewsScreen()) if self._has_news(self.deadline) else super().time_out(present)

    def _has_news(self, us: int) -> bool:
        """There is none once the game is decided."""
        is_time = self.notices.are_waiting and not self.mid_round and not self.dealer.tally.winners
        return is_time and self.session.takes_changes and not self.session.awaits_objections(us)

    def _undo(self) -> Command:
        self.session.undo_round()
        return Go.BACK

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """No round begins while a button can't be played. A stuck one voids none: anybody can hold theirs down."""
        session, faults = self.session, buttons.faults
        if session.game.winners:
            return Go.OVER
        for button, trouble in faults.items():
            if trouble == "chattering" and self.mid_round and button in session.buttons:
                session.spoil(now, button, since=now)
        if self.mid_round:
            return None
        unplugged = buttons.controllers.unplugged
        for button in session.buttons:
            if button in unplugged:
                return Open(UnpluggedScreen(button))
            if fault := faults.get(button):
                return Open(FaultScreen(button, fault))
            if button is not Button.CENTRE and session.sat_out_a_round(buttons.held_from(button)):
                return Open(FaultScreen(button, "stuck"))
            if session.voids[button] >= MOST_VOIDS:
                return Open(FaultScreen(button, "voiding"))
        return None


class PracticeScreen(SessionScreen):
    """An unrecorded game that teaches the one that is planned."""

    @property
    def is_needed(self) -> bool:
        return bool(self.plan.teach and self.plan.box.practice(self.plan.setup()))

    def prepare(self) -> None:
        practice = self.plan.box.practice(self.plan.setup())
        assert practice
        self.session = self.dealer.practice(practice)

    def menu_rows(self) -> list[Row]:
        return [Row("row.skip_practice", "cross", Go.LEAVE)]
