"""Noticing who keeps being too slow."""

from collections import deque

TIMES, AMONG_VERDICTS = 3, 6


class Strugglers:
    """For one game. Nobody who has said no is asked again."""

    def __init__(self) -> None:
        self.to_ask: tuple[int, ...] = ()  # until anything else happens
        self._lately = deque[set[int]](maxlen=AMONG_VERDICTS)
        self._declined: set[int] = set()

    def note(self, too_slow: tuple[int, ...] | None) -> None:
        """None for an event that is no verdict."""
        if too_slow is not None:
            self._lately.append(set(too_slow) - self._declined)
        self.to_ask = tuple(seat for seat in too_slow or () if sum(seat in slow for slow in self._lately) >= TIMES)

    def asked(self, seat: int, declined: bool) -> None:
        self.to_ask = ()
        for slow in self._lately:
            slow.discard(seat)
        if declined:
            self._declined.add(seat)
