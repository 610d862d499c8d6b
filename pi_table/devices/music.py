"""Music, streamed from its file by SDL's mixer."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

STEP_S = 0.023  # one of the mixer's buffers, which is as often as it looks at the volume
FULL, DUCKED = 20, 5  # shares of the music's volume
RISE, FALL = 1, 5  # in a step
FADE_OUT_US = 100_000  # by when it is silent
SDL_VOLUMES = 128
log = logging.getLogger(__name__)


class Track(NamedTuple):
    """A file that loops."""

    file: Path
    length_s: float
    beat_s: float


class Music:
    """Fades and ducks on a thread of its own, so that no other sound waits for it. It needs an open mixer."""

    def __init__(self, is_speaking: Callable[[], bool]) -> None:
        self._is_speaking = is_speaking
        self._wanted: Track | None = None
        self._playing: Track | None = None
        self._loudness = 0.0
        self._share = 0
        self._places: dict[Track, float] = {}  # where each was last begun, or is to be
        self._broken: set[Track] = set()
        self._changed, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._serve, name="music", daemon=True)
        self._thread.start()

    def want(self, track: Track | None, loudness: float) -> None:
        if track:
            self._loudness = loudness
        self._wanted = track
        self._changed.set()

    def duck(self) -> None:
        """For as long as the voice speaks."""
        self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._thread.join()

    def _serve(self) -> None:
        while not self._closed.is_set():
            self._changed.wait()
            self._changed.clear()
            while not self._closed.is_set() and self._step():
                self._closed.wait(STEP_S)

    def _step(self) -> bool:
        """Says whether another is needed."""
        import pygame

        wanted = None if self._wanted in self._broken else self._wanted
        if wanted != self._playing and not self._share:
            self._stop()
            if wanted:
                self._start(wanted)
        if not self._playing:
            return False
        goal = 0 if wanted != self._playing else DUCKED if self._is_speaking() else FULL
        self._share = max(self._share - FALL, min(goal, self._share + RISE))
        volume = self._loudness * self._share / FULL
        pygame.mixer.music.set_volume(volume and max(volume, 1 / SDL_VOLUMES))
        return self._share != FULL

    def _start(self, track: Track) -> None:
        import pygame

        try:
            pygame.mixer.music.load(track.file)
            pygame.mixer.music.set_volume(0)
            pygame.mixer.music.play(loops=-1, start=self._places.setdefault(track, 0))
            self._playing = track
        except (pygame.error, OSError) as error:
            log.warning("%s can't be played, and is left out: %s", track.file, error)
            self._broken.add(track)

    def _stop(self) -> None:
        """Not by `pause`, which holds the GIL while it waits for the mixer. A sound that ends then would deadlock."""
        import pygame

        if track := self._playing:
            place = (self._places[track] + max(0, pygame.mixer.music.get_pos()) / 1000) % track.length_s
            self._places[track] = place - place % track.beat_s
            pygame.mixer.music.stop()
        self._playing = None
