"""The table's own time, and what is waiting for it."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from pi_table.games.inputs import Doubt, Heard, Press, Shown
from pi_table.table.buttons.buttons import Sensed
from pi_table.table.buttons.debounce import Chatter

Happening = Sensed | Shown | Heard


class Timeline:
    """Puts what has happened in the order of its stamps, however it arrived."""

    def __init__(self, now: int) -> None:
        self.now = now
        self._waiting: list[tuple[int, int, Happening]] = []
        self._arrivals = count()  # equal stamps keep their order

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def next_us(self) -> int | None:
        return self._waiting[0][0] if self._waiting else None

    def add(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            heapq.heappush(self._waiting, (happening.us, next(self._arrivals), happening))

    def take_until(self, us: int) -> Iterator[Happening]:
        while self.next_us is not None and self.next_us <= us:
            yield heapq.heappop(self._waiting)[-1]

    def move_to(self, us: int) -> None:
        """Never backwards: what arrives too late for its stamp happens now."""
        self.now = max(self.now, us)

    def as_of_now(self, happening: Happening) -> Happening:
        """Stamped with the present. Where its true time could decide a round, it keeps how late it is."""
        match happening:
            case Press(down=True) | Doubt() | Chatter():
                return replace(happening, us=self.now, late_us=self.now - happening.us)
        return replace(happening, us=self.now)
