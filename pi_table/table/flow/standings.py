"""The screens of a game's winners, and of the evening as a whole."""

from pi_table.games.inputs import SECOND, Press
from pi_table.table.dealer import Dealer
from pi_table.table.evening import Evening
from pi_table.table.flow.rows import BACK, ListScreen
from pi_table.table.flow.screen import Command, Go, Open, Prompt, Return, Row
from pi_table.table.messages import Outbox, PowerOff
from pi_table.table.people.people import People
from pi_table.table.people.players import Player
from pi_table.table.scoring.awards import awards
from pi_table.table.scoring.places import places
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.timeline import Happening

DRUM_US = SECOND  # between two slaps, at most
AWARD_US, CHAMPIONS_US = 7 * SECOND, 11 * SECOND  # to be seen and heard, with a second more for each champion


def tonight_row(closes: bool) -> Row:
    return Row("row.tonight", "trophy", Open(StandingsScreen(), closes), help="help.tonight")


class OverScreen(Prompt):
    """The winners, and then the evening so far."""

    dealer: Dealer
    people: People
    scoreboard: Scoreboard
    evening: Evening
    deaf_us = 3 * SECOND

    def prepare(self) -> None:
        tally = self.dealer.tally
        self.game, self.winners = tally.game, tuple(tally.winners)
        self.places: list[tuple[int, Player]] = places(tally, self.dealer.playing.game)
        self.crowned = [player for place, player in self.places if place == 1]
        self.new_bests = set(tally.result(is_over=True).bests.get(tally.game, ()))
        self.dealer.finish()
        self.evening.may_be_old = False
        self.drummed_until = 0
        self._slapped_at: int | None = None
        self._leaves_at: int | None = None

    @property
    def deadline(self) -> int | None:
        return self._leaves_at

    def take(self, happening: Happening) -> Command | None:
        """The win is shown for as long as anybody drums. Only a slap by itself leads back to joining."""
        if not (isinstance(happening, Press) and happening.button.seat):
            return super().take(happening)
        if happening.down:
            us, is_drumming = happening.us, self._slapped_at is not None and happening.us < self._slapped_at + DRUM_US
            self.drummed_until = us + DRUM_US if is_drumming else self.drummed_until
            self._leaves_at = None if is_drumming or us < self.since + self.deaf_us else us + DRUM_US
            self._slapped_at = us
        return None

    def time_out(self, present: int) -> Command | None:
        return Go.JOIN

    def centre(self) -> Command | None:
        return Go.ON if len(self.people) > 1 else Go.JOIN


class StandingsScreen(Prompt):
    """Tonight's wins, and the all-time bests. Outside a game, a slap asks to end the evening."""

    dealer: Dealer
    people: People
    scoreboard: Scoreboard

    def slap(self, seat: int) -> Command | None:
        return Go.BACK if self.dealer.under_way else Open(EndingScreen())


class EndingScreen(ListScreen):
    """Really end the evening?"""

    def rows(self) -> list[Row]:
        return [BACK, Row("row.really_end", "trophy", Go.AWARDS)]


class AwardsScreen(Prompt):
    """The first of the awards that are left, and after them all the champions. The evening then ends.

    If it `switches_off`, it goes on by itself and ends nothing: the table may only be moving to another room.
    """

    scoreboard: Scoreboard
    evening: Evening
    outbox: Outbox
    deaf_us = SECOND

    def __init__(self, switches_off: bool = False) -> None:
        self.switches_off = switches_off

    @property
    def may_sleep(self) -> bool:
        return not self.switches_off

    @property
    def deadline(self) -> int | None:
        lasts_us = AWARD_US if self.awards else CHAMPIONS_US + len(self.champions) * SECOND
        return self.since + lasts_us if self.switches_off else None

    @property
    def has_more(self) -> bool:
        return len(self.awards) + bool(self.champions) > 1

    def prepare(self) -> None:
        totals = self.scoreboard.totals
        self.awards, self.champions = awards(totals.tonight, self.scoreboard.boxes), totals.leaders

    def inspect(self, buttons: object, now: int) -> Command | None:
        return None if self.awards or self.champions else self.centre()

    def time_out(self, present: int) -> Command | None:
        return self.centre()

    def centre(self) -> Command | None:
        if self.has_more:
            del self.awards[0]
            return Return(self)
        if self.switches_off:
            self.outbox.announce(PowerOff())
            return Go.BACK
        self.evening.end()
        return Go.ON
