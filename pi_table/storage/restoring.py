"""Putting a backup in place of what the table knows. Wherever the power is cut, it ends with the one or the other.

incoming/new/   a backup is being unpacked and checked. If this is found at a start, it is dropped
restoring/      the same folder, once it is decided. If this is found at a start, the restoring is finished
replaced-N/     what the table knew before
"""

from itertools import count
from pathlib import Path

from pi_table.storage import files, records

INCOMING, RESTORING, REPLACED = "incoming", "restoring", "replaced"
KNOWLEDGE = tuple(
    f"{name}.json" for name in ("scores", "players", "guests", "help", "choices", "house-rules", "buttons")
)
_SWAPPED = (*KNOWLEDGE, "waiting.json", records.FOLDER)


def make_room(state: Path) -> Path:
    """An empty folder to unpack into."""
    drop(state)
    (new := state / INCOMING / "new").mkdir(parents=True)
    (state / INCOMING / "old").mkdir()
    return new


def drop(state: Path) -> None:
    _remove(state / INCOMING)


def commit(state: Path) -> None:
    """All that was unpacked must be on the card by now."""
    files.move(state / INCOMING, state / RESTORING)


def finish(state: Path) -> None:
    """Each step is a rename, and says by itself that it has been taken."""
    work = state / RESTORING
    new, arriving, old = work / "new", work / "arriving", work / "old"
    if new.exists():
        _move_all(state, old)
        files.move(new, arriving)
    if old.exists():
        _move_all(arriving, state)
        files.move(old, next(free for number in count(1) if not (free := state / f"{REPLACED}-{number}").exists()))
    _remove(work)


def _remove(folder: Path) -> None:
    if folder.exists():
        import shutil  # it brings three libraries of compression

        shutil.rmtree(folder, ignore_errors=True)


def _move_all(source: Path, target: Path) -> None:
    for name in _SWAPPED:
        if (source / name).exists():
            files.move(source / name, target / name)
