"""Tango with the printed deck, as the table plays it. It sees no card, so the players tell it what it can't know."""

from collections.abc import Iterator

from pi_table.games.inputs import Button, Crowning, Line, Press, Void
from pi_table.games.tango.controls.question import TAKE_BACK_US
from pi_table.games.tango.controls.shared import Controls
from pi_table.games.tango.events import RaceRun, TimeUp
from pi_table.games.tango.lines import Lay, Lead, Missed, Settle, Slap
from pi_table.games.tango.phases import Clocked, Phase, Race, Rest
from pi_table.games.tango.printed import PrintedReferee


class PrintedGame(PrintedReferee, Controls):
    """Any seat's press stops the clock. If the others follow it is a race, and if it is held a challenge."""

    _claim: tuple[int, int] | None = None  # who says that they have won, and when
    _has_let_go = False  # somebody in this race, before their press became a hold

    @property
    def asks_who_won(self) -> bool:
        """The clock runs out after a last card too. After the last round, the fewest cards win."""
        if self.has_played_last_round:
            return not self.missed
        return isinstance(self.outcome, TimeUp) and not self.somebody_pays

    @property
    def claim(self) -> tuple[int, int] | None:
        return self._claim if self.asks_who_won else None

    @property
    def missed(self) -> tuple[int, ...]:
        """Those who are last for not slapping. They can slap to say that there was no tarantula."""
        run = self.outcome
        return run.last if isinstance(run, RaceRun) and run.gap_us is None and not self.somebody_pays else ()

    @property
    def objections(self) -> dict[int, int]:
        """Hands are left down in a race, and it is taken for one once most have slapped."""
        is_race = isinstance(self.phase, Race) and 2 * len(self.phase.slaps) > len(self.seats)
        return {} if is_race else super().objections

    @property
    def goes_on_from(self) -> int:
        return max(super().goes_on_from, self.claim[1] + TAKE_BACK_US if self.claim else 0)

    def _enter(self, phase: Phase) -> None:
        super()._enter(phase)
        self._claim, self._has_let_go = None, False

    def _records_doubt(self, button: Button) -> bool:
        return button is not Button.CENTRE and isinstance(self.phase, Clocked)

    def _press_in_round(self, press: Press, clock: Clocked) -> Iterator[Line]:
        seat, slaps = press.button.seat, clock.slaps if isinstance(clock, Race) else {}
        self._has_let_go |= self.holds.end_short(press)
        if not press.down or clock is not self.phase:
            return
        if not seat and not slaps and not self._is_double_hit(press, clock):
            yield Lay(press.us, None)
        if seat and seat not in slaps:
            yield Slap(press.us, seat, press.late_us, press.resolution_us)
        if seat and self.mid_round:
            self.holds[press.button] = press.us + self._hold_us

    def _press_in_rest(self, press: Press, rest: Rest) -> Iterator[Line]:
        seat, holds_at = press.button.seat, self.holds.get(press.button)
        yield from super()._press_in_rest(press, rest)
        if not seat or press.down or not holds_at or not rest.listens_from + self._hold_us <= holds_at >= press.us:
            return
        if self.asks_who_won:
            self._claim = None if self.claim else (seat, press.us)  # anybody's slap undoes it
        elif seat in self.missed and isinstance(self.outcome, RaceRun):
            yield Settle(press.us, "failed", "player", next(iter(self.outcome.slaps_us)))

    def _run_out(self, us: int) -> Iterator[Line]:
        race = self.phase
        if not isinstance(race, Race):
            yield self._too_slow(us)
            return
        missing, still_down = race.missing(self.seats), list(self.holds)
        was_a_race = len(missing) <= len(race.slaps)  # with fewer slaps than that, there was no tarantula
        if unsure := race.doubted(missing):
            yield Void(us, line=unsure)
        elif not self._has_let_go and all(holds_at <= us for holds_at in self.holds.values()):
            yield from self._challenge(us, next(iter(race.slaps)))  # the question covers a missed tarantula too
        elif was_a_race and (excuse := self._excuse(us, missing)):
            yield excuse
        else:
            yield Missed(us, missing if was_a_race else ())
            self.holds.update(dict.fromkeys(still_down, us + self._hold_us))

    def _go_on(self, us: int) -> Iterator[Line]:
        yield Crowning(us, self.claim[:1]) if self.claim else Lead(us, None)
