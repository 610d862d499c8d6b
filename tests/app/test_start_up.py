"""What `pi-table run` has not imported by its first picture."""

import json
import os
import subprocess
import sys

import pytest

from pi_table import games
from tests.hearing.recorded import write_as
from tests.hearing.sounds import said

UNTIL_THE_FIRST_PICTURE = """
import gc, json, os, sys, types
from pi_table.app import cli, spared

def show(*picture):
    imported = [name for name, module in sys.modules.copy().items() if module]
    print(json.dumps({"imported": imported, "collects": gc.isenabled()}), flush=True)
    os._exit(0)

def import_and_add_a_display(import_sparingly=spared.import_sparingly):
    import_sparingly()
    from pi_table.app.outputs import presenters
    from pi_table.devices import display

    glass = types.SimpleNamespace(size=(320, 240), rotate=0, pixel_format=display.RGB565, show=show)
    display.Framebuffer, presenters.PICTURE_FIRST_S = lambda config: glass, 60

spared.import_sparingly = import_and_add_a_display
cli.main(["run"])
"""
SPARED_AND_THEN_USED = """
import sys
from pi_table.app.spared import import_sparingly
import_sparingly()
import pi_table.app.daemon, pi_table.app.outputs.canvas
assert not {"importlib.metadata", "importlib.resources"} & sys.modules.keys()  # mock pins need the first
import gpiozero, typing_extensions
assert gpiozero.LEDCharDisplay(*range(2, 9)).font["1"]  # by way of `entry_points` and `files`
"""
SPEAKING = """
import sys
from pathlib import Path
from pi_table.app import daemon
from pi_table.app.outputs import sounds
from pi_table.devices.speaker import silent_mixer

sys.addaudithook(lambda event, details: event == "subprocess.Popen" and print("a child"))
with silent_mixer():
    assert all(sounds.Voice("en", Path(sys.argv[1])).samples(["tango:call.cow"]))
assert not {"av", "numpy"} & sys.modules.keys()
"""
PUT_OFF = (
    "av",
    *(f"pi_table.views.{game}" for game in games.NAMES),
    *(
        f"pi_table.games.tango.{part}"
        for part in ("referee", "controls", "format1", "events", "printed", "practice", "robot", "simulation")
    ),
    *(f"pi_table.games.epleslang.{part}" for part in ("game", "rules", "events", "robot", "simulation")),
    "pi_table.app.outputs.sounds",
    "pi_table.phone.wire",
    "platformdirs",
    "typing_extensions",
    "pi_table.storage.backup",
    "secrets",
    "pygame.pkgdata",
)
ON_MOCK_PINS = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}


@pytest.fixture(scope="module")
def first_picture(tmp_path_factory):
    settings = ON_MOCK_PINS | {"STATE_DIRECTORY": str(tmp_path_factory.mktemp("state"))}
    printed = subprocess.check_output([sys.executable, "-c", UNTIL_THE_FIRST_PICTURE], env=settings, timeout=60)
    return json.loads(printed.splitlines()[-1])


def test_what_can_wait_is_not_imported(first_picture):
    assert "pi_table.views.lobby.joining" in first_picture["imported"]
    assert set(PUT_OFF) & set(first_picture["imported"]) == set()


def test_garbage_is_collected_again(first_picture):
    assert first_picture["collects"]


@pytest.mark.parametrize("recordings", [0, 1])
def test_the_table_never_imports_ffmpeg_and_starts_a_process_for_it_only_if_there_are_recordings(tmp_path, recordings):
    if recordings:
        write_as("iPhone", tmp_path / "tango.call.cow", said("cow"))
    done = subprocess.run([sys.executable, "-c", SPEAKING, tmp_path], env=ON_MOCK_PINS, capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout.count("a child")) == (0, "", recordings)


def test_a_library_that_was_spared_an_import_still_works():
    subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", SPARED_AND_THEN_USED], env=ON_MOCK_PINS, check=True
    )
