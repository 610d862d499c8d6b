"""The parts print, fit together, and put the LEDs where the table's own settings say."""

import json
import re
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection, Manifold

from hardware.tools.layout import LEDS
from pi_table.games.inputs import SEATS
from pi_table.views.kit import plan
from tests.guides import HARDWARE, parts
from tests.hardware import measures
from tests.hardware.model import BUILD, assembled, check_says, overlap, solid, union
from tests.players import BOX, PLAYERS

GUIDE = (HARDWARE / "table.md").read_text()
ROWS = re.findall(r"^\| \[`(\w+)`\]\(order/print/\1\.stl\) \| (\d+) \|", GUIDE, re.MULTILINE)
PRINTED = {name: int(count) for name, count in ROWS}
SLICED = json.loads((BUILD / "sliced.json").read_text())
BED, STRING = 220, 50


def bearing(point) -> float:
    """Degrees clockwise from seat 1, seen from above."""
    return np.degrees(np.arctan2(-point[0], -point[1])) % 360


def printing(table, what: str) -> float:
    return sum(SLICED[part.name][what] for part in table.parts if part.name in SLICED)


def test_the_guide_lists_every_printed_part_as_often_as_the_table_uses_it(table):
    assert PRINTED.keys() == SLICED.keys()
    used = Counter(part.name for part in table.parts if part.name in PRINTED)
    assert used == {name: PRINTED[name] for name in used}
    assert len(PRINTED) - len(used) == 2  # the other display's body and ring


def test_the_printing_takes_at_most_24_hours(table):
    assert printing(table, "minutes") <= 24 * 60


def test_the_guides_hours_and_grams_are_the_slicers():
    table = assembled("spi")
    hours = f"{printing(table, 'minutes') / 60:.0f} hours of printing"
    check_says("README.md", hours)
    check_says("table.md", f"{hours} and {round(printing(table, 'grams'), -1):.0f} g")


def test_the_list_has_a_spool_for_each_colour_and_allows_enough_of_it(table):
    colours = dict(re.findall(r"(?m)^\| \[`(\w+)`.* \| \d+ \| ([\w ]+) \|", GUIDE))
    grams = Counter()
    for part in table.parts:
        if part.name in SLICED:
            grams[colours[part.name].lower()] += SLICED[part.name]["grams"]
    spools = {row["part"]: row for row in parts("table") if row["part"].startswith("Filament")}
    assert spools.keys() == {f"Filament: {colour}" for colour in grams}
    for colour, used in grams.items():
        assert used <= int(re.search(r"(\d+) g", spools[f"Filament: {colour}"]["what matters"])[1]) < used + 40


@pytest.mark.parametrize("name", SLICED)
def test_a_printed_part_is_one_closed_solid_that_lies_on_the_bed(name):
    mesh = trimesh.load_mesh(BUILD / "solids" / f"{name}.stl")
    assert mesh.is_volume
    assert len(solid(name).decompose()) == 1
    assert max(mesh.extents) <= BED - 5
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.01)
    assert mesh.area_faces[mesh.triangles[:, :, 2].max(axis=1) < 0.01].sum() > 200


@pytest.mark.parametrize("name", SLICED)
def test_no_layer_of_a_printed_part_starts_in_the_air(name):
    heights = np.arange(0.13, solid(name).bounding_box()[5], 0.3)
    for below, layer in pairwise(map(solid(name).slice, heights)):
        assert all((island ^ below).area() > 0 for island in layer.decompose())


def test_no_two_parts_overlap(table):
    assert [(a.name, b.name) for a, b in combinations(table.parts, 2) if overlap(a.solid, b.solid)] == []


@pytest.mark.parametrize(
    ("name", "support"),
    [
        *[("legs", "top"), ("head", "top"), ("body_", "top"), ("collar_", "top"), ("eye", "top")],
        *[("display_", "body_"), ("cover", "body_"), ("lens", "ring_")],
        *[("wall_", "top"), ("wall_", "bottom"), ("prop", "top"), ("prop", "bottom"), ("cup", "bottom")],
    ],
)
def test_parts_that_bear_on_each_other_touch(table, name, support):
    (base,) = table.named(support)
    assert table.named(name)
    assert all(part.solid.min_gap(base.solid, 1) < 0.01 for part in table.named(name))


def test_each_led_is_where_the_tables_settings_take_it_to_be(table):
    for seat, side in enumerate(LEDS["sides"]):
        offsets = [(bearing(table.leds[led]) - 72 * seat + 180) % 360 - 180 for led in side]
        assert offsets == sorted(offsets)
        assert max(map(abs, offsets)) < 36
    from_head = [(bearing(table.leds[leg[0]]) - 180) % 360 for leg in LEDS["legs"]]
    assert from_head == sorted(from_head)
    for leg in LEDS["legs"]:
        radii = [np.hypot(*table.leds[led][:2]) for led in leg]
        assert radii == sorted(radii)


def test_one_uncut_string_reaches_every_hole_in_turn(table):
    assert len(table.leds) == 46 and max(table.leds) < STRING
    slot = np.array([0, table.sizes["cable_slot_at"], -table.sizes["ply"] / 2])
    tails = {number: tip - (0, 0, table.sizes["pixel_length"]) for number, tip in sorted(table.leds.items())}
    for (first, start), (second, end) in pairwise(tails.items()):
        way = (start, slot, end) if start[2] > 0 > end[2] else (start, end)
        length = sum(np.linalg.norm(to - at) for at, to in pairwise(way))
        assert length <= table.sizes["pixel_reach"] * (second - first), f"from {first} to {second}"


def test_every_pixel_is_gripped_for_6_mm_behind_its_tip_in_a_bore_of_12_mm_or_more(table):
    printed = union(part.solid for part in table.named("body_", "legs", "eye"))
    nose, flange = table.sizes["pixel_nose"], table.sizes["pixel_flange"] / 2
    for number, tip in table.leds.items():
        for behind, radius in ((nose - 0.1, 6), (nose + 0.1, flange), (11.9, flange)):
            wall = (CrossSection.circle(radius + 0.9) - CrossSection.circle(radius + 0.1)).translate(tip[:2])
            assert (printed.slice(tip[2] - behind) ^ wall).area() > 0.7 * wall.area(), f"LED {number}"


def test_every_pixels_flange_goes_in_from_behind_and_stops_it_at_its_place(table):
    holders = union(part.solid for part in table.named("body_", "legs", "head", "eye", "top", "washer", "switch"))
    nose, flange = table.sizes["pixel_nose"], table.sizes["pixel_flange"]
    way = Manifold.cylinder(table.sizes["pixel_length"], flange / 2 - 0.1).mirror((0, 0, 1)).translate((0, 0, -nose))
    for number, tip in table.leds.items():
        assert not overlap(holders, way.translate(tip)), f"LED {number}"
        assert overlap(holders, way.translate(tip).translate((0, 0, 0.2))), f"LED {number}"
    assert min(np.linalg.norm(one - other) for one, other in combinations(table.leds.values(), 2)) > flange + 0.8


def test_a_finger_and_thumb_reach_the_card_through_the_bottom(table):
    (card,) = table.named("card")
    *_, end, _, top = card.solid.bounding_box()
    fingers = Manifold.cylinder(60, 17).translate((end + 11, 0, top - 60))
    assert table.hit_by(fingers, but=("card",)) == []
    assert overlap(fingers, card.solid)


def test_the_buttons_leads_reach_while_the_top_stands_on_edge_on_a_wall(table):
    (lead,) = [row["what matters"] for row in parts("table") if row["part"] == "Button lead"]
    wall, (board,) = table.sizes["wall_inside"], table.named("circuit")
    for button in table.named("button"):
        across, out, _ = button.at
        # 150 mm is for bends, and for the plug's place on the board.
        assert np.linalg.norm(board.at - (across, -wall, wall + out)) + 150 < 10 * int(lead.split(" cm")[0])


def test_every_led_has_a_way_out_for_its_light(table):
    for number, tip in table.leds.items():
        beam = Manifold.cylinder(100, 3).translate(tip)
        assert table.hit_by(beam, but=("lens", "eye")) == [], f"LED {number}"


def test_the_displays_plug_passes_from_the_body_into_the_box(table):
    plug = Manifold.cube((24, 8, 60), center=True).translate((0, table.sizes["cable_slot_at"], 0))
    assert table.hit_by(plug) == []


def test_what_leaks_through_the_top_misses_the_electronics(table):
    top = table.named("top")[0].solid.project()
    openings = [hole for hole in (top.hull() - top).decompose() if hole.area() > 20]  # the others are plugged
    for part in table.named("raspberry", "circuit"):
        assert all((part.solid.project().offset(20) ^ opening).is_empty() for opening in openings), part.name


def test_the_microphone_is_off_the_top_far_from_the_buttons_and_open_to_every_mouth(table):
    (microphone,), (cup,), (top,) = map(table.named, ("microphone", "cup", "top"))
    assert cup.solid.min_gap(top.solid, 5) > 2
    assert microphone.solid.min_gap(cup.solid, 5) > 3  # for foam
    buttons = [table.centre, *(button.solid for button in table.named("button"))]
    distance = min(microphone.solid.min_gap(button.hull(), 300) for button in buttons)
    assert distance > 100
    check_says("design.md", f"{int(distance)} mm from the nearest button")
    for player in PLAYERS.values():
        for seat in SEATS:
            mouth = measures.eye(table, player, seat) - (0, 0, 75 * player.scale)
            assert measures.seen([microphone.at + np.array([0, 0, 1.1])], mouth, table.opaque) == 1


def test_the_players_figures_stand_at_this_box(table):
    assert min(part.solid.bounding_box()[2] for part in table.parts) == pytest.approx(-BOX)


def test_the_simulator_draws_this_table():
    table = assembled("hdmi")

    def seen(points):
        """The simulator's y runs toward seat 1."""
        return pytest.approx(np.array(points)[..., :2] * (1, -1), abs=0.1)

    assert np.array(plan.LEGS) == seen(table.legs)
    assert np.array(plan.EYES) == seen([table.leds[led] for led in LEDS["eyes"]])
    assert np.array(plan.SIDES) == seen([[table.leds[side[0]], table.leds[side[-1]]] for side in LEDS["sides"]])
    assert np.array(plan.SEAT_BUTTONS) == seen([button.at for button in table.named("button")])
    assert np.array(plan.MICROPHONE) == seen(table.named("microphone")[0].at)
    assert list(plan.PICTURE) == table.picture
    sizes = [table.sizes[name] for name in ("top", "body", "body_rounding", "opening")]
    assert sizes == [plan.TOP, plan.BODY, plan.BODY_ROUNDING, plan.OPENING]
    assert (table.sizes["head_at"], table.sizes["eye"]) == (plan.FACE, plan.EYE)
