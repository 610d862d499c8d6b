"""With the committed placements, JLCPCB's parts land on their own pads, as far as published sources can tell.

JLCPCB's "SMT Assembly FAQs (Part 2)" says that 0° is a part as it lies on its reel. So the turn belongs to a stock
number, and two parts in one package can differ. Its preview is thought to draw the footprints of EasyEDA, its sister
firm. We could open neither, so the footprints below are other projects' imports of them, on GitHub.

The public tables are matthewlai/JLCKicadTools (September 2024), bennymeg/Fabrication-Toolkit (April 2026) and KiBot.
"""

import csv
import re
from dataclasses import replace

import pytest

from hardware.board.drawings import OPENINGS, has_direction, side
from hardware.board.export import CORRECTIONS, placements
from hardware.board.layout import bounds, read_layout, turn
from tests.guides import HARDWARE

LAYOUT = read_layout()
PLACED = {
    row["Designator"]: row for row in csv.DictReader((HARDWARE / "order/board/placements.csv").read_text().splitlines())
}

# By stock number: the correction, and where some pads are at JLCPCB's 0°, in mm from the part's middle with y upward.
# These places are from EasyEDA's footprint for that very number.
FROM_ITS_FOOTPRINT = {
    # Each Q, SOT-23. From techmannih/pd1180-epr, imports/AO3400A.tsx.
    # Fabrication-Toolkit and KiBot agree. JLCKicadTools has had 270 for every SOT-23 since its pull request 105.
    "C20917": (180, {"1": 1 - 0.95j, "2": 1 + 0.95j, "3": -1}),
    # U2 and U3, SOT-23-6. From techmannih/pd1180-epr, imports/TPS2553DBVR.tsx. The tables are as for SOT-23.
    "C55266": (180, {"1": 1.35 - 0.95j, "3": 1.35 + 0.95j, "6": -1.35 - 0.95j}),
    # U1, SO-8 with a heat pad. From a tscircuit import of the TPS54560BDDAR, whose repository we did not learn.
    # No table matches KiCad's name for it; all three have 270 for the plain SOIC-8.
    "C1850354": (270, {"1": -1.905 - 3j, "4": 1.905 - 3j, "8": -1.905 + 3j}),
    # U6, TQFN-16. From rushabhcodes/smart-glasses, imports/MAX98357AETE_T.tsx.
    # No table matches TQFN. For QFN, Fabrication-Toolkit has 90 and the other two have 270.
    "C910544": (270, {"1": -0.75 - 1.5j, "5": 1.5 - 0.75j, "16": -1.5 - 0.75j}),
    # D4, 0805. From AnasSarkiz/rp2040-usb-c-single-axis-dm542t-motion-controller, imports/KT_0805G.tsx.
    # The cathode is our pad 1, and EasyEDA's pad 2.
    "C2297": (0, {"1": -1.05, "2": 1.05}),
    # J2. From djmango/lightbar-dock, DC-IN-TH_DC-005-5A-2.0.kicad_mod.
    "C381116": (0, {"1": 3 + 2.35j, "2": -3 + 2.35j, "3": -2.35j}),
    # The buttons' sockets. From bblacklock3/pcb-design-sandbox, imports/B4B_XH_A_LF__SN_.tsx.
    # In this and the next, the slotted wall is on the same side of pin 1 as in KiCad's.
    "C144395": (180, {"1": 3.75, "4": -3.75}),
    # J5. From rushabhcodes/smart-glasses, imports/B2B_PH_K_S_LF__SN_.tsx. That copy has its origin 0.55 mm to one
    # side of the pins. We give the middle of the pins, since the holes decide where a socket sits.
    "C131337": (180, {"1": 1, "2": -1}),
}
# For these we found no footprint, and only the correction is stated.
FROM_THE_TABLES = {
    "C155176": 270,  # U5, SOIC-14: all three tables, and JLCKicadTools' issue 17, which is about this package
}
UNCONFIRMED = {
    # U4, HVSSOP-8, which no table names. Fabrication-Toolkit and JLCKicadTools have 270 for the 3 × 3 mm VSSOP-8,
    # which is the same body without the heat pad, but 180 for other VSSOP-8s.
    "C2653785": 270,
    # D2 and D3, D5, and D101 to D601. No table turns these packages, and CDFER/JLCPCB-Kicad-Library has these numbers'
    # cathodes at the left, as KiCad does. But diodes in one package do differ: see JLCKicadTools' issue 28.
    "C18199211": 0,
    "C22379462": 0,
    "C7420360": 0,
    "C157972": 180,  # J4: taken to be like the buttons' sockets, which are of the same series
    "C7245": 0,  # J3: no source
}
STATED = {number: degrees for number, (degrees, _) in FROM_ITS_FOOTPRINT.items()} | FROM_THE_TABLES | UNCONFIRMED


def stock(name: str) -> str:
    return LAYOUT.footprints[name].fields["LCSC"]


def off_its_pads(name: str, rotation: float) -> bool:
    middle = complex(*(float(PLACED[name][axis].removesuffix("mm")) for axis in ("Mid X", "Mid Y")))
    _, pins = FROM_ITS_FOOTPRINT[stock(name)]
    pads = LAYOUT.footprints[name].pads
    # The two libraries' pads differ in length, by up to 0.45 mm at their middles.
    return any(abs(middle + at * turn(rotation) - pads[pin].at) > 0.5 for pin, at in pins.items())


@pytest.mark.parametrize("name", [name for name in PLACED if stock(name) in FROM_ITS_FOOTPRINT])
def test_pin_1_lands_on_pad_1_at_the_files_rotation_and_at_no_other(name):
    rotation = float(PLACED[name]["Rotation"])
    assert [more for more in (0, 90, 180, 270) if not off_its_pads(name, rotation + more)] == [0]


def test_every_part_with_a_direction_has_its_stated_correction_and_the_rest_have_none():
    for name, row in PLACED.items():
        part = LAYOUT.footprints[name]
        stated = STATED[stock(name)] if has_direction(name, part) else 0
        assert (float(row["Rotation"]) - part.rotation) % 360 == stated, name


def test_no_correction_is_for_a_package_that_has_left_the_board():
    assert CORRECTIONS.keys() == {LAYOUT.footprints[name].name for name in PLACED}


def test_the_guide_names_the_parts_whose_direction_is_unconfirmed():
    guide = (HARDWARE / "board/README.md").read_text()
    listed = re.search(r"direction we could not confirm:\s+(.*)", guide)[1]
    named = re.findall(r"[A-Z]\d+", listed.replace("D101 to D601", "D101 D201 D301 D401 D501 D601"))
    assert set(named) == {name for name in PLACED if stock(name) in UNCONFIRMED}


@pytest.mark.parametrize(
    ("change", "message"), [({"name": "SOT-23-5"}, "CORRECTIONS"), ({"underside": True}, "BY_HAND")]
)
def test_the_export_refuses_a_part_that_it_cannot_place(change, message):
    with pytest.raises(ValueError, match=f"U2.*{message}"):
        list(placements({"U2": replace(LAYOUT.footprints["U2"], **change)}))


@pytest.mark.parametrize("name", OPENINGS)
def test_the_picture_has_a_plug_come_in_over_the_edge_of_the_board(name):
    part = LAYOUT.footprints[name]
    outward = OPENINGS[name] * turn(part.rotation)
    beyond = sum(side(part, outward)) / 2 + outward
    low, high = bounds(LAYOUT.edge)
    assert not low.real < beyond.real < high.real
