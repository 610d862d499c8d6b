"""ALSA's loopback card. Its far end hears all that is played, and speaks into its microphone."""

import ctypes
import subprocess
import threading
from collections import deque
from contextlib import contextmanager
from random import Random

from pi_table.devices import microphone, now_us, speaker
from pi_table.games.inputs import SECOND

PLAYBACK, CAPTURE = 0, 1


@contextmanager
def loopback_card():
    subprocess.run(["modprobe", "snd-aloop", "index=7"], check=True)
    yield
    subprocess.run(["udevadm", "settle"], check=True)
    subprocess.run(["modprobe", "-r", "snd-aloop"], check=True)


@contextmanager
def _far_end(stream, rate, channels, move):
    """A thread calls `move` until the block ends or it says no. The samples are signed 16-bit."""
    alsa, pcm, done = ctypes.CDLL("libasound.so.2"), ctypes.c_void_p(), threading.Event()
    assert alsa.snd_pcm_open(ctypes.byref(pcm), b"hw:Loopback,1", stream, 0) == 0
    assert alsa.snd_pcm_set_params(pcm, 2, 3, channels, rate, 0, 1_000_000) == 0

    if stream == CAPTURE:
        alsa.snd_pcm_start(pcm)

    def serve():
        while not done.is_set() and move(alsa, pcm):
            pass

    (thread := threading.Thread(target=serve)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        alsa.snd_pcm_close(pcm)


@contextmanager
def listening():
    """Gives the samples, which grow until the block ends."""
    frames, heard = speaker.RATE // 10, bytearray()
    chunk = ctypes.create_string_buffer(2 * frames)

    def listen(alsa, pcm):
        if is_whole := alsa.snd_pcm_readi(pcm, chunk, frames) == frames:
            heard.extend(chunk.raw)
        return is_whole

    with _far_end(CAPTURE, speaker.RATE, 1, listen):
        yield heard


class Mouth:
    """Between its sounds the microphone gets a faint hiss, as a live one does."""

    def __init__(self, rate, channels):
        self._rate, self._frame = rate, 2 * channels
        noise = Random(0).choices(range(-40, 40), k=rate // 20 * channels)
        self._hiss = b"".join(sample.to_bytes(2, "little", signed=True) for sample in noise)
        self._sounds, self._spans = deque(), deque()
        self._is_queued = threading.Semaphore(0)

    def say(self, samples):
        """Gives the span in which it is heard, which begins up to a second from now."""
        self._sounds.append(samples)
        assert self._is_queued.acquire(timeout=60)
        return self._spans.popleft()

    def feed(self, alsa, pcm):
        samples, waiting = self._sounds.popleft() if self._sounds else self._hiss, ctypes.c_long()
        frames = len(samples) // self._frame
        if samples is not self._hiss:
            alsa.snd_pcm_delay(pcm, ctypes.byref(waiting))
            now = now_us()
            self._spans.append(tuple(now + (waiting.value + at) * SECOND // self._rate for at in (0, frames)))
            self._is_queued.release()
        written = alsa.snd_pcm_writei(pcm, samples, ctypes.c_ulong(frames))
        return written >= 0 or alsa.snd_pcm_recover(pcm, written, 1) == 0


@contextmanager
def speaking(rate=microphone.RATE, channels=1):
    """The microphone then gives only this rate and these channels, if it isn't open yet."""
    mouth = Mouth(rate, channels)
    with _far_end(PLAYBACK, rate, channels, mouth.feed):
        yield mouth
