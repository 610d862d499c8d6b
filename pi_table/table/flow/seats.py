"""Changing the players in mid-game, or ending it."""

from functools import partial
from typing import Literal

from pi_table.table.dealer import Dealer
from pi_table.table.flow.joining import WhoScreen
from pi_table.table.flow.rows import BACK, ListScreen
from pi_table.table.flow.screen import Command, Go, Open, Row
from pi_table.table.people.people import People

Sitter = Literal["empty", "person", "robot"]


class SeatsScreen(ListScreen):
    """Who leaves or joins the game? Nothing changes until it is done, since dealing somebody in can't be undone."""

    dealer: Dealer
    people: People

    def prepare(self) -> None:
        session = self.dealer.playing
        self._now: dict[int, Sitter] = dict.fromkeys(session.open_seats, "empty")
        self._now |= {seat: "robot" if self.people[seat].robot else "person" for seat in session.game.seats}
        self._wanted = dict(sorted(self._now.items()))

    def rows(self) -> list[Row]:
        return [
            Row("row.done", "tick", self._change),
            *(
                Row(f"seat.{seat}", "", partial(self._step, seat), f"player.{who}", f"help.seat.{who}", seat)
                for seat, who in self._wanted.items()
            ),
        ]

    def _step(self, seat: int) -> None:
        """A seat that is in the game can't be left empty."""
        kinds: list[Sitter] = ["person", "robot", "empty"] if self._now[seat] == "empty" else ["person", "robot"]
        self._wanted[seat] = kinds[(kinds.index(self._wanted[seat]) + 1) % len(kinds)]

    def _change(self) -> Command:
        changes = {seat: who for seat, who in self._wanted.items() if who != self._now[seat]}
        for seat, who in changes.items():
            self.dealer.change_player(seat, robot=who == "robot")
        return Open(WhoScreen(), closes=True) if "person" in changes.values() else Go.BACK


class QuitScreen(ListScreen):
    """Really end the game?"""

    dealer: Dealer

    def rows(self) -> list[Row]:
        return [BACK, Row("row.really_quit", "cross", self._quit)]

    def _quit(self) -> Command:
        self.dealer.quit()
        return Go.LEAVE
