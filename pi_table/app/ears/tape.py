"""The last half minute of sound, in memory, by the table's clock."""

import threading

from msgspec import Struct

from pi_table.app.ears.own_sounds import OwnSounds
from pi_table.devices.microphone import RATE, WIDTH, Chunk
from pi_table.games.inputs import MS, SECOND, Span

LENGTH_US = 30 * SECOND
GAP_US = 100 * MS  # sound that comes this much later than it was due has had a piece lost
DRIFT = 0.01  # the most by which a card's clock may be slow


def _length_us(samples: bytes | bytearray) -> int:
    return len(samples) // WIDTH * SECOND // RATE


class _Stretch(Struct):
    """Unbroken sound. It is timed back from its end, so the card's drift never adds up."""

    samples: bytearray
    until: int

    @property
    def since(self) -> int:
        return self.until - _length_us(self.samples)

    def place(self, us: int) -> int:
        return min(max(0, (us - self.since) * RATE // SECOND * WIDTH), len(self.samples))

    def cut(self, span: Span) -> bytes:
        return bytes(self.samples[self.place(span[0]) : self.place(span[1])])


class Tape:
    """Any thread may use it."""

    def __init__(self) -> None:
        self.own_sounds = OwnSounds()
        self._lock = threading.Lock()
        self._stretches: list[_Stretch] = []

    @property
    def until(self) -> int | None:
        """None while it is empty."""
        with self._lock:
            return self._stretches[-1].until if self._stretches else None

    def add(self, chunk: Chunk) -> None:
        with self._lock:
            last, length = self._stretches[-1] if self._stretches else None, _length_us(chunk.samples)
            if last and not chunk.after_loss and chunk.us < last.until + length + GAP_US:
                last.samples += chunk.samples
                last.until = min(chunk.us, last.until + round(length * (1 + DRIFT)))  # a stamp is only ever late
            else:
                self._stretches.append(_Stretch(bytearray(chunk.samples), chunk.us))
            for stretch in self._stretches:
                del stretch.samples[: stretch.place(chunk.us - LENGTH_US)]
            self._stretches = [stretch for stretch in self._stretches if stretch.samples]

    def whole(self, span: Span) -> bytes | None:
        """None if any of it is missing."""
        with self._lock:
            return next(
                (each.cut(span) for each in self._stretches if each.since <= span[0] <= span[1] <= each.until), None
            )

    def remains(self, span: Span) -> bytes:
        """Whatever there is of it."""
        with self._lock:
            return b"".join(stretch.cut(span) for stretch in self._stretches)

    def erase(self) -> None:
        with self._lock:
            self._stretches = []
