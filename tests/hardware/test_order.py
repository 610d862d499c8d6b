"""What a clone holds to order from and to look at is what the sources give."""

import re

import numpy as np
import pytest
import trimesh

from tests.guides import HARDWARE
from tests.hardware.model import BUILD, assembled

ORDER = HARDWARE / "order"
STALE = "run `make hardware`"


def names(folder, pattern):
    return sorted(path.name for path in folder.glob(pattern))


@pytest.mark.parametrize("name", names(ORDER / "print", "*"))
def test_a_print_file_is_current(name):
    committed, fresh = (trimesh.load_mesh(folder / name) for folder in (ORDER / "print", BUILD / "solids"))
    assert np.array_equal(*(np.unique(mesh.vertices, axis=0) for mesh in (committed, fresh))), STALE
    assert committed.volume == pytest.approx(fresh.volume), STALE


@pytest.mark.parametrize("name", names(BUILD / "cut", "*"))
def test_a_cutting_file_is_current(name):
    assert (ORDER / "cut" / name).read_text() == (BUILD / "cut" / name).read_text(), STALE


@pytest.mark.parametrize("name", names(BUILD / "cut", "*.svg"))
def test_a_sheet_fits_in_600_mm(name):
    points = re.findall(r"(-?[\d.]+),(-?[\d.]+)", (BUILD / "cut" / name).read_text())
    assert 50 < np.ptp(np.array(points, float), axis=0).max() <= 600


def test_the_pictures_were_rendered_from_this_cad():
    # Graphics drivers differ by more pixels than a wrong number would, so the sources are compared.
    committed, fresh = HARDWARE / "pictures", BUILD / "pictures"
    assert (committed / "cad.sha256").read_text() == (fresh / "cad.sha256").read_text(), STALE
    assert set(names(committed, "*.png")) >= set(names(fresh, "*.png")) != set()


def test_there_are_no_other_cutting_files_and_all_the_files_are_under_10_mb():
    assert names(ORDER / "cut", "*") == names(BUILD / "cut", "*") != []
    assert sum(path.stat().st_size for path in ORDER.rglob("*") if path.is_file()) < 10e6


def test_every_part_is_fitted_in_a_step_that_has_its_picture():
    steps = dict(re.findall(r"(?ms)^## (\d+)\. (.*?)(?=^## )", (HARDWARE / "table.md").read_text()))
    assert all("](pictures/" in text for text in steps.values())
    for step in {part.step for part in assembled("spi").parts}:
        assert f"](pictures/step-{step}.png)" in steps[str(step)]
