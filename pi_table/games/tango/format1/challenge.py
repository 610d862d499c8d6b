"""A challenge, from the slap that stops the round to its settling.

One gesture does it all. A hold says "that was wrong": it challenges, owns up, and votes for the challenge.
A tap says "no": it turns to the next charge, appeals, and votes against.

    stopped ─hold─► owning_up ─► voting          Each stage may be the last.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal

from pi_table.games.inputs import MS, SECOND, Line, Press
from pi_table.games.tango import lines
from pi_table.games.tango.format1.charges import Charge, opinion, replay_us
from pi_table.games.tango.lines import Judge, Outcome
from pi_table.games.tango.options import Options
from pi_table.games.tango.witness import Witness

Stage = Literal["stopped", "owning_up", "voting"]
Meaning = Literal["challenge", "own_up", "vote"]

LASTS_US: dict[Stage, int] = {"stopped": 3500 * MS, "owning_up": 4 * SECOND, "voting": 6 * SECOND}
UNSURE_US = 2 * SECOND  # more to own up in, when nothing else may settle it: a child must hear the question out
APPEAL_US = 3 * SECOND  # more, when the table has stopped the round: nobody saw that coming
LONG_HOLD = 3  # times a hold: it takes this to own up unasked, since joining in the challenge takes a hold too
TOGETHER_US = 800 * MS  # a press this soon after a stop was on its way already


class OldChallenge:
    """Nobody is blamed while it lasts. It is over once it has `settled`, or has been `dropped` for want of a hold."""

    def __init__(
        self, us: int, people: Collection[int], charges: Callable[[int], list[Charge]], witness: Witness, rules: Options
    ) -> None:
        """`charges` gives those that a seat could make."""
        self.since = self.stage_since = us
        self.stage: Stage = "stopped"
        self.objectors: list[int] = []  # who stopped the round, the first first
        self.by: int | None = None  # the challenger; there is none if the table stopped the round
        self.charges: Sequence[Charge] = ()
        self.holds: dict[int, int] = {}  # for each press under way, when it becomes a hold
        self.votes: dict[int, bool] = {}  # whether it was wrong
        self.settled: lines.Settle | None = None
        self.dropped = False
        self.stage_ends_at = us + LASTS_US["stopped"]
        self._down_at: dict[int, int] = {}
        self._turns_left = 0  # to another charge
        self._people = people
        self._charges_of = charges
        self._witness = witness
        self._hold_us = rules.hold_ms * MS

    @property
    def charge(self) -> Charge:
        return self.charges[0]

    @property
    def voters(self) -> list[int]:
        return [seat for seat in sorted(self._people) if seat not in (self.by, self.charge.seat)]

    @property
    def ends_at(self) -> int:
        """When a press becomes a hold, or this stage ends. It waits for a hold that it has asked for."""
        if any(map(self._is_asked, self.holds)):
            return min(self.holds.values())
        return min([*self.holds.values(), self.stage_ends_at])

    def meaning_of_hold(self, seat: int) -> Meaning:
        match self.stage:
            case "stopped":
                likeliest = self._charges_of(self.objectors[0])[0]
                is_suspect = seat == likeliest.seat and likeliest.turn.after and seat not in self.objectors
                return "own_up" if is_suspect else "challenge"
            case "voting" if seat != self.charge.seat:
                return "vote"
        return "own_up"

    def stop(self, objectors: Sequence[int], holds: Mapping[int, int]) -> None:
        self.objectors, self.holds = list(objectors), dict(holds)

    def open(self, us: int, by: int | None, charges: Sequence[Charge]) -> list[Line]:
        self.by, accused = by, charges[0].seat
        self._turns_left = len(charges) if len(charges) > 1 else 0
        held, self.holds = self.holds, {}
        for seat, at in held.items():
            if seat == accused and charges[0].turn.after:  # one who was objecting too must hold on for longer
                self.holds[seat] = us + 2 * self._hold_us if seat in self.objectors else at
            elif seat not in self.objectors:
                self.holds[seat] = at + (LONG_HOLD - 1) * self._hold_us
        return self._hear(us, charges)

    def press(self, press: Press) -> list[Line]:
        seat = press.button.seat
        if seat is None or seat not in self._people:
            return []
        if not press.down:
            self.holds.pop(seat, None)
            self.stage_ends_at = max(self.stage_ends_at, press.us)
            down_at = self._down_at.pop(seat, None)
            is_tap = down_at is not None and self.stage_since <= down_at >= press.us - self._hold_us
            return self._on_tap(press.us, seat) if is_tap else []
        if press.us < self.since + TOGETHER_US:
            if self.stage == "stopped" and self._charges_of(seat) and seat not in self.objectors:
                self.objectors.append(seat)
            elif self.stage != "stopped" and self.by is None:
                return []
        if press.us <= self.stage_ends_at:  # or two players could put the end off for ever
            self._down_at[seat] = press.us
            self.holds[seat] = press.us + self._hold_us * (1 if self._is_asked(seat) else LONG_HOLD)
        return []

    def time_out(self) -> list[Line]:
        us = self.ends_at
        seat = next((seat for seat, at in self.holds.items() if at == us), None)
        self.stage_ends_at = max(self.stage_ends_at, us)
        return self._on_hold(us, seat) if seat else self._on_silence(us)

    def _is_asked(self, seat: int) -> bool:
        return self.stage != "owning_up" or seat == self.charge.seat

    def _on_hold(self, us: int, seat: int) -> list[Line]:
        match self.meaning_of_hold(seat):
            case "challenge":  # one who joins in late backs whoever stopped the round
                by = seat if seat in self.objectors else self.objectors[0]
                return self.open(us, by, self._charges_of(by))
            case "own_up":
                return self._settle(us, "owned_up", "player", seat)
            case "vote":
                del self.holds[seat]
                return self._vote(us, seat, was_wrong=True)

    def _on_tap(self, us: int, seat: int) -> list[Line]:
        match self.stage:
            case "owning_up" if seat == self.by and self._turns_left:
                self._turns_left -= 1
                return self._hear(us, [*self.charges[1:], self.charge])
            case "owning_up" if self.by is None and seat == self.charge.seat:  # an appeal
                return self._call_vote(us)
            case "voting":
                return self._vote(us, seat, was_wrong=False)
        return []

    def _on_silence(self, us: int) -> list[Line]:
        match self.stage:
            case "stopped":
                self.dropped = True
                return []
            case "owning_up":
                heard = opinion(self.charge, self._witness)
                return self._call_vote(us) if heard == "unsure" else self._decide(us, heard == "wrong", "table")
            case "voting":
                return self._count(us)

    def _hear(self, us: int, charges: Sequence[Charge]) -> list[Line]:
        self.charges = charges
        turn = self.charge.turn
        more_us = UNSURE_US if opinion(self.charge, self._witness) == "unsure" else 0 if self.by else APPEAL_US
        self._begin("owning_up", us, wait_us=replay_us(turn, self._witness, us) + more_us)
        return [lines.Challenge(us, self.by, self.charge.seat, self.charge.fault, turn.owed if turn.after else None)]

    def _call_vote(self, us: int) -> list[Line]:
        self.holds = {seat: us + self._hold_us for seat in self.holds if seat in self.voters}  # those who came early
        self._begin("voting", us)
        return [] if self.voters else self._count(us)

    def _vote(self, us: int, seat: int, was_wrong: bool) -> list[Line]:
        if seat in self.voters:
            self.votes.setdefault(seat, was_wrong)
        most = max(Counter(self.votes.values()).values(), default=0)
        return self._count(us) if 2 * most > len(self.voters) or len(self.votes) == len(self.voters) else []

    def _count(self, us: int) -> list[Line]:
        lead = sum(1 if was_wrong else -1 for was_wrong in self.votes.values())
        return self._decide(us, lead > 0, "vote") if lead else self._settle(us, "undecided", None, None)

    def _decide(self, us: int, was_wrong: bool, judge: Judge) -> list[Line]:
        if was_wrong:
            return self._settle(us, self.charge.fault, judge, self.charge.seat)
        return self._settle(us, "failed", judge, self.by)

    def _settle(self, us: int, outcome: Outcome, judge: Judge | None, pays: int | None) -> list[Line]:
        self.settled = lines.Settle(us, outcome, judge, pays, self.votes)
        return [self.settled]

    def _begin(self, stage: Stage, us: int, wait_us: int = 0) -> None:
        self.stage, self.stage_since, self.stage_ends_at = stage, us, us + wait_us + LASTS_US[stage]
