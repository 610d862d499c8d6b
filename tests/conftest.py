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

# What other systems leave out: a file, or the tests in it whose names begin so. Linux runs them all.
NEED_LINUX = [  # its devices, /proc and /sys, or the Pi's own scripts
    "app/test_config.py::test_a_file_name_that_is_not_utf_8",
    "app/test_daemon.py",
    "app/test_doctor.py",
    "app/test_preparer.py::test_the_childs_memory",
    "app/test_public_report.py",
    "app/test_start_up.py",
    "app/test_surroundings.py",
    "app/test_usb.py",
    "card/test_wifi.py",
    "devices/test_display.py",
    "devices/test_hdmi_mode.py",
    "devices/test_input_nodes.py",
    "devices/test_microphone.py",
    "devices/test_speaker.py",
    "devices/test_strip.py::test_a_missing_bus",
    "devices/test_strip.py::test_the_bus_is_opened",
    "devices/test_systemd.py",
    "phone/test_limits.py::test_a_page_that_never_reads_loses_its_place_in_the_end",
    "test_windows.py",
    "views/test_trouble.py",
]
NEED_POSIX = [  # Unix sockets, symbolic links, signals and the like, which macOS has too
    "app/test_backup.py",
    "app/test_ears.py",
    "app/test_keys.py",
    "app/test_music.py::test_the_mixer_goes_round",
    "app/test_own_wifi.py",
    "app/test_phones.py",
    "app/test_saving.py",
    "app/test_simulator.py::test_gamepads_are_learned",
    "app/test_simulator.py::test_like_pads",
    "app/test_simulator.py::test_the_tv_is_not_minimised",
    "card/test_make.py",
    "card/test_prepare.py::test_a_card_that_imager_left",
    "card/test_prepare.py::test_a_python_that_lacks_venv",
    "card/test_prepare.py::test_of_two_cards",
    "card/test_prepare.py::test_the_home_folder",
    "card/test_prepare.py::test_the_one_card",
    "card/test_prepare.py::test_the_wheels_are_those",
    "phone",
    "storage/test_store.py::test_a_record_cut_at_any_byte",  # it renames a file that a logged error holds open
    "storage/test_store.py::test_a_second_copy_is_refused",
]
LEFT_OUT = {"linux": [], "win32": NEED_LINUX + NEED_POSIX}.get(sys.platform, NEED_LINUX)
collect_ignore = [each for each in LEFT_OUT if "::" not in each]  # some can't even be imported


def pytest_configure(config):
    tests = [f"tests/{each}" for each in LEFT_OUT if "::" in each]
    config.option.deselect = [*(config.option.deselect or []), *tests]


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
