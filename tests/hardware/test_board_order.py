"""The committed order files are what the KiCad project exports today, and are enough to order from."""

import csv
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from hardware.board.layout import read_layout
from tests.guides import HARDWARE, prices
from tests.hardware.model import BUILD

COMMITTED = HARDWARE / "order/board"
FRESH = BUILD / "board/order"
FILES = ["assembly.pdf", "gerbers.zip", "parts.csv", "placements.csv", "schematic.pdf"]
FOOTPRINTS = read_layout().footprints
README = (HARDWARE / "board/README.md").read_text()


def contents(path: Path) -> dict[str, bytes]:
    if path.suffix != ".zip":
        return {path.name: path.read_bytes()}
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((COMMITTED / name).read_text().splitlines()))


@pytest.mark.parametrize("name", FILES)
def test_a_committed_file_is_current(name):
    committed, fresh = contents(COMMITTED / name), contents(FRESH / name)
    assert [file for file in committed | fresh if committed.get(file) != fresh.get(file)] == [], "run `make board`"


def test_the_folder_holds_these_files_alone_and_is_small():
    assert sorted(path.name for path in COMMITTED.iterdir()) == FILES
    assert sum(path.stat().st_size for path in COMMITTED.iterdir()) < 2_500_000


@pytest.mark.parametrize("name", ["board-directions.svg", "board-holes.svg"])
def test_a_drawing_is_current(name):
    assert (HARDWARE / "pictures" / name).read_text() == (BUILD / "board" / name).read_text(), "run `make board`"


def test_every_part_on_top_is_listed_once_and_placed_once():
    fitted = sorted(name for name, part in FOOTPRINTS.items() if name[0] != "H" and not part.underside)
    assert sorted(name for row in table("parts.csv") for name in row["Designator"].split(",")) == fitted
    assert sorted(row["Designator"] for row in table("placements.csv")) == fitted


def test_each_stock_number_stands_for_one_makers_part():
    for row in table("parts.csv"):
        assert re.fullmatch(r"C\d+", row["LCSC Part #"]) and row["Manufacturer"] and row["MPN"]
        for name in row["Designator"].split(","):
            part = FOOTPRINTS[name]
            assert (part.fields["MPN"], part.name) == (row["MPN"], row["Footprint"])
            assert name[0] == "J" or part.fields["Value"] == row["Comment"]


def test_a_resistors_part_number_spells_its_value():
    # The simulations take the value, and the assembler takes the number.
    resistors = [row for row in table("parts.csv") if row["Manufacturer"] == "UNI-ROYAL"]
    assert resistors
    for row in resistors:
        ((digits, zeros),) = re.findall(r"WAF(\d{3})(\d)", row["MPN"])
        assert float(f"{digits}e{zeros}") == float(row["Comment"].replace("k", "e3").replace("M", "e6"))


def test_the_placements_share_their_origin_with_the_drill_file():
    (socket,) = [row for row in table("placements.csv") if row["Designator"] == "J4"]
    x, y = (float(socket[axis].removesuffix("mm")) for axis in ("Mid X", "Mid Y"))
    drills = contents(COMMITTED / "gerbers.zip")["pi-table-PTH.drl"].decode().split()
    assert f"X{x - 3.5 * 2.5:g}Y{y:g}" in drills


def test_the_guide_says_which_joints_are_left_to_the_maker():
    placed = {row["Designator"] for row in table("placements.csv")}
    (left,) = [name for name in FOOTPRINTS if name[0] != "H" and name not in placed]
    assert f"You buy {left} and solder its {len(FOOTPRINTS[left].pads)} joints." in README


def test_the_cost_is_the_sum_of_its_list_and_the_list_counts_this_order():
    costs = {item: float(dollars) for item, dollars in re.findall(r"^\| (.+?) \| (\d+\.\d\d) \|", README, re.MULTILINE)}
    total = costs.pop("Total")
    assert total == pytest.approx(sum(costs.values()))

    pads = [pad for row in table("placements.csv") for pad in FOOTPRINTS[row["Designator"]].pads.values()]
    through = sum(bool(pad.drill) for pad in pads)
    surface = len(pads) - through
    extended = len(table("parts.csv")) - int(re.search(r"The (\d+) kinds of part that carry no fee", README)[1])
    assert costs[f"2 × {surface} joints on the surface"] == round(2 * surface * 0.0017, 2)
    assert costs[f"2 × {through} joints through holes"] == round(3.5 + 2 * through * 0.0173, 2)
    assert costs[f'Fees for {extended} kinds of "extended" part'] == 3 * extended

    euros, rate, vat = map(
        float, re.search(r"about €(\d+)\*\*, at €([\d.]+) a dollar and with (\d+)%", README).groups()
    )
    assert euros == round(total * rate * (1 + vat / 100), -1)
    assert prices("table")["Circuit board"] == euros
