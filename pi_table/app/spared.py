"""What libraries import for themselves, and a table on real pins can start without."""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any


def _entry_points(**selection: Any) -> Any:
    return import_module("importlib.metadata").entry_points(**selection)


def _files(package: str) -> Any:
    return import_module("importlib.resources").files(package)


# Each library tries a backport before the standard module. None makes that import fail.
BACKPORTS: dict[str, Any] = {
    "typing_extensions": None,  # msgspec finds all that it needs in `typing`
    "importlib_metadata": SimpleNamespace(entry_points=_entry_points),  # for gpiozero to choose a factory, as we do
    "importlib_resources": SimpleNamespace(files=_files),  # for gpiozero's seven-segment fonts
}
# pygame goes on without any of these, and the table uses none.
OF_PYGAME: dict[str, Any] = {
    f"pygame.{name}": None for name in ("_debug", "mask", "pixelarray", "pkgdata", "scrap", "system", "typing")
}
OF_PYGAME["pygame.sprite"] = SimpleNamespace()  # of this one's absence it would warn


def import_sparingly() -> None:
    """Imports msgspec and gpiozero. pygame is left to the display's thread."""
    missing = {name: stand_in for name, stand_in in (BACKPORTS | OF_PYGAME).items() if name not in sys.modules}
    sys.modules.update(missing)
    import gpiozero  # noqa: F401
    import msgspec  # noqa: F401

    for name in missing.keys() & BACKPORTS:
        del sys.modules[name]
