"""The computer's own microphone, through SDL, which is run in a process of its own.

pygame holds the GIL while it closes a device, and so waits for ever if the device's callback is waiting for the GIL.
Closing the mixer would close the microphone too. A process has neither trouble, and can always be killed.
"""

import subprocess
import sys
import threading
from collections import deque

import pygame
from pygame._sdl2 import audio, sdl2

from pi_table.devices import DeviceError, now_us, sdl_capture
from pi_table.devices.microphone import RATE, WIDTH, Capture, Chunk
from pi_table.devices.sound_cards import named_microphone
from pi_table.devices.speaker import OPENING_OR_CLOSING

CHUNK = 512  # samples, or 32 ms


class DesktopMicrophones:
    """The system's default, unless the config names another."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._names: list[str] | None = None

    def find(self) -> str:
        with OPENING_OR_CLOSING:
            if pygame.mixer.get_init():
                self._names = audio.get_audio_device_names(True)
            elif self._names is None:  # just once, since it would hold up the keys
                self._names = _names_without_a_mixer()
        return named_microphone(self._name, self._names)

    def open(self) -> Capture:
        found = self.find()
        return ProcessCapture(found if self._name else "")


class ProcessCapture:
    """An empty name is the system's default."""

    def __init__(self, name: str) -> None:
        self.where = name or "the system's default input"
        self._chunks = deque[Chunk]()
        command = [sys.executable, "-m", sdl_capture.__name__, str(RATE), str(CHUNK), name]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._reader = threading.Thread(target=self._stamp, daemon=True)  # Windows can't poll a pipe
        self._reader.start()

    def read(self) -> list[Chunk]:
        if not self._reader.is_alive():
            raise DeviceError(f"Can't listen to {self.where}. Check that this program may use the microphone.")
        return [self._chunks.popleft() for _ in range(len(self._chunks))]

    def close(self) -> None:
        with self._process:
            self._process.kill()
            self._reader.join()

    def _stamp(self) -> None:
        assert self._process.stdout
        while len(samples := self._process.stdout.read(CHUNK * WIDTH)) == CHUNK * WIDTH:
            self._chunks.append(Chunk(samples, now_us()))


def _names_without_a_mixer() -> list[str]:
    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        return audio.get_audio_device_names(True)
    except sdl2.error:
        return []
    finally:
        pygame.mixer.quit()  # the mixer won't open while SDL's audio is up
