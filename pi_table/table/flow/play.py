"""The screens on which a game has the buttons."""

from dataclasses import dataclass
from typing import assert_never

from pi_table.games.abilities import ChangesHandicaps, Listens
from pi_table.games.inputs import SECOND, Button, Doubt, Heard, Press, Shown, soonest
from pi_table.games.protocol import Setup
from pi_table.table.buttons.buttons import Buttons, EdgesLost
from pi_table.table.buttons.controllers import KeyGone, SpareKey
from pi_table.table.buttons.debounce import Chatter
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import Command, GameOver, OfferHelp, TellFault, TellNews, TellUnplugged
from pi_table.table.flow.screens import Screen
from pi_table.table.session import Session
from pi_table.table.timeline import Happening

NEWS_AFTER_US = 6 * SECOND  # of quiet, by when a verdict has been seen and heard
MOST_VOIDS = 3  # for one line's sake, before the players are asked what to do about it


@dataclass
class SessionScreen(Screen):
    """Hands what happens to a game, whose clock runs only while this screen is up."""

    session: Session
    urgent = True

    @property
    def mid_round(self) -> bool:
        return self.session.mid_round

    @property
    def may_sleep(self) -> bool:
        return not (self.mid_round and self.session.players.people)

    @property
    def deadline(self) -> int | None:
        return self.session.deadline

    @property
    def menu_at(self) -> int | None:
        return self.session.menu_at

    def enter(self, now: int) -> None:
        super().enter(now)
        self.session.run(now)

    def leave(self, now: int) -> None:
        if not self.session.game.winners:
            self.session.pause(now)

    def drawn(self) -> None:
        self.session.drawn()

    def take(self, happening: Happening) -> Command | None:
        match happening:
            case Press(button=button) if button.seat in self.session.players.robots:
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
        return GameOver() if self.session.game.winners else None


@dataclass
class PlayScreen(SessionScreen):
    """A game that counts, and is recorded."""

    evening: Evening

    def __post_init__(self) -> None:
        self.listens = isinstance(self.session.game, Listens) and self.session.game.ears is not None

    @property
    def game_waits(self) -> bool:
        return True

    @property
    def deadline(self) -> int | None:
        quiet_at = self.session.paused_at + NEWS_AFTER_US
        return soonest(super().deadline, quiet_at if self._has_news(quiet_at) else None)

    def take(self, happening: Happening) -> Command | None:
        """News is told and help is offered in place of the next round, so that the verdict is seen and heard first."""
        match happening:
            case Press(us, button=Button.CENTRE, down=False) if self.menu_at and not self.session.awaits_objections(us):
                if self._has_news(us):
                    return TellNews()
                seat = self.evening.needs_help(self.session.name)
                if seat and isinstance(self.session.game, ChangesHandicaps):
                    return OfferHelp(seat)
        return super().take(happening)

    def time_out(self, present: int) -> Command | None:
        assert self.deadline is not None
        return TellNews() if self._has_news(self.deadline) else super().time_out(present)

    def _has_news(self, us: int) -> bool:
        is_time = not self.mid_round and not self.session.awaits_objections(us)
        return is_time and bool(self.evening.untold(self.session.name))

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        """No round begins while a button can't be played. A stuck one voids none: anybody can hold theirs down."""
        session, faults = self.session, buttons.faults
        for button in session.buttons:
            if faults.get(button) == "chattering" and self.mid_round:
                session.spoil(now, button, since=now)
            if self.mid_round:
                continue
            if button in buttons.controllers.unplugged:
                return TellUnplugged(button)
            if fault := faults.get(button):
                return TellFault(button, fault)
            if button is not Button.CENTRE and session.sat_out_a_round(buttons.held_from(button)):
                return TellFault(button, "stuck")
            if session.voids[button] >= MOST_VOIDS:
                return TellFault(button, "voiding")
        return None


@dataclass
class PracticeScreen(SessionScreen):
    """An unrecorded game that teaches the one in `setup`."""

    setup: Setup
