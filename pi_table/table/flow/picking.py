"""The screens on which players answer with their own buttons, and the offer of help."""

from dataclasses import dataclass, field

from pi_table.games.inputs import SECOND
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import Back, GoOn
from pi_table.table.flow.rows import ListScreen, Row
from pi_table.table.flow.screens import Detour, Screen
from pi_table.table.session import Session


class HandicapsScreen(Detour):
    """Each slap gives that player the next level of help. A game under way is told when it is done."""

    def __init__(self, back_to: Screen, evening: Evening, game: str) -> None:
        super().__init__(back_to)
        self.evening, self.game = evening, game
        self.slapped: int | None = None
        self._before = {seat: evening.handicap(game, seat) for seat in sorted(evening.players.people)}

    @property
    def levels(self) -> dict[int, int]:
        return {seat: self.evening.help_level(self.game, seat) for seat in self._before}

    @property
    def changed(self) -> list[int]:
        return [seat for seat, before in self._before.items() if self.evening.handicap(self.game, seat) != before]

    def step(self, seat: int) -> None:
        if seat in self._before:
            self.slapped = seat
            self.evening.step_help(self.game, seat)


@dataclass
class HelpScreen(Detour, ListScreen):
    """Would this player like more help?"""

    session: Session
    seat: int
    deaf_us = SECOND

    def rows(self) -> list[Row]:
        return [Row("row.accept", "child", GoOn()), Row("row.decline", "play", Back())]


@dataclass
class MarkingScreen(Detour):
    """A slap marks a person, or unmarks them, and the centre settles it. With nobody marked it leads back."""

    session: Session
    marked: set[int] = field(default_factory=set)
    slapped: int | None = None

    @property
    def seats(self) -> list[int]:
        return [seat for seat in self.session.game.seats if seat in self.session.players.people]

    def step(self, seat: int) -> None:
        if seat in self.seats:
            self.marked, self.slapped = self.marked ^ {seat}, seat


class LeavingScreen(MarkingScreen):
    """Who is leaving the game?"""


class CrowningScreen(MarkingScreen):
    """Who has won?"""
