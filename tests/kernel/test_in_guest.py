"""Runs the benchmark of close races and each file of guest/ in one guest, on the instruction-counted clock."""

from pathlib import Path

import pytest

from benchmarks.races import EARS
from tests.kernel.rig.guest import Guest

FILES = sorted(path.name for path in (Path(__file__).parent / "guest").glob("test_*.py"))
PYTEST = (
    "/opt/rig/bin/pytest -vv --no-header -p no:cacheprovider --basetemp=/dev/shm/pytest "
    "--confcutdir=tests/kernel/guest -o pythonpath="  # so that pi_table is the installed wheel
)


@pytest.fixture(scope="module")
def guest(disks):
    with Guest(disks, counted=True) as guest:
        yield guest


@pytest.mark.parametrize("ears", EARS)
def test_close_races_are_called_rightly_under_load(guest, ears, capsys):
    """The benchmark fails if it misses its target. It comes first, so that no test has left anything running."""
    report = guest.run(f"/opt/rig/bin/python benchmarks/races.py --races 150 --in-guest {ears}")
    with capsys.disabled():
        print(f"\n{report}")


@pytest.mark.parametrize("name", FILES)
def test_in_guest(guest, name, capsys):
    report = guest.run(f"{PYTEST} tests/kernel/guest/{name}")
    with capsys.disabled():
        print(f"\n{report}")
