"""ALSA's loopback card, whose far end hears all that is played."""

import ctypes
import subprocess
import threading
from contextlib import contextmanager

from pi_table.devices.speaker import RATE

CHUNK = RATE // 10


@contextmanager
def loopback_card():
    subprocess.run(["modprobe", "snd-aloop", "index=7"], check=True)
    yield
    subprocess.run(["udevadm", "settle"], check=True)
    subprocess.run(["modprobe", "-r", "snd-aloop"], check=True)


@contextmanager
def listening():
    """Gives the samples, which grow until the block ends."""
    alsa, pcm, heard, done = ctypes.CDLL("libasound.so.2"), ctypes.c_void_p(), bytearray(), threading.Event()
    assert alsa.snd_pcm_open(ctypes.byref(pcm), b"hw:Loopback,1", 1, 0) == 0
    assert alsa.snd_pcm_set_params(pcm, 2, 3, 1, RATE, 0, 1_000_000) == 0  # S16_LE, interleaved, mono

    def listen():
        chunk = ctypes.create_string_buffer(2 * CHUNK)
        while not done.is_set() and alsa.snd_pcm_readi(pcm, chunk, CHUNK) == CHUNK:
            heard.extend(chunk.raw)

    alsa.snd_pcm_start(pcm)
    (thread := threading.Thread(target=listen)).start()
    try:
        yield heard
    finally:
        done.set()
        thread.join()
        alsa.snd_pcm_close(pcm)
