"""What the microphone's thread does: it moves sound to the tape, and notices when none comes."""

import logging
from collections.abc import Callable
from contextlib import suppress

from pi_table.app.ears.levels import is_flat
from pi_table.app.ears.tape import Tape
from pi_table.app.health import Use
from pi_table.devices import DeviceError
from pi_table.devices.microphone import Capture
from pi_table.games.inputs import SECOND

FIRST_SOUND_US = 10 * SECOND  # a desktop may be asking its user for leave
STALLED_US = 2 * SECOND
MUTED_US = 10 * SECOND  # long, since some microphones make a quiet room quite silent
MUTED = "The microphone gives nothing but silence. Check its mute switch, and that this program may use it."
log = logging.getLogger(__name__)


class Recorder:
    """A `Device`, so that a `DeviceThread` can run it: each value that it is shown is a reason to read."""

    def __init__(
        self,
        capture: Capture,
        tape: Tape,
        on_sound: Callable[[bool], None],
        on_close: Callable[[], None],
        on_use: Callable[[Use], None],
        clock: Callable[[], int],
    ) -> None:
        """`on_sound` is told whether the microphone seems muted."""
        self.where = capture.where
        self._capture = capture
        self._tape = tape
        self._on_sound = on_sound
        self._on_close = on_close
        self._on_use = on_use
        self._clock = clock
        self._give_up_at = clock() + FIRST_SOUND_US
        self._muted_at = clock() + MUTED_US
        self._is_muted: bool | None = None
        self._has_warned = False

    def show(self, listen: bool) -> None:
        chunks, now = self._capture.read(), self._clock()
        for chunk in chunks:
            self._tape.add(chunk)
            if not is_flat(chunk.samples):
                self._muted_at = now + MUTED_US
        if chunks:
            self._give_up_at = now + STALLED_US
            self._report(is_muted=now >= self._muted_at)
        elif now >= self._give_up_at:
            raise DeviceError(f"No sound comes from {self.where}. Check its plug.")

    def close(self) -> None:
        try:
            with suppress(DeviceError):  # the end of the last call may be waiting
                for chunk in self._capture.read():
                    self._tape.add(chunk)
            self._capture.close()
        finally:
            self._on_close()

    def _report(self, is_muted: bool) -> None:
        if is_muted and not self._has_warned:
            self._has_warned = True
            log.warning(MUTED)
        if is_muted != self._is_muted:
            self._is_muted = is_muted
            self._on_use(Use(False, MUTED) if is_muted else Use(True, self.where))
        self._on_sound(is_muted)
