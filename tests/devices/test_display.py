"""Choosing a display. Drawing is tested on real framebuffers, in tests/kernel."""

import pytest

from pi_table.devices import Absent, display


@pytest.fixture
def choose(monkeypatch, tmp_path):
    def choose(names, wanted=""):
        for number, name in enumerate(names):
            (tmp_path / f"fb{number}").mkdir()
            (tmp_path / f"fb{number}/name").write_text(f"{name}\n")
        monkeypatch.setattr(display, "GRAPHICS", tmp_path)
        return display.find_framebuffer(wanted).name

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
