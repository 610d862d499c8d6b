"""The referee: stamped lines in, events out.

A verdict moves no card until the next lead. Till then it is only a list of takers beside the pile, so a challenge
can replace it and a void can drop it, and no card can be lost on the way.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import cycle
from random import Random
from typing import Self

from pi_table.games.abilities import (
    ChangesHandicaps,
    KnowsNextReveal,
    LetsPlayersGo,
    Listens,
    PlaysRobots,
    SeatsNewcomers,
    Tap,
    TimesRounds,
    TurnToHear,
    UndoesRounds,
)
from pi_table.games.inputs import (
    MS,
    SEATS,
    SECOND,
    Amending,
    Button,
    Doubt,
    EarsMode,
    Heard,
    Helping,
    Line,
    Pause,
    Press,
    Seating,
    Shown,
    Vacating,
    Void,
    in_turn_after,
    next_seat,
)
from pi_table.games.protocol import Event, RuleError, Strength, Vacated, Value, Win
from pi_table.games.tango import robot
from pi_table.games.tango.cards import ANIMALS, TARANTULA, Card, Laid, Owed, owed_after
from pi_table.games.tango.challenge import Challenge, Meaning
from pi_table.games.tango.events import CardLaid, Helped, Joined, Next, Reason, Ruled, Settled, Verdict, Voided
from pi_table.games.tango.hands import Hands
from pi_table.games.tango.lines import Miscall
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Race, Turn
from pi_table.games.tango.rest import Rest
from pi_table.games.tango.witness import SPILL_US, Called, Charge, Witness

LONGEST_REST_US = 15 * SECOND  # more of a rest than this is a break, which the time cap leaves out


class Referee(
    PlaysRobots,
    TimesRounds,
    KnowsNextReveal,
    UndoesRounds,
    SeatsNewcomers,
    LetsPlayersGo,
    ChangesHandicaps,
    Listens,
):
    """A game of Tango with the cards on the display. It is always in a turn, a race, a challenge or a rest."""

    def __init__(
        self,
        stacks: Mapping[int, Sequence[Card]],
        first: int,
        options: Options,
        strength: Strength = "medium",
        robots: frozenset[int] = frozenset(),
    ) -> None:
        self.options = options
        self.phase: Turn | Race | Challenge | Rest = Rest(options, pause=False)
        self.pile: list[Laid] = []
        self.stopped: Turn | Race | None = None  # what this round's first verdict broke off
        self.verdict: Verdict | None = None
        self.settled: Settled | None = None  # this round's one challenge
        self.witness = Witness()
        self.spoilt_by: Button | None = None  # the line whose fault voided the round before this rest
        self.winners: tuple[int, ...] = ()
        self.reveals = 0
        self._hands = Hands(stacks)
        self._leader = first
        self._idle_us = 0
        self._dealt_options = options
        self._away: frozenset[int] = frozenset()  # seats handed over to robots
        self._robots = robots
        self._robot = robot.BY_STRENGTH[strength]
        for seat in self.seats:
            self._hands.resize(seat, 0, options.fewer_percent.get(seat, 0))

    @property
    def seats(self) -> tuple[int, ...]:
        return self._hands.seats

    @property
    def stacks(self) -> dict[int, list[Card]]:
        """Top first, with the verdict's cards dealt."""
        stacks = {seat: list(self._hands[seat]) for seat in self.seats}
        for seat, card in self._shares(self.verdict.takers if self.verdict else ()):
            stacks[seat].append(card)
        return stacks

    @property
    def counts(self) -> dict[int, int]:
        return self.verdict.stacks if self.verdict else self._counts(())

    @property
    def leader(self) -> int:
        return self.verdict.takers[0] if self.verdict else self._leader

    @property
    def cap_at(self) -> int:
        return self.options.cap_ms * MS + self._idle_us

    def would_win(self, us: int) -> tuple[int, ...]:
        """Who wins if the centre ends this rest at `us`."""
        fewest = min(self.counts.values())
        time_is_up = self.options.cap_ms and self.reveals and self.cap_at <= us - self._idle_in_rest(us)
        if fewest > 0 and not time_is_up:
            return ()
        return tuple(seat for seat, count in self.counts.items() if count == fewest)

    @property
    def holding(self) -> dict[int, int]:
        """The seats being held to some end in a rest, soonest first, with when each press becomes a hold."""
        if not (isinstance(self.phase, Rest) and self.voidable):
            return {}
        return self.phase.objections if self.options.challenges else self.phase.seat_holds

    def meaning_of_hold(self, seat: int) -> Meaning:
        """In a rest. Whoever has just laid their last card can only mean their own call."""
        owns_up = not self.options.challenges or (not self.verdict and seat == self.pile[-1].seat)
        return "own_up" if owns_up else "challenge"

    @property
    def ears(self) -> EarsMode | None:
        return self.witness.ears if self.options.challenges else None

    @property
    def turns_to_hear(self) -> list[TurnToHear]:
        return [
            TurnToHear(turn.number, turn.seat, turn.owed, (turn.span[0] + SPILL_US, turn.span[1] + SPILL_US))
            for turn in reversed(self.witness.turns)
            if self.witness.has_heard(turn)
        ]

    @property
    def deadline(self) -> int | None:
        match self.phase:
            case Rest():
                return next(iter(self.holding.values()), None)
            case Turn(holds_at=int(holds_at)):
                return holds_at
        return self.phase.ends_at

    @property
    def menu_at(self) -> int | None:
        return self.phase.menu_at if isinstance(self.phase, Rest) else None

    @property
    def mid_round(self) -> bool:
        return not isinstance(self.phase, Rest)

    @property
    def takes_changes(self) -> bool:
        """After a last card, the pile stays on the table until the game is won or the card is challenged."""
        return not self.mid_round and min(self.counts.values()) > 0

    def handicap(self, seat: int) -> dict[str, Value]:
        return self._dealt_options.handicap(seat)

    def awaits_objections(self, us: int) -> bool:
        return isinstance(self.phase, Rest) and self.phase.awaits_objections(us)

    @property
    def voidable(self) -> bool:
        return bool(self.pile) and not self.winners

    @property
    def open_seats(self) -> tuple[int, ...]:
        counts = self.counts.values()
        can_share = min(counts) > 0 and max(counts) > 1
        return self.free_seats if can_share else ()

    @property
    def free_seats(self) -> tuple[int, ...]:
        return () if self.mid_round else tuple(seat for seat in SEATS if seat not in self.seats)

    def after_next_reveal(self, us: int) -> Self | None:
        if isinstance(self.phase, Race | Challenge) or self.winners:
            return None
        ahead = copy(self)
        ahead._hands = Hands({seat: self._hands[seat] for seat in self.seats})
        ahead.pile, ahead.witness = self.pile.copy(), copy(self.witness)
        if isinstance(self.phase, Turn):
            ahead._lay(us, self.phase.owed)
        else:
            ahead._go_on(us)
        return None if ahead.winners else ahead

    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        match self.phase:
            case Turn() as turn:
                return self._robot.in_turn(seat, turn, self.options, rng)
            case Race() as race:
                return self._robot.in_race(seat, race, rng)
            case Challenge():
                return []
            case Rest() as rest:
                goes_on = (self.would_win(now) or (self.leader,))[0]
                return robot.in_rest(rest, now, rng) if seat == goes_on and not self.winners else []

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        reveals = self.reveals
        yield happened
        turn, is_new = self.phase, self.reveals > reveals
        if self.options.challenges and is_new and isinstance(turn, Turn) and turn.owed.seat in self._robots:
            said = self._robot.miscall(turn.owed.call, self.pile[-1].card.animal, rng)
            if said is not None:
                yield Miscall(happened.us, said)

    def apply(self, line: Line) -> list[Event]:
        if self.winners:
            return []
        events = self._pass_time(line.us)
        self.witness.take(line)
        match line, self.phase:
            case Press(button=button), _ if button.seat and button.seat not in self.seats:
                pass
            case Press(down=True) as press, Turn() as turn:
                events += self._press_in_turn(press, turn)
            case Press(button=Button(seat=seat)), Turn(holds_at=int()) as turn if seat == turn.owed.seat:
                turn.holds_at, turn.ends_at = None, max(turn.ends_at, line.us - 1)
                events += self._pass_time(line.us)
            case Press() as press, Challenge() as challenge:
                events += challenge.press(press) + self._end_if_over(challenge, press.us)
            case Heard(), Turn() | Race() | Rest() if not self.settled:
                events += self._stop_if_sure(line.us)
            case Miscall(said=said), Turn() as turn if turn.owed.seat in self._robots:
                if not set(said) <= set(ANIMALS):
                    raise RuleError(f"`miscall` must list animals among {', '.join(ANIMALS)}")
                turn.miscall = said
            case Press(down=True) as press, Race() as race:
                events += self._press_in_race(press, race)
            case Press() as press, Rest() as rest:
                self.moment += 1
                events += self._go_on(press.us) if rest.goes_on(press) else []
            case Doubt() as doubt, Turn() | Race() as clock:
                clock.doubt(doubt)
            case Shown(shown=reveal), Turn() | Race() as clock if reveal == self.reveals:
                clock.show(line.us)
            case Pause(), Rest() as rest:
                self.moment += 1
                rest.holds_at.clear()
            case Void(void=True, line=at_fault), _ if self.pile:
                events += self._void(line.us, at_fault or None)
            case Vacating(seat=seat, to=to), _:
                events += self._vacate(seat, to, line.us)
            case Helping() as helping, _:
                events += self._help(helping)
            case Amending() as amending, _:
                events += self._amend(amending)
            case Seating(seat=seat) as seating, _ if seat not in self.seats:
                events += self._deal_in(seat, line.us)
                self._robots = seating.robots_after(self._robots)
            case Seating() as seating, _:
                self._away, self._robots = seating.robots_after(self._away), seating.robots_after(self._robots)
                self.options = self._dealt_options.without_handicaps(self._away)
                if isinstance(self.phase, Rest):
                    self.phase.may_object = self._objectors(self.phase)
        return events

    def _pass_time(self, now: int) -> list[Event]:
        events: list[Event] = []
        while (due := self.deadline) is not None and due < now:
            events += self._time_out(due)
        return events

    def _time_out(self, due: int) -> list[Event]:
        match self.phase:
            case Turn(owed=owed, holds_at=int()):
                return self._challenge(due, owed.seat)
            case Turn(owed=owed) as turn:
                return self._void_for(due, turn.doubted([Button.CENTRE])) or self._judge(due, "too_slow", [owed.seat])
            case Race(slaps=slaps) as race:
                late = [seat for seat in self.seats if seat not in slaps]
                return self._void_for(due, race.doubted(map(Button.of, late))) or self._judge(due, "too_slow", late)
            case Challenge() as challenge:
                return challenge.time_out() + self._end_if_over(challenge, due)
            case Rest():
                seat = next(iter(self.holding))
                return (self._own_up if self.meaning_of_hold(seat) == "own_up" else self._challenge)(due, seat)

    def _press_in_turn(self, press: Press, turn: Turn) -> list[Event]:
        seat, counts_sides = press.button.seat, self.options.controls == "steps"
        turn.seen(press)
        if seat is None:  # the centre
            if press.us > turn.ends_at:  # a tap that might have become a challenge kept the turn open
                return self._judge(press.us, "too_slow", [turn.owed.seat])
            if press.us - turn.revealed_at < self.options.guard_ms * MS:
                return []
            if counts_sides and turn.taps != turn.owed.steps:
                miscounted = turn.doubted([Button.of(turn.owed.seat)])
                return self._void_for(press.us, miscounted) or self._judge(press.us, "wrong_place", [turn.owed.seat])
            return self._lay(press.us, turn.owed)
        holds_at = press.us + self.options.hold_ms * MS if self._charges(press.us, seat) else None
        if counts_sides and seat == turn.owed.seat:
            turn.taps, turn.holds_at = turn.taps + 1, holds_at
            return []
        if holds_at is None:
            return self._judge(press.us, "false_slap", [seat])
        holds = {seat: holds_at} | ({turn.owed.seat: turn.holds_at} if turn.holds_at else {})
        self._stop(press.us).stop(list(holds), holds)
        return []

    def _press_in_race(self, press: Press, race: Race) -> list[Event]:
        seat = press.button.seat
        if not seat or seat in race.slaps:
            return []
        race.slap(seat, press)
        if race.slaps[seat] < (fair_from := self.options.false_start_ms * MS):
            unsure = press.button if race.spans[seat][1] >= fair_from else None
            return self._void_for(press.us, unsure) or self._judge(press.us, "false_start", [seat])
        if len(race.slaps) < len(self.seats):
            return []
        unsure = race.too_close_to_call(self.options)
        return self._void_for(press.us, unsure) or self._judge(press.us, "slowest", *race.slowest(self.options))

    def _charges(self, us: int, by: int, phase: Turn | Race | Challenge | Rest | None = None) -> list[Charge]:
        """Those that a player could make, who broke this phase off at `us`."""
        if not self.options.challenges or by in self._robots:
            return []
        turn = phase or self.phase
        return self.witness.charges(by, self._people, self._called(turn, us) if isinstance(turn, Turn) else None)

    @property
    def _people(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self._robots]

    def _called(self, turn: Turn, until: int) -> Called:
        seat = turn.owed.seat
        has_called = until >= turn.revealed_at + robot.CALLS_FROM_US
        said = None if seat not in self._robots else turn.call if has_called else turn.owed.call
        return Called((turn.revealed_at, until), self.reveals, seat, self.pile[-1].card, turn.owed.call, said)

    def _stop(self, us: int) -> Challenge:
        charges = partial(self._charges, us, phase=self.phase)
        self._break_off(challenge := Challenge(us, self._people, charges, self.witness, self.options))
        return challenge

    def _challenge(self, us: int, by: int) -> list[Event]:
        charges = self._charges(us, by)
        return self._stop(us).open(us, by, charges)

    def _stop_if_sure(self, us: int) -> list[Event]:
        charge = self.witness.own_charge()
        return self._stop(us).open(us, None, [charge]) if charge else []

    def _own_up(self, us: int, seat: int) -> list[Event]:
        if not self.options.challenges:
            return self._judge(us, "owned_up", [seat])
        self.settled = Settled(us, "owned_up", "player", seat, {})
        return [self.settled, *self._judge(us, "owned_up", [seat])]

    def _end_if_over(self, challenge: Challenge, us: int) -> list[Event]:
        if challenge.dropped:
            return self._stop_if_sure(us) or self._judge(us, "false_slap", challenge.objectors[:1])
        self.settled = settled = challenge.settled
        if not settled:
            return []
        if settled.pays and settled.outcome != "undecided":
            return self._judge(us, "false_slap" if settled.outcome == "failed" else settled.outcome, [settled.pays])
        if self.verdict or (settled.outcome == "failed" and not self.stopped):  # the round had ended anyway
            self._enter(self._rest_after_round(us))
            return []
        voided = self._void(us, None)
        self.settled = settled
        return voided

    def _go_on(self, us: int) -> list[Event]:
        self.winners = self.would_win(us)
        if self.winners:
            return [Win(us, self.winners)]
        self._settle()
        return self._lay(us, Owed.lead(self._leader))

    def _lay(self, us: int, owed: Owed) -> list[Event]:
        if isinstance(self.phase, Turn):
            self.witness.note(self._called(self.phase, us))
        top = Laid(self._hands[owed.seat].popleft(), owed)
        self.pile.append(top)
        self.reveals += 1
        following = None
        if top.card.name == TARANTULA:
            self._enter(Race(us, self.options.limit_ms * MS))
        elif not self._hands[owed.seat]:
            self._enter(self._rest_after_round(us))
        else:
            due = owed_after(top, self.seats, self.options)
            self._enter(Turn(us, (self.options.limit_ms + self.options.extra_ms.get(due.seat, 0)) * MS, due))
            following = Next(due.seat, due.side, due.call)
        return [CardLaid(us, owed.seat, top.card.name, owed.side, following)]

    def _judge(self, us: int, reason: Reason, at_fault: Collection[int], gap_us: int | None = None) -> list[Event]:
        takers = in_turn_after(self.pile[-1].seat, at_fault)
        slaps, resolution_us = (self.phase.slaps, self.phase.resolution_us) if isinstance(self.phase, Race) else ({}, 0)
        closest = () if gap_us is None else tuple(self.options.rank(slaps))[-2:]
        stacks = self._counts(takers)
        self.verdict = Verdict(us, reason, takers, len(self.pile), stacks, slaps, gap_us, closest, resolution_us)
        self._break_off(self._rest_after_round(us))
        return [self.verdict]

    def _rest_after_round(self, us: int) -> Rest:
        rest = Rest(self.options, us)
        return rest.with_time_to_object(self.options, self._objectors(rest))

    def _objectors(self, rest: Rest) -> list[int]:
        """Those for whom a hold in this rest would mean something."""
        if self.settled or not (self.options.challenges and self.pile):
            return []
        people = self._people
        return [seat for seat in people if self._charges(0, seat, rest) or self.meaning_of_hold(seat) == "own_up"]

    def _break_off(self, following: Challenge | Rest) -> None:
        if isinstance(self.phase, Turn | Race):
            self.stopped = self.phase
        self._enter(following)

    def _void_for(self, us: int, unsure_of: Button | None) -> list[Event]:
        """In place of a verdict that rests on a line in doubt."""
        return self._void(us, unsure_of) if unsure_of else []

    def _void(self, us: int, line: Button | None) -> list[Event]:
        for laid in self.pile:
            self._hands[laid.seat].append(laid.card)
        self.verdict = None
        self._settle()
        self._enter(Rest(self.options, us))
        self.spoilt_by = line
        return [Voided(us, self.counts, line=line)]

    def _vacate(self, seat: int, to: int | None, us: int) -> list[Event]:
        """Cards and handicaps go with the player, to the new seat or out of the game."""
        if seat not in self.seats or self.mid_round or not (to in self.free_seats if to else len(self.seats) > 2):
            raise RuleError(f"seat {seat} can't {f'move to seat {to}' if to else 'leave'} at this point")
        self._settle()
        self._hands.move(seat, to)
        self._robots -= {seat}
        if to:
            self._dealt_options = self._dealt_options.with_seat_moved(seat, to)
            self.options = self._dealt_options.without_handicaps(self._away)
        if self._leader == seat:
            self._leader = to or next_seat(self.seats, seat)
        self._enter(Rest(self.options, us))
        return [Vacated(us, seat, to)]

    def _deal_in(self, newcomer: int, us: int) -> list[Event]:
        if newcomer not in self.open_seats:
            raise RuleError(f"seat {newcomer} can't be dealt in at this point")
        self._settle()
        self._hands.deal_in(newcomer)
        self._enter(Rest(self.options, us))
        return [Joined(us, newcomer, self.counts)]

    def _help(self, helping: Helping) -> list[Event]:
        seat, before = helping.seat, self._dealt_options
        if seat not in self.seats or self.mid_round:
            raise RuleError(f"seat {seat} can't be helped at this point")
        self._dealt_options = before.with_handicap(seat, helping.rules)
        self.options = self._dealt_options.without_handicaps(self._away)
        self._settle()
        self._hands.resize(seat, before.fewer_percent.get(seat, 0), self._dealt_options.fewer_percent.get(seat, 0))
        self._enter(Rest(self.options, helping.us, pause=False))
        return [Helped(helping.us, seat, self.counts)]

    def _amend(self, amending: Amending) -> list[Event]:
        if self.mid_round:
            raise RuleError("the rules can't be amended in mid-round")
        self._dealt_options = self._dealt_options.amended(amending.rules)
        self.options = self._dealt_options.without_handicaps(self._away)
        self._settle()
        self._enter(Rest(self.options, amending.us, pause=False))
        return [Ruled(amending.us, amending.rules)]

    def _settle(self) -> None:
        """Makes the verdict final, and clears the table."""
        for seat, card in self._shares(self.verdict.takers if self.verdict else ()):
            self._hands[seat].append(card)
        self._leader = self.leader
        self.pile, self.verdict, self.stopped, self.settled = [], None, None, None
        self.witness.forget()

    def _shares(self, takers: tuple[int, ...]) -> Iterator[tuple[int, Card]]:
        return zip(cycle(takers), (laid.card for laid in self.pile), strict=False)

    def _counts(self, takers: tuple[int, ...]) -> dict[int, int]:
        taken = Counter(seat for seat, _ in self._shares(takers))
        return {seat: len(self._hands[seat]) + taken[seat] for seat in self.seats}

    def _idle_in_rest(self, us: int) -> int:
        return max(0, us - self.phase.since - LONGEST_REST_US) if isinstance(self.phase, Rest) else 0

    def _enter(self, phase: Turn | Race | Challenge | Rest) -> None:
        self._idle_us += self._idle_in_rest(phase.revealed_at if isinstance(phase, Turn | Race) else phase.since)
        self.phase, self.spoilt_by = phase, None
        self.moment += 1
