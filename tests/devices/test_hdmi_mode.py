"""systemd/hdmi, on a kernel command line and connectors of the test's own."""

import subprocess
from pathlib import Path

import pytest

from pi_table.devices import screens

SCRIPT = Path(__file__).parents[2] / "systemd/hdmi"
STOCK = "console=tty1 root=PARTUUID=1234-02 rootwait"
CAPPED = f"{STOCK} video=HDMI-A-1:1920x1080@60 pi_table.capped=HDMI-A-1"
TV_4K = "3840x2160\n1920x1080"


@pytest.fixture
def hdmi(machine, tmp_path):
    def run(cmdline, action="cap"):
        (file := tmp_path / "cmdline.txt").write_bytes(cmdline.encode())
        subprocess.run([SCRIPT, action, file, screens.DRM], check=True, capture_output=True)
        return file.read_bytes().decode()

    return run


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\nnotes\n"])
def test_a_4k_tv_is_capped_once_and_undoing_it_restores_every_byte(hdmi, machine, ending):
    machine.connector("HDMI-A-1", mode=TV_4K)
    machine.connector("HDMI-A-2", "disconnected", TV_4K)
    assert hdmi(STOCK + ending) == hdmi(CAPPED + ending) == CAPPED + ending
    assert hdmi(CAPPED + ending, "undo") == STOCK + ending


@pytest.mark.parametrize("mode", ["800x480\n1920x1080", "1366x768", "1920x1080", "1920x1200\n1920x1080", "2560x1600"])
def test_any_other_screen_is_left_its_own_mode_and_gets_it_back(hdmi, machine, mode):
    machine.connector("HDMI-A-1", mode=mode)
    assert hdmi(STOCK) == hdmi(CAPPED) == STOCK


def test_a_tv_that_is_off_or_says_nothing_changes_nothing(hdmi, machine):
    assert (hdmi(STOCK), hdmi(CAPPED)) == (STOCK, CAPPED)
    machine.connector("HDMI-A-1", mode="1024x768")
    machine.write("gpu/drm/card1/card1-HDMI-A-1/edid", "")
    assert (hdmi(STOCK), hdmi(CAPPED)) == (STOCK, CAPPED)


@pytest.mark.parametrize("mine", ["video=HDMI-A-1:3840x2160@30", "video=1280x720", "video=HDMI-A-1:1920x1080@60"])
def test_the_users_own_mode_is_respected(hdmi, machine, mine):
    machine.connector("HDMI-A-1", mode=TV_4K)
    assert hdmi(f"{STOCK} {mine}") == hdmi(f"{STOCK} {mine}", "undo") == hdmi(f"{CAPPED} {mine}") == f"{STOCK} {mine}"


def test_a_cap_that_was_edited_becomes_the_users(hdmi, machine):
    machine.connector("HDMI-A-1", mode=TV_4K)
    assert hdmi(CAPPED.replace("@60", "@50"), "undo") == f"{STOCK} video=HDMI-A-1:1920x1080@50"


def test_each_port_is_capped_by_itself(hdmi, machine):
    machine.connector("HDMI-A-1", mode="800x480")
    machine.connector("HDMI-A-2", mode=TV_4K)
    assert hdmi(CAPPED) == CAPPED.replace("A-1", "A-2")
