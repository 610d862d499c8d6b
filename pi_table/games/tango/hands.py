"""The players' stacks, and the ways in which they change outside play."""

from collections import deque
from collections.abc import Mapping, Sequence

from pi_table.games.tango.cards import Card


class Hands:
    """Each seat's cards, top first, and those that a handicap has set aside."""

    def __init__(self, stacks: Mapping[int, Sequence[Card]]) -> None:
        self._hands = {seat: deque(stack) for seat, stack in stacks.items()}
        self._set_aside: dict[int, list[Card]] = {}

    def __getitem__(self, seat: int) -> deque[Card]:
        return self._hands[seat]

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(sorted(self._hands))

    def move(self, seat: int, to: int | None) -> None:
        hand, set_aside = self._hands.pop(seat), self._set_aside.pop(seat, [])
        if to:
            self._hands[to], self._set_aside[to] = hand, set_aside

    def deal_in(self, newcomer: int) -> None:
        """The others give from the bottom of their stacks in proportion, so their standing holds."""
        held, dealt = {seat: len(self[seat]) for seat in self.seats}, deque[Card]()
        for _ in range(max(1, sum(held.values()) // (len(held) + 1))):
            givers = [seat for seat in held if len(self[seat]) > 1]
            giver = max(givers, key=lambda seat: (len(self[seat]) - 0.5) / held[seat])
            dealt.append(self[giver].pop())
        self._hands[newcomer] = dealt

    def resize(self, seat: int, was_percent: int, percent: int) -> None:
        """Sets cards aside from the bottom of a stack, or puts them back, but never the last one."""
        hand, set_aside = self[seat], self._set_aside.setdefault(seat, [])
        size = round(len(hand) * (100 - percent) / (100 - was_percent))
        while len(hand) > max(1, size):
            set_aside.append(hand.pop())
        while len(hand) < size and set_aside:
            hand.append(set_aside.pop())
