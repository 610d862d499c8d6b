"""The lists in conftest.py matter only on macOS and Windows, so nothing else here would notice a renamed test."""

from pathlib import Path

from tests.conftest import NEED_LINUX, NEED_POSIX


def is_there(entry):
    name, _, test = entry.partition("::")
    path = Path(__file__).parent / name
    return path.exists() and (not test or f"def {test}" in path.read_text(encoding="utf-8"))


def test_all_that_other_systems_leave_out_is_there():
    assert [entry for entry in NEED_LINUX + NEED_POSIX if not is_there(entry)] == []
