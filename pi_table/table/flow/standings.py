"""The screens of the evening as a whole."""

from dataclasses import dataclass

from pi_table.games.inputs import SECOND
from pi_table.table.flow.commands import GoOn, Leave
from pi_table.table.flow.rows import BACK, ListScreen, Row
from pi_table.table.flow.screens import Detour, Prompt
from pi_table.table.scoring.awards import Awarded


class StandingsScreen(Detour):
    """Tonight's wins, and the all-time bests. Outside a game, a slap asks to end the evening."""


class EndingScreen(Detour, ListScreen):
    """Really end the evening?"""

    def rows(self) -> list[Row]:
        return [BACK, Row("row.really_end", "trophy", GoOn())]


class SameEveningScreen(ListScreen):
    """The table has been off, and can't tell for how long."""

    def rows(self) -> list[Row]:
        return [Row("row.same_evening", "trophy", GoOn()), Row("row.new_evening", "people", Leave())]


@dataclass
class AwardsScreen(Prompt):
    """The first of the awards that are left, and after them all the champions."""

    honours: list[Awarded]
    champions: tuple[int, ...]
    deaf_us = SECOND

    def following(self) -> "AwardsScreen | None":
        has_more = len(self.honours) + bool(self.champions) > 1
        return AwardsScreen(self.honours[1:], self.champions) if has_more else None
