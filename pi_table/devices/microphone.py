"""What the table asks of a microphone, and the Pi's: a sound card, through libasound."""

import errno
import os
from typing import Protocol

from msgspec import Struct

from pi_table.devices import Absent, DeviceError, now_us
from pi_table.devices.access import denied
from pi_table.devices.sound_cards import CaptureCard, find_microphone
from pi_table.devices.speaker import NODES, hush_alsa

RATE = 16_000  # the recogniser's
WIDTH = 2  # bytes in a sample
FULL_SCALE = 32767

_CAPTURE, _NONBLOCK, _S16_LE, _INTERLEAVED = 1, 1, 2, 3  # from alsa/pcm.h
_PERIOD_US = 25_000  # ALSA's resampler holds sound back for up to this long
_BUFFER_S = 2  # the longest stall that loses nothing


class Chunk(Struct, frozen=True):
    """Mono, signed 16-bit samples at `RATE`."""

    samples: bytes
    us: int  # when they had arrived, which is never before the last of them was heard
    after_loss: bool = False


class Capture(Protocol):
    """A microphone that is open."""

    @property
    def where(self) -> str: ...

    def read(self) -> list[Chunk]:
        """All that has come. Never blocks, and raises `DeviceError` if the microphone has gone."""

    def close(self) -> None: ...


class Microphones(Protocol):
    """Those of this machine."""

    def find(self) -> object:
        """The one to use, by a look that opens nothing. Raises `Absent`."""

    def open(self) -> Capture: ...


def is_there(microphones: Microphones) -> bool:
    try:
        microphones.find()
    except Absent:
        return False
    return True


class CardMicrophones:
    """The sound cards that can capture."""

    def __init__(self, name: str) -> None:
        self._name = name

    def find(self) -> CaptureCard:
        return find_microphone(self._name)

    def open(self) -> Capture:
        return AlsaCapture(self.find())


NO_MICROPHONES = CardMicrophones("none")


class AlsaCapture:
    """It is polled, for a callback from C needs memory that is writable and executable, which the unit forbids."""

    def __init__(self, card: CaptureCard) -> None:
        import ctypes

        self.where = str(card)
        self._card = card
        self._alsa, self._pcm = ctypes.CDLL("libasound.so.2"), ctypes.c_void_p()
        self._buffer = ctypes.create_string_buffer(_BUFFER_S * RATE * WIDTH)
        self._has_lost = False
        self._alsa.snd_pcm_readi.argtypes = ctypes.c_void_p, ctypes.c_void_p, ctypes.c_ulong
        hush_alsa()
        self._check(self._alsa.snd_pcm_open(ctypes.byref(self._pcm), card.device.encode(), _CAPTURE, _NONBLOCK))
        try:
            self._set_format()
            self._check(self._alsa.snd_pcm_start(self._pcm))
        except DeviceError:
            self.close()
            raise

    def read(self) -> list[Chunk]:
        count = self._alsa.snd_pcm_readi(self._pcm, self._buffer, _BUFFER_S * RATE)
        if count in (0, -errno.EAGAIN):
            return []
        if count in (-errno.EPIPE, -errno.ESTRPIPE):  # an overrun, or the machine has slept
            self._has_lost = True
            self._check(self._alsa.snd_pcm_prepare(self._pcm))
            self._check(self._alsa.snd_pcm_start(self._pcm))
            return []
        self._check(count)
        after_loss, self._has_lost = self._has_lost, False
        return [Chunk(bytes(memoryview(self._buffer)[: count * WIDTH]), now_us(), after_loss)]

    def close(self) -> None:
        self._alsa.snd_pcm_close(self._pcm)

    def _set_format(self) -> None:
        """Not by snd_pcm_set_params, whose period is a quarter of the buffer."""
        import ctypes

        alsa, wishes = self._alsa, ctypes.create_string_buffer(self._alsa.snd_pcm_hw_params_sizeof())
        for step, *arguments in (
            (alsa.snd_pcm_hw_params_any,),
            (alsa.snd_pcm_hw_params_set_access, _INTERLEAVED),
            (alsa.snd_pcm_hw_params_set_format, _S16_LE),
            (alsa.snd_pcm_hw_params_set_channels, 1),
            (alsa.snd_pcm_hw_params_set_rate, RATE, 0),
            (alsa.snd_pcm_hw_params_set_period_time_near, ctypes.byref(ctypes.c_uint(_PERIOD_US)), None),
            (alsa.snd_pcm_hw_params_set_buffer_time_near, ctypes.byref(ctypes.c_uint(_BUFFER_S * 10**6)), None),
            (alsa.snd_pcm_hw_params,),
        ):
            self._check(step(self._pcm, wishes, *arguments))

    def _check(self, status: int) -> None:
        if status >= 0:
            return
        node = NODES / self._card.node
        if node.exists() and not os.access(node, os.R_OK | os.W_OK):
            raise denied(node, "audio")
        mend = "Another program has it" if status == -errno.EBUSY else "Check its plug"
        raise DeviceError(f"Can't listen to {self.where}: {os.strerror(-status)}. {mend}.")
