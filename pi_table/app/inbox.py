"""Where every input waits for the loop, and the only thing that the loop sleeps on."""

import select
import signal
import socket
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from pi_table.table.messages import Input


class Source(Protocol):
    """A device whose inputs wait in a queue of its own, such as the kernel's, until the loop reads them."""

    def descriptors(self) -> list[int]:
        """One is readable when there is something to read. A source that has none calls `Inbox.wake`."""

    def read(self) -> Sequence[Input]:
        """Never blocks."""


class Inbox:
    """`post` and `wake` may be called from any thread, and from a signal handler. The rest is for the loop."""

    def __init__(self) -> None:
        self._posted = deque[Input]()
        self._sources: list[Source] = []
        self._writers: list[int] = []
        self._bell, self._bell_push = socket.socketpair()  # Windows selects on nothing but sockets
        self._bell_push.setblocking(False)

    def watch(self, source: Source) -> None:
        self._sources.append(source)

    def post(self, arrived: Input) -> None:
        self._posted.append(arrived)
        self.wake()

    def wake(self) -> None:
        """Ends the present `wait`, or else the next."""
        with suppress(BlockingIOError):  # full, and so ringing already
            self._bell_push.send(b"!")

    def wake_when_writable(self, descriptors: list[int]) -> None:
        """In place of those given before."""
        self._writers = descriptors

    @contextmanager
    def woken_by_signals(self) -> Iterator[None]:
        """A signal may land on any thread, but its handler runs only once the main thread is awake."""
        before = signal.set_wakeup_fd(self._bell_push.fileno(), warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)

    def wait(self, timeout_s: float | None) -> None:
        """Sleeps until there is something to take, `wake` is called or the time is up."""
        bell = self._bell.fileno()
        watched = [bell, *(descriptor for source in self._sources for descriptor in source.descriptors())]
        # poll() and epoll count whole milliseconds.
        if bell in select.select(watched, self._writers, [], None if timeout_s is None else max(timeout_s, 0))[0]:
            self._bell.recv(65536)

    def take(self) -> list[Input]:
        """All that has arrived. Never blocks."""
        arrived = [each for source in self._sources for each in source.read()]
        while self._posted:
            arrived.append(self._posted.popleft())
        return arrived

    def close(self) -> None:
        """Only once nothing can post any more."""
        self._bell.close()
        self._bell_push.close()
