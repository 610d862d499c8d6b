"""The guides in hardware/, against their lists and the table's own screens."""

import math
import re
import tomllib
from itertools import combinations, pairwise

import msgspec
import pytest

from hardware.tools import box, header, leads, lid, spider, way
from hardware.tools.layout import layout
from pi_table.app import config
from pi_table.devices.strip import encode
from pi_table.devices.wiring import LED_CHANNEL_MA, Leds, Pins
from pi_table.games.inputs import SEATS
from pi_table.table.equipment import Mounting
from pi_table.table.messages import PowerOff
from tests.driver import CENTRE, Driver
from tests.guides import HARDWARE, ROOT, cost, euros, parts, prices, steps

GUIDES = {name: (HARDWARE / f"{name}.md").read_text() for name in ("README", "box", "spider", "table")}
DRAWINGS = {
    "header": header.picture,
    **{
        f"{tool.__name__.rpartition('.')[2]}-{name}": draw
        for tool in (box, spider, way, leads)
        for name, draw in tool.PICTURES.items()
    },
}


def minutes(guide):
    return [int(each) for each in re.findall(r"\((\d+) minutes\)", GUIDES[guide])]


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_committed_picture_is_fresh(name):
    assert (HARDWARE / f"pictures/{name}.svg").read_text().strip() == DRAWINGS[name](), "run `make drawings`"


@pytest.mark.parametrize(("guide", "tool"), [("box", box), ("spider", spider)])
def test_each_step_has_a_picture_and_a_check(guide, tool):
    shown = [re.findall(rf"pictures/{guide}-(\w+)\.svg", step) for step in steps(GUIDES[guide])]
    assert all(shown) and {name for names in shown for name in names} == set(tool.PICTURES)
    assert all("**Check:**" in step for step in steps(GUIDES[guide]))


@pytest.mark.parametrize("guide", ["README", "box", "spider"])
def test_a_guide_says_first_that_it_has_not_been_built(guide):
    assert re.match(r"# .*\n\n\*\*[^*]* been built", GUIDES[guide])


def test_the_buttons_need_no_resistors(tmp_path):
    table = Driver(tmp_path)
    assert [table.pins.pin(gpio).pull for gpio in Pins().buttons.values()] == ["up"] * 6


def test_the_menu_stands_a_tv_up_for_good(tmp_path):
    table = Driver(tmp_path)
    table.post(Mounting((1920, 1080)))
    assert "Slap to play!" in table.words and not table.table.settings.upright
    table.press(1, 2, 3, 4, 5)
    table.hold(CENTRE)
    for seat, row in ((1, "row.upright"), (2, "row.back")):
        menu = table.table.screen
        for _ in menu.rows():
            if menu.rows()[menu.cursor].label != row:
                table.press(seat)
        table.press(CENTRE)
    assert table.screen == "join"
    table.save()
    assert Driver(tmp_path).table.settings.upright


def test_the_spiders_first_check_switches_it_off_by_ear(tmp_path):
    effects = []
    table = Driver(tmp_path, subscribers=[effects.append])
    assert table.frame.music
    table.press(1, 2, 3, 4, 5)
    table.hold(CENTRE)
    assert table.frame.speech.extras[0] == "title.settings"
    table.press(2)
    assert table.frame.speech.extras[0] == "row.off"
    table.press(CENTRE, 1)
    assert table.frame.speech.extras[0] == "row.really_off"
    table.press(CENTRE)
    assert PowerOff() in effects


def test_the_boxs_cost_and_time_are_the_sums():
    price = prices("box")
    assert euros(GUIDES["box"]) == [cost("box"), price["Raspberry Pi"] - price["Optional: a Zero"]]
    assert f"About {sum(minutes('box')) / 60:g} hours" in GUIDES["box"]


def test_the_spider_is_the_box_and_more_and_its_cost_and_time_are_the_sums():
    left_over = [part["part"] for part in parts("box") if part not in parts("spider")]
    assert [name for name in left_over if not name.startswith("Optional")] == ["HDMI lead"]
    more = [part for part in parts("spider") if part not in parts("box") and not part["part"].startswith("Optional")]
    assert euros(GUIDES["spider"]) == [cost("spider"), sum(int(part["euros"]) for part in more)]
    assert minutes("spider")[0] == sum(minutes("box"))
    assert f"about {sum(minutes('spider')) / 60:g} hours" in GUIDES["spider"]


def test_the_spiders_power_adds_up_and_its_pixels_keep_to_their_share():
    rows = re.findall(r"(?m)^\| ([\w ]+) \| (\d+) \| (.*) \|$", GUIDES["spider"])
    load, leds = {name: int(ma) for name, ma, _ in rows}, Leds()
    usb, whole = (int(re.search(r"gives (\d+)", basis)[1]) for name, _, basis in rows if name.startswith("From"))
    assert load["Pixels"] + load["Speaker"] + load["Microphone"] + load["Gate"] == load["From the USB sockets"] <= usb
    assert load["From the USB sockets"] + load["Pi"] + load["Display"] == load["From the supply"] <= whole
    white = encode([(255, 255, 255)] * leds.count, leds)
    assert sum(white) / 255 * LED_CHANNEL_MA < leds.budget_ma == load["Pixels"]
    assert f"All {leds.count} at full white would take {leds.count * 3 * LED_CHANNEL_MA}" in GUIDES["spider"]


def test_one_uncut_string_reaches_each_hole_of_the_lid_in_the_defaults_order():
    holes = lid.pixels()
    assert len(holes) <= 50 and max(math.dist(*pair) for pair in pairwise(holes)) <= 70
    for seat, side in enumerate(Leds().sides, 1):
        assert min(SEATS, key=lambda each: math.dist(lid.BUTTONS[f"seat {each}"], holes[side[1]])) == seat


def test_nothing_under_the_lid_is_in_anothers_way():
    flange, nut = 14, 40
    things = [(place, flange) for place in lid.pixels()] + [*lid.PROPS.items()]
    things += [(place, nut) for name, place in lid.BUTTONS.items() if name != "centre"]
    assert min(math.dist(a, b) - (one + other) / 2 for (a, one), (b, other) in combinations(things, 2)) >= 2


@pytest.mark.parametrize(
    ("name", "screen"), [("usb", "HDMI lead"), ("box", "HDMI lead"), ("spider", "Display"), ("table", "Display")]
)
def test_the_list_has_all_that_a_pi_needs(name, screen):
    assert list(parts(name)[0]) == ["part", "quantity", "what matters", "maker and part number", "euros"]
    assert {part["part"] for part in parts(name)} >= {"Raspberry Pi", "microSD card", "Supply", screen}


def test_the_first_screens_have_each_ways_whole_cost():
    assert euros(GUIDES["README"]) == [cost(name) for name in ("spider", "box", "usb", "table")]
    assert euros((ROOT / "README.md").read_text()) == [cost("spider")]


def test_the_cad_has_the_full_tables_order_of_pixels():
    assert (HARDWARE / "cad/layout.scad").read_text().strip() == layout(), "run `make hardware`"


def test_the_changelogs_lines_give_the_first_design_its_strip_back(tmp_path):
    (lines,) = re.findall(r"(?s)```toml\n(\s*\[leds\].*?)```", (ROOT / "CHANGELOG.md").read_text())
    (tmp_path / "first.toml").write_text(lines)
    released = tomllib.loads((ROOT / "tests/samples/config-1.toml").read_text())["leds"]
    assert config.load(tmp_path / "first.toml").config.leds == msgspec.convert(released | {"chip": "apa102"}, Leds)
