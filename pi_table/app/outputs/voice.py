"""From the script's keys to samples: the package's clips, or the family's own recordings in their place."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pi_table.app.recordings import SAVE_AS, is_litter, title
from pi_table.devices.speaker import RATE, decode
from pi_table.storage.files import FileError, printable
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.script import CLIPS, clip_texts, script

if TYPE_CHECKING:
    from pi_table.app.recordings.preparer import Preparer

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

    def recorded(self) -> Iterator[tuple[str, bytes]]:
        """Each recording that can be played, by its line. After this, `file` names no other."""
        for name in list(self._recordings):
            if clip := self._recorded(name):
                yield name, clip

    def language_folders(self) -> list[Path]:
        """Those among the recordings that are named for a language, in capitals or not."""
        found = self._folder.glob("*") if self._folder else ()
        return sorted(folder for folder in found if folder.name.lower() in LANGUAGES and folder.is_dir())

    def _decoded(self, name: str) -> bytes:
        try:
            return self._recorded(name) or decode(self.file(name))
        except ValueError as error:
            log.warning("%s can't be played, and is left out: %s", self.file(name), error)
            return b""

    def _recorded(self, name: str) -> bytes | None:
        try:
            return _preparer().clip(self._recordings[name]) if name in self._recordings else None
        except FileError as error:
            _leave_out(self._recordings.pop(name), error.reason)
            return None

    @cached_property
    def _recordings(self) -> dict[str, Path]:
        """Those in the folder itself are for every language, and those in its en/ or nb/ come before them."""
        if self._folder is None:
            return {}
        try:
            found = self._found_in(self._folder)
            for folder in self.language_folders():
                if folder.name.lower() == self._language:
                    found |= self._found_in(folder)
        except OSError as error:
            log.warning("The recordings can't be read: %s. Check `recordings` under [sound] in the config.", error)
            return {}
        _preparer().prepare(found.values())
        return found

    def _found_in(self, folder: Path) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for file in sorted(folder.iterdir(), reverse=True):
            if is_litter(file) or file.name.lower() in LANGUAGES:
                continue
            if (name := title(file)) is None and file.is_dir():
                _leave_out(file, f"a language's folder is named {' or '.join(LANGUAGES)}")
            elif name is None:
                _leave_out(file, f"{SAVE_AS}, in the folder itself or in {' or '.join(LANGUAGES)}")
            elif name not in self._names:
                _leave_out(file, "no line has that key. `pi-table voice` lists them")
            elif found.setdefault(name, file) != file:
                _leave_out(file, f"{found[name].name} is for the same line. Delete one of them")
        return found

    @cached_property
    def _names(self) -> set[str]:
        return set(clip_texts(self._language))


def _preparer() -> "Preparer":
    from pi_table.app.recordings.preparer import PREPARER

    return PREPARER


def _leave_out(file: Path, reason: str) -> None:
    log.warning("%s is not used: %s.", printable(str(file)), reason)
