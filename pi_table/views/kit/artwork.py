"""Where the pictures and the font lie. The phone's server needs them too, and has no use for pygame."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_VIEWS = Path(__file__).parents[1]


def art_file(name: str) -> Path:
    """The file of a `Picture`. A folder in its name is one of the table's own art, or else a game's."""
    folder, _, picture = name.rpartition("/")
    own = _VIEWS / "art" / folder
    return (own if own.is_dir() else _VIEWS / folder / "art") / f"{picture}.svg"


@cache
def font_file() -> Path:
    # Found, not imported: the package's own import is slow.
    spec = find_spec("font_fredoka_one")
    assert spec and spec.origin
    return next(Path(spec.origin).parent.rglob("*.ttf"))
