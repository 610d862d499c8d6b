"""A microphone that hears what a test puts before it, on a fake clock."""

import queue
from collections import deque

import numpy as np

from pi_table.devices import Absent, DeviceError
from pi_table.devices.microphone import RATE, Chunk
from pi_table.games.inputs import SECOND


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def hiss(seconds, level=0.001):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE))


class Room:
    """It stands for the machine's microphones, and for the one that is open."""

    where = "Mic (USB Mic)"

    def __init__(self):
        self.now = 10 * SECOND
        self.is_plugged_in = True
        self.doings = queue.Queue()
        self._chunks = deque()

    def sound(self, samples, after_loss=False):
        """Gives its span."""
        since, until = self.now, self.now + len(samples) * SECOND // RATE
        self._chunks.append(Chunk(pcm(samples), until, after_loss))
        self.now = until
        return since, until

    def find(self):
        if not self.is_plugged_in:
            raise Absent("No microphone is plugged in.")

    def open(self):
        self.find()
        self.doings.put("opened")
        return self

    def read(self):
        if not self.is_plugged_in:
            raise DeviceError("It has gone.")
        return [self._chunks.popleft() for _ in range(len(self._chunks))]

    def close(self):
        self.doings.put("closed")
