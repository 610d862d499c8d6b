"""Choosing a display. Drawing is tested on real framebuffers, in tests/kernel."""

import pytest

from pi_table.devices import Absent
from pi_table.devices.screens import find_screen


@pytest.fixture
def choose(machine):
    def choose(names, wanted=""):
        machine.framebuffers(*names)
        return find_screen(wanted).device.name

    return choose


@pytest.mark.parametrize(
    ("names", "wanted", "device"),
    [
        (["fb_ili9341", "vc4drmfb"], "", "fb1"),
        (["simpledrmdrmfb", "fb_ili9341"], "", "fb1"),
        (["simple", "vc4drmfb"], "", "fb1"),
        (["BCM2708 FB"], "", "fb0"),
        (["vc4drmfb", "fb_ili9341"], "ILI", "fb1"),
    ],
)
def test_a_display_is_found_by_its_name(choose, names, wanted, device):
    assert choose(names, wanted) == device


def test_a_wrong_name_lists_the_right_ones(choose):
    with pytest.raises(Absent, match=r"found: vc4drmfb.*\[display\]"):
        choose(["vc4drmfb"], "ili9341")


def test_no_display_at_all(choose):
    with pytest.raises(Absent, match="HDMI"):
        choose([])


def test_the_picture_follows_the_hdmi_plug_though_its_framebuffer_stays(machine):
    machine.framebuffers("vc4drmfb", "fb_ili9341")
    machine.connector("Writeback-1", "unknown")
    machine.connector("HDMI-A-1", "disconnected")
    for status, device in ("connected", "fb0"), ("disconnected", "fb1"):
        machine.connector("HDMI-A-2", status)
        assert find_screen().device.name == device
    assert str(find_screen("vc4")) == "/dev/fb0 (vc4drmfb), whose screen is unplugged or off"
