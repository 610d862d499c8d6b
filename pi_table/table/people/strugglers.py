"""Noticing who keeps being too slow."""

from collections import deque

TIMES, AMONG_VERDICTS = 3, 6


class Strugglers:
    """For one game. Nobody is asked twice."""

    def __init__(self) -> None:
        self.to_ask: tuple[int, ...] = ()  # until anything else happens
        self._lately = deque[set[int]](maxlen=AMONG_VERDICTS)
        self._asked: set[int] = set()

    def note(self, too_slow: tuple[int, ...] | None) -> None:
        """None for an event that is no verdict."""
        if too_slow is not None:
            self._lately.append(set(too_slow))
        unasked = (seat for seat in too_slow or () if seat not in self._asked)
        self.to_ask = tuple(seat for seat in unasked if sum(seat in slow for slow in self._lately) >= TIMES)

    def asked(self, seat: int) -> None:
        self.to_ask = ()
        self._asked.add(seat)
