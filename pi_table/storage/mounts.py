"""Whether what is written to a folder outlasts a reboot."""

import re
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mounts")
_IN_MEMORY = ("tmpfs", "ramfs")


class _Mount(NamedTuple):
    source: str
    place: str
    kind: str
    options: str


def forgetfulness(folder: Path) -> str | None:
    """Why all that is kept in `folder` is lost at each boot, and the mend. None if it isn't, or off Linux."""
    lost = "Records and scores are lost at each boot, because"
    if (mount := _mount_of(folder)) is None:
        return None
    if mount.kind in _IN_MEMORY:
        return f"{lost} their folder is only in memory ({mount.kind}). Put it on a disk."
    upper = re.search(r"upperdir=([^,]+)", mount.options) if mount.kind == "overlay" else None
    written_to = upper and _mount_of(Path(upper[1]))
    if upper and (mount.source == "overlayroot" or (written_to and written_to.kind in _IN_MEMORY)):
        return f"{lost} the overlay file system is on. Turn it off in `sudo raspi-config`, under Performance Options."
    return None


def _mount_of(path: Path) -> _Mount | None:
    try:
        lines, path = MOUNTS.read_text(errors="replace").splitlines(), path.resolve()
    except OSError:
        return None
    mounts = [_Mount(*(word.replace(r"\040", " ") for word in line.split()[:4])) for line in reversed(lines)]
    holding = [mount for mount in mounts if path.is_relative_to(mount.place)]
    return max(holding, key=lambda mount: len(mount.place), default=None)
