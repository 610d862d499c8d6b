import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
