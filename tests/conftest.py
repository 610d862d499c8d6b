import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the product; tests import numpy before it can say so
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # the shared walks keep many shapes, which each collection would search


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `--dist loadgroup` the tests of one of the tour's walks go to one worker, which walks it once."""
    for item in items:
        if hasattr(item, "callspec") and "walk" in item.callspec.params:
            item.add_marker(pytest.mark.xdist_group(item.callspec.params["walk"]))


@pytest.fixture(autouse=True)
def drivers_closed():
    from tests.driver import opened

    with opened:
        yield


@pytest.fixture
def table(tmp_path):
    """A table just switched on."""
    from tests.driver import Driver

    return Driver(tmp_path)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `pi-table` with these arguments, in this process."""
    from click.testing import CliRunner

    from pi_table.app.cli import main

    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
    monkeypatch.setattr(os, "_exit", sys.exit)  # or it could end the tests, with status 0
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A Pi with no screen or sound card yet, and nothing of the computer that runs the tests."""
    from tests.devices.machine import Machine

    return Machine(tmp_path / "machine", monkeypatch)
