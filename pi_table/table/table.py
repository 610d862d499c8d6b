"""Stamped inputs in, state and effects out.

The table's time trails the clock. It never passes an edge that is unread or undecided, so a stalled process can't
call a player slow who pressed in time, and it stays a little back, so that edges read out of order can be sorted.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import assert_never

from pi_table.games.inputs import MS, Button, Doubt, Heard, Press, Shown, soonest
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import KeysDown, SpareKey
from pi_table.table.buttons.gestures import Runs
from pi_table.table.buttons.rollover import Rollover
from pi_table.table.buttons.signals import Edge, FromController, Stalled, Wiring
from pi_table.table.dealer import Dealer
from pi_table.table.equipment import Equipment, FromEquipment
from pi_table.table.evening import Evening
from pi_table.table.facing import Facing
from pi_table.table.flow import spare_keys
from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.joining import ResumeScreen
from pi_table.table.flow.learning import LearnScreen
from pi_table.table.flow.menus import MenuScreen, SettingsScreen
from pi_table.table.flow.navigator import Navigator
from pi_table.table.flow.pauses import AsleepScreen, DamageScreen, NoticeScreen
from pi_table.table.flow.phone import PhoneScreen
from pi_table.table.flow.rows import ListScreen
from pi_table.table.flow.screen import Open, Screen
from pi_table.table.flow.standings import OverScreen
from pi_table.table.flow.twins import TwinsScreen
from pi_table.table.listener import Listener
from pi_table.table.messages import (
    Asked,
    CallLearned,
    ConfigFault,
    Effect,
    FilesDamaged,
    Input,
    Listen,
    Outbox,
    PageSwitched,
    Restored,
    ScreenChanged,
    ShowPage,
    StartTest,
)
from pi_table.table.notices import Notices
from pi_table.table.people.help import Help
from pi_table.table.people.people import People
from pi_table.table.plan import Plan
from pi_table.table.record import Replay
from pi_table.table.remote.players import PlayerChanges
from pi_table.table.remote.remote import Remote
from pi_table.table.remote.rules import RuleChanges
from pi_table.table.saved import Saved, Waiting
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.scoring.scores import Past
from pi_table.table.scoring.tally import Tally
from pi_table.table.settings.house_rules import HouseRules
from pi_table.table.settings.settings import Configured, Settings
from pi_table.table.stored import Stored, Written
from pi_table.table.timeline import Happening, Timeline

TRAIL_US = 3 * MS


class Table:
    """The whole table but for its devices. It hands each press, and each deadline, to the screen that is up."""

    def __init__(
        self,
        saved: Saved,
        configured: Configured,
        house: HouseRules,
        closed: Mapping[Button, bool],
        rng: Random,
        now: int,
    ) -> None:
        self.timeline = Timeline(now - TRAIL_US)
        self.buttons = Buttons(closed, self.now, saved.keymap)
        self.controllers = self.buttons.controllers
        self.rollover = Rollover(self.controllers)
        self.facing = Facing(self.now)
        self._runs = Runs()
        self.pushed_at = self._pressed_at = self.now  # when a button last went down, and last moved at all
        self._configured, self._rng = configured, rng
        self._outbox = Outbox()
        self.equipment = Equipment(configured.display)
        self._announced_screen = ""
        self._start_from(saved, house)

    def _start_from(self, saved: Saved, house: HouseRules) -> None:
        outbox, equipment, rng = self._outbox, self.equipment, self._rng
        self.notices = notices = Notices()
        self.settings = settings = Settings(saved.preferences, self._configured, house, equipment)
        # Numbers are drawn apart from the cards, so that who sits down changes no deal.
        ids = Random(f"{rng.getstate()} {saved.scores.counted} {len(saved.scores.tonight)}")
        self.people = people = People(saved.roster, saved.guests, ids)
        self.help = help = Help(saved.help, people, house.boxes)
        self.scoreboard = scoreboard = Scoreboard(saved.scores, people, house.boxes)
        self.plan = plan = Plan(settings, people, help)
        self.dealer = dealer = Dealer(plan, people, help, scoreboard, notices, outbox, rng)
        self.evening = evening = Evening(people, help, scoreboard, plan, outbox)

        parts = outbox, notices, equipment, settings, people, help, scoreboard, plan, dealer, evening
        self.navigator = Navigator((*parts, self.buttons, self.controllers, self.rollover), self.timeline)
        self._listener = Listener(people, settings, equipment, outbox)
        player_changes = PlayerChanges(people, help, scoreboard, dealer, notices, self.navigator, outbox)
        rule_changes = RuleChanges(settings, plan, dealer, notices)
        self.remote = Remote(player_changes, rule_changes, self.navigator, dealer, notices, outbox)

        self._announced = tuple(saved.waiting if isinstance(each, Waiting) else each for each in self._stored)
        if saved.game:
            self._take_up(*saved.game)
        self.remote.take_up(saved.waiting)

    @property
    def now(self) -> int:
        return self.timeline.now

    @property
    def screen(self) -> Screen:
        return self.navigator.screen

    @property
    def is_caught_up(self) -> bool:
        """No edge is undecided, and nothing waits for its time."""
        return not self.timeline and self.buttons.undecided_from is None

    def advance(self, clock: int, inputs: Iterable[Input]) -> list[Effect]:
        """`inputs` must include every new edge up to `clock`. The caller draws the table afterwards."""
        for arrived in inputs:
            self._receive(arrived)
        present = clock - TRAIL_US
        self.timeline.add(self.buttons.settle(present))
        if (undecided := self.buttons.undecided_from) is not None:
            present = min(present, undecided)

        for happening in self.timeline.take_until(present):
            self._pass_time(happening.us, present)
            if isinstance(happening, KeysDown):
                for doubt in self.rollover.take(happening):
                    self._hand_over(doubt)
            else:
                self._hand_over(happening)
        self._pass_time(present, present)
        if self.remote.follow(self.now):
            self._pass_time(present, present)  # a notice may be due at once
        # Not while something waits: the buttons' state would be ahead of what the screen has been told.
        while not self.timeline and (command := self.screen.inspect(self.buttons, self.now)):
            self.navigator.follow(command)
        self._listener.follow(self.screen, self.now)
        self.screen.drawn()
        return [*self._take_effects(), *self.buttons.take_troubles(clock)]

    def wake_at(self, redraw_at: int | None = None) -> int | None:
        """The clock time at which `advance` next has work, or the table's time reaches `redraw_at`."""
        deadline, undecided = self._deadline, self.buttons.undecided_from
        past_deadline = None if deadline is None else deadline + 1
        wanted = soonest(self.timeline.next_us, past_deadline, redraw_at, *self.buttons.afterglows(self.now).values())
        if wanted is not None and undecided is not None and wanted > undecided:
            wanted = None  # the table's time can't get there until the debounce has decided
        wanted = soonest(wanted, self.buttons.deadline)
        return None if wanted is None else wanted + TRAIL_US

    def _take_up(self, replay: Replay, tally: Tally) -> None:
        self.dealer.take_up(replay, tally)
        if replay.ended:
            self.dealer.resume()
        self.navigator.begin(OverScreen() if replay.ended else ResumeScreen())

    def _restore(self, saved: Saved, house: HouseRules) -> None:
        """The devices and the page stay as they are."""
        wants_page = self.settings.wants_page
        self.screen.leave(self.now)
        self._outbox.announce(Listen(on=False))
        self.controllers.recall(saved.keymap)
        self._start_from(saved, house)
        self.settings.wants_page = wants_page

    def _receive(self, arrived: Input) -> None:
        match arrived:
            case Edge():
                self.timeline.add(self.buttons.edge(arrived))
            case Shown() | Heard():
                self.timeline.add([arrived])
            case Wiring():
                self.buttons.rewire(arrived, self.now)
            case Stalled(us, until):
                self.timeline.add(Doubt(us, button, lasts_us=until - us) for button in Button)
            case CallLearned():
                if isinstance(self.screen, CallsScreen):
                    self.screen.learned(arrived, self.now)
            case Asked():
                self.remote.ask(arrived)
            case ConfigFault(message):
                self.navigator.follow(Open(NoticeScreen(message)))
            case FilesDamaged(names):
                self.navigator.follow(Open(DamageScreen(names)))
            case Restored(saved, house):
                self._restore(saved, house)
            case Past():
                self.scoreboard.take_past(arrived)
            case StartTest(stages):
                self.navigator.follow(Open(TestScreen(stages)))
            case ShowPage():
                self.settings.wants_page = True
                self._outbox.announce(PageSwitched(True))
                self.navigator.follow(Open(PhoneScreen()))
            case _ if isinstance(arrived, FromController):
                self.timeline.add(self.buttons.keys.take(arrived))
            case _ if isinstance(arrived, FromEquipment):
                self.equipment.take(arrived)
            case _:
                assert_never(arrived)

    def _hand_over(self, happening: Happening) -> None:
        if isinstance(happening, Press):
            self._pressed_at = self.now
            self.pushed_at = self.now if happening.down else self.pushed_at
            self.facing.note(happening, self.now)
            screen = self.screen
            if happening.down and not isinstance(screen, ListScreen):  # there, anybody presses any button
                self.rollover.pressed(happening.button)
            if self._runs.is_left_over(happening, screen.since, screen.slap_gap_us) and not screen.mid_round:
                return
        if isinstance(happening, SpareKey) and not isinstance(self.screen, LearnScreen | TwinsScreen):
            self.navigator.follow(spare_keys.answer(happening, self.screen, self.controllers))
        else:
            self.navigator.follow(self.screen.take(self.timeline.as_of_now(happening)))

    @property
    def _deadline(self) -> int | None:
        """The screen's own, the menu's, or the time to fall asleep. Robots' presses don't put that off."""
        after_us = self._configured.sleep_after_us
        sleep_at = self._pressed_at + after_us if after_us and self.screen.may_sleep else None
        return soonest(self.screen.deadline, self.screen.menu_at, sleep_at)

    def _pass_time(self, until: int, present: int) -> None:
        while (deadline := self._deadline) is not None and deadline < until:
            self.timeline.move_to(deadline)
            if deadline == self.screen.menu_at:
                rows = self.screen.menu_rows()
                self.navigator.follow(Open(MenuScreen(rows) if rows else SettingsScreen()))
            elif deadline == self.screen.deadline:
                self.navigator.follow(self.screen.time_out(present))
            else:
                self.navigator.follow(Open(AsleepScreen()))
        self.timeline.move_to(until)

    @property
    def _stored(self) -> tuple[Stored, ...]:
        people, settings = self.people, self.settings
        of_people = people.roster, people.guests, self.help.given, self.scoreboard.scores
        return *of_people, settings.preferences, settings.house.overrides, self.controllers.keymap, self.remote.waiting

    def _take_effects(self) -> list[Effect]:
        """The scores come after the lines that they count, and the players before the lines that name them."""
        if self._announced_screen != self.screen.name:
            self._announced_screen = self.screen.name
            self._outbox.announce(ScreenChanged(self.screen.name))
        were, self._announced = self._announced, self._stored
        changed = [now for was, now in zip(were, self._announced, strict=True) if now is not was and now != was]
        first = [each for each in changed if each.written is Written.BEFORE_RECORDS]
        return [*first, *self._outbox.take(), *(each for each in changed if each not in first)]
