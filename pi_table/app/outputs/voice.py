"""From the script's keys to samples: the package's clips, or the family's own recordings in their place."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from pi_table.devices.speaker import RATE, decode
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.script import CLIPS, clip_texts, script

FORMATS = (".wav", ".ogg", ".opus", ".mp3", ".flac")
LARGEST_MB = 5
BREATH = bytes(2 * (RATE * 180 // 1000))  # between two lines; a robot's calls have no time for it
log = logging.getLogger(__name__)


class Voice:
    """One language's clips. Nothing is read until something is to be said."""

    def __init__(self, language: str, recordings: Path | None = None) -> None:
        self._language = language
        self._folder = recordings
        self._times_said = Counter[str]()

    def file(self, name: str) -> Path:
        return self._recordings.get(name) or CLIPS / self._language / f"{name}.opus"

    def samples(self, keys: Iterable[str]) -> Iterator[bytes]:
        """A line that has several takes has each in turn. One that a game has left out of its script is skipped."""
        for key in keys:
            if takes := list(script(self._language).get(key, ())):
                samples = self._decoded(takes[self._times_said[key] % len(takes)])
                self._times_said[key] += 1
                yield samples + BREATH[: len(BREATH) // 6 * 2] if ":robot." in key else samples + BREATH

    def check_recordings(self) -> None:
        """So that `file` names none that can't be played."""
        for name in list(self._recordings):
            self._decoded(name)

    @property
    def has_recordings(self) -> bool:
        return bool(self._recordings)

    def _decoded(self, name: str) -> bytes:
        try:
            return decode(self.file(name))
        except ValueError as error:
            log.warning("%s can't be played, and is left out: %s", self.file(name), error)
            return self._decoded(name) if self._recordings.pop(name, None) else b""

    @cached_property
    def _recordings(self) -> dict[str, Path]:
        """Those in the folder itself are for every language, and those in its en/ or nb/ come before them."""
        if self._folder is None:
            return {}
        try:
            files = sorted(self._folder.iterdir())
            for folder in [each for each in files if each.name.lower() == self._language and each.is_dir()]:
                files += sorted(folder.iterdir())
            return {name: file for file in files if (name := self._line_of(file))}
        except OSError as error:
            log.warning("The recordings can't be read: %s. Check `recordings` under [sound] in the config.", error)
            return {}

    def _line_of(self, file: Path) -> str | None:
        name = file.name.lower()
        if name.startswith(".") or name in (*LANGUAGES, "thumbs.db", "desktop.ini"):
            return None
        while name.endswith(FORMATS):  # Windows hides the first, so people type another
            name = name.rpartition(".")[0].strip()
        if file.suffix.lower() not in FORMATS:
            fault = f"save it as one of {', '.join(FORMATS)}, in the folder itself or in {' or '.join(LANGUAGES)}"
        elif name not in self._names:
            fault = "no line has that key. `pi-table voice` lists them"
        elif not file.is_file() or file.stat().st_size > LARGEST_MB * 1_000_000:
            fault = f"it must be a file of at most {LARGEST_MB} MB"
        else:
            return name
        log.warning("%s is not used: %s.", file, fault)
        return None

    @cached_property
    def _names(self) -> set[str]:
        return set(clip_texts(self._language))
