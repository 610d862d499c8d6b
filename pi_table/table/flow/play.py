"""The screens on which a game has the buttons."""

from dataclasses import dataclass
from typing import assert_never

from pi_table.games.inputs import Button, Press, Shown
from pi_table.games.protocol import Setup
from pi_table.table.buttons import EdgesLost
from pi_table.table.flow.commands import Command, GameOver
from pi_table.table.flow.screens import Screen
from pi_table.table.session import Session
from pi_table.table.timeline import Happening


@dataclass
class SessionScreen(Screen):
    """Hands what happens to a game, whose clock runs only while this screen is up."""

    session: Session
    urgent = True

    @property
    def mid_round(self) -> bool:
        return self.session.mid_round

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
            case Press() | Shown():
                self.session.feed(happening)
            case EdgesLost(us, button, until):
                if button is Button.CENTRE or button.seat in self.session.game.seats:
                    self.session.inputs_lost(us, until)
            case _:
                assert_never(happening)
        return self._over_if_won()

    def time_out(self, present: int) -> Command | None:
        self.session.time_out(present)
        return self._over_if_won()

    def _over_if_won(self) -> Command | None:
        return GameOver() if self.session.game.winners else None


class PlayScreen(SessionScreen):
    """A game that counts, and is recorded."""

    @property
    def game_waits(self) -> bool:
        return True


@dataclass
class PracticeScreen(SessionScreen):
    """An unrecorded game that teaches the one in `setup`."""

    setup: Setup
