"""How much the server takes, from whom, and for how long."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic

from msgspec import Struct

REMEMBERED_ADDRESSES = 1024


class Rate(Struct, frozen=True):
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


class Limits(Struct, frozen=True):
    """A guest has shown the key, and a stranger has not. Each rate is for one address."""

    body: int = 8192  # bytes
    header: int = 2048  # bytes in one
    headers: int = 24
    connections: int = 64  # a browser opens up to six, and keeps one
    streams: int = 30
    guests: Rate = Rate(600, 100)
    strangers: Rate = Rate(120, 10)
    work: Rate = Rate(60, 5)  # changes, history and health
    patience_s: float = 15  # for a request's headers to come, and again for its body
    unread_s: float = 30  # for an answer to be taken
    heartbeat_s: float = 10
    answer_s: float = 3  # for the daemon
    findings_s: float = 20  # and for its doctor
    restore_s: float = 300  # and for it to check a backup and write it to a slow card


class Allowance:
    """A token bucket for each address."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: OrderedDict[str | None, tuple[float, float]] = OrderedDict()

    def take(self, address: str | None) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(address, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        allowed = left >= 1
        self._buckets[address] = left - allowed, now
        if len(self._buckets) > REMEMBERED_ADDRESSES:
            self._buckets.popitem(last=False)
        return allowed
