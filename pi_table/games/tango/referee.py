"""The referee: stamped lines in, events out.

A verdict moves no card until the next lead. Till then it is only a list of takers beside the pile, so owning up
can replace it and a void can drop it, and no card can be lost on the way.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from itertools import cycle
from random import Random
from typing import Self

from pi_table.games.abilities import (
    ChangesHandicaps,
    KnowsNextReveal,
    LetsPlayersGo,
    PlaysRobots,
    RecordsEveryInput,
    SeatsNewcomers,
    Tap,
    TimesRounds,
    UndoesRounds,
)
from pi_table.games.inputs import (
    MS,
    SEATS,
    SECOND,
    Button,
    Doubt,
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
from pi_table.games.protocol import Event, RuleError, Strength, Vacated, Win
from pi_table.games.tango import robot
from pi_table.games.tango.cards import TARANTULA, Card, Laid, Owed, owed_after
from pi_table.games.tango.events import CardLaid, Helped, Joined, Next, Reason, Verdict, Voided
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Race, Turn
from pi_table.games.tango.rest import Rest

LONGEST_REST_US = 15 * SECOND  # more of a rest than this is a break, which the time cap leaves out


class Referee(
    RecordsEveryInput,
    PlaysRobots,
    TimesRounds,
    KnowsNextReveal,
    UndoesRounds,
    SeatsNewcomers,
    LetsPlayersGo,
    ChangesHandicaps,
):
    """A game of Tango with the cards on the display. It is always in a turn, a race or a rest."""

    def __init__(
        self, stacks: Mapping[int, Sequence[Card]], first: int, options: Options, strength: Strength = "medium"
    ) -> None:
        self.options = options
        self.seats = tuple(sorted(stacks))
        self.phase: Turn | Race | Rest = Rest(options, pause=False)
        self.pile: list[Laid] = []
        self.stopped: Turn | Race | None = None  # what this round's first verdict broke off
        self.verdict: Verdict | None = None
        self.spoilt_by: Button | None = None  # the line whose fault voided the round before this rest
        self.winners: tuple[int, ...] = ()
        self.reveals = 0
        self._hands = {seat: deque(stacks[seat]) for seat in self.seats}
        self._leader = first
        self._idle_us = 0
        self._dealt_options = options
        self._away: frozenset[int] = frozenset()  # seats handed over to robots
        self._robot = robot.BY_STRENGTH[strength]
        self._set_aside: dict[int, list[Card]] = {}  # by a handicap
        for seat in self.seats:
            self._resize(seat, 0, options.fewer_percent.get(seat, 0))

    @property
    def stacks(self) -> dict[int, list[Card]]:
        """Top first, with the verdict's cards dealt."""
        stacks = {seat: list(hand) for seat, hand in self._hands.items()}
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
    def owning_up(self) -> dict[int, int]:
        """The seats being held, soonest first, with when each would take the cards."""
        return self.phase.seat_holds if isinstance(self.phase, Rest) and self.voidable else {}

    @property
    def deadline(self) -> int | None:
        if isinstance(self.phase, Rest):
            return next(iter(self.owning_up.values()), None)
        return self.phase.ends_at

    @property
    def menu_at(self) -> int | None:
        return self.phase.menu_at if isinstance(self.phase, Rest) else None

    @property
    def mid_round(self) -> bool:
        return not isinstance(self.phase, Rest)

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
        if isinstance(self.phase, Race) or self.winners:
            return None
        ahead = copy(self)
        ahead._hands, ahead.pile = {seat: hand.copy() for seat, hand in self._hands.items()}, self.pile.copy()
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
            case Rest() as rest:
                goes_on = (self.would_win(now) or (self.leader,))[0]
                return robot.in_rest(rest, now, rng) if seat == goes_on and not self.winners else []

    def apply(self, line: Line) -> list[Event]:
        if self.winners:
            return []
        events = self._pass_time(line.us)
        match line, self.phase:
            case Press(button=button), _ if button.seat and button.seat not in self.seats:
                pass
            case Press(down=True) as press, Turn() as turn:
                events += self._press_in_turn(press, turn)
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
            case Seating(seat=seat), _ if seat not in self.seats:
                events += self._deal_in(seat, line.us)
            case Seating() as seating, _:
                self._away = seating.robots_after(self._away)
                self.options = self._dealt_options.without_handicaps(self._away)
        return events

    def _pass_time(self, now: int) -> list[Event]:
        due = self.deadline
        if due is None or due >= now:
            return []
        match self.phase:
            case Turn(owed=owed) as turn:
                return self._void_for(due, turn.doubted([Button.CENTRE])) or self._judge(due, "too_slow", [owed.seat])
            case Race(slaps=slaps) as race:
                late = [seat for seat in self.seats if seat not in slaps]
                return self._void_for(due, race.doubted(map(Button.of, late))) or self._judge(due, "too_slow", late)
            case Rest():
                return self._judge(due, "owned_up", [next(iter(self.owning_up))])

    def _press_in_turn(self, press: Press, turn: Turn) -> list[Event]:
        seat, counts_sides = press.button.seat, self.options.controls == "steps"
        turn.seen(press)
        if seat is None:  # the centre
            if press.us - turn.revealed_at < self.options.guard_ms * MS:
                return []
            if counts_sides and turn.taps != turn.owed.steps:
                miscounted = turn.doubted([Button.of(turn.owed.seat)])
                return self._void_for(press.us, miscounted) or self._judge(press.us, "wrong_place", [turn.owed.seat])
            return self._lay(press.us, turn.owed)
        if counts_sides and seat == turn.owed.seat:
            turn.taps += 1
            return []
        return self._judge(press.us, "false_slap", [seat])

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

    def _go_on(self, us: int) -> list[Event]:
        self.winners = self.would_win(us)
        if self.winners:
            return [Win(us, self.winners)]
        self._settle()
        return self._lay(us, Owed.lead(self._leader))

    def _lay(self, us: int, owed: Owed) -> list[Event]:
        top = Laid(self._hands[owed.seat].popleft(), owed)
        self.pile.append(top)
        self.reveals += 1
        following = None
        if top.card.name == TARANTULA:
            self._enter(Race(us, self.options.limit_ms * MS))
        elif not self._hands[owed.seat]:
            self._enter(Rest(self.options, us))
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
        if not isinstance(self.phase, Rest):
            self.stopped = self.phase
        self._enter(Rest(self.options, us))
        return [self.verdict]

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
        hand, set_aside = self._hands.pop(seat), self._set_aside.pop(seat, [])
        if to:
            self._set_aside[to] = set_aside
            self._hands = dict(sorted((self._hands | {to: hand}).items()))
            self._dealt_options = self._dealt_options.with_seat_moved(seat, to)
            self.options = self._dealt_options.without_handicaps(self._away)
        self.seats = tuple(self._hands)
        if self._leader == seat:
            self._leader = to or next_seat(self.seats, seat)
        self._enter(Rest(self.options, us))
        return [Vacated(us, seat, to)]

    def _deal_in(self, newcomer: int, us: int) -> list[Event]:
        """The others give from the bottom of their stacks in proportion, so their standing holds."""
        if newcomer not in self.open_seats:
            raise RuleError(f"seat {newcomer} can't be dealt in at this point")
        self._settle()
        held, dealt = self.counts, deque[Card]()
        for _ in range(max(1, sum(held.values()) // (len(held) + 1))):
            givers = [seat for seat, hand in self._hands.items() if len(hand) > 1]
            giver = max(givers, key=lambda seat: (len(self._hands[seat]) - 0.5) / held[seat])
            dealt.append(self._hands[giver].pop())
        self._hands = dict(sorted((self._hands | {newcomer: dealt}).items()))
        self.seats = tuple(self._hands)
        self._enter(Rest(self.options, us))
        return [Joined(us, newcomer, self.counts)]

    def _help(self, helping: Helping) -> list[Event]:
        seat, before = helping.seat, self._dealt_options
        if seat not in self.seats or self.mid_round:
            raise RuleError(f"seat {seat} can't be helped at this point")
        self._dealt_options = before.with_handicap(seat, helping.rules)
        self.options = self._dealt_options.without_handicaps(self._away)
        self._settle()
        self._resize(seat, before.fewer_percent.get(seat, 0), self._dealt_options.fewer_percent.get(seat, 0))
        self._enter(Rest(self.options, helping.us, pause=False))
        return [Helped(helping.us, seat, self.counts)]

    def _resize(self, seat: int, was_percent: int, percent: int) -> None:
        """Sets cards aside from the bottom of a stack, or puts them back, but never the last one."""
        hand, set_aside = self._hands[seat], self._set_aside.setdefault(seat, [])
        size = round(len(hand) * (100 - percent) / (100 - was_percent))
        while len(hand) > max(1, size):
            set_aside.append(hand.pop())
        while len(hand) < size and set_aside:
            hand.append(set_aside.pop())

    def _settle(self) -> None:
        """Makes the verdict final, and clears the table."""
        for seat, card in self._shares(self.verdict.takers if self.verdict else ()):
            self._hands[seat].append(card)
        self._leader = self.leader
        self.pile, self.verdict, self.stopped = [], None, None

    def _shares(self, takers: tuple[int, ...]) -> Iterator[tuple[int, Card]]:
        return zip(cycle(takers), (laid.card for laid in self.pile), strict=False)

    def _counts(self, takers: tuple[int, ...]) -> dict[int, int]:
        taken = Counter(seat for seat, _ in self._shares(takers))
        return {seat: len(hand) + taken[seat] for seat, hand in self._hands.items()}

    def _idle_in_rest(self, us: int) -> int:
        return max(0, us - self.phase.since - LONGEST_REST_US) if isinstance(self.phase, Rest) else 0

    def _enter(self, phase: Turn | Race | Rest) -> None:
        self._idle_us += self._idle_in_rest(phase.since if isinstance(phase, Rest) else phase.revealed_at)
        self.phase, self.spoilt_by = phase, None
        self.moment += 1
