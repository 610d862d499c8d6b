"""The QR code, as a phone's camera gets it, and the players' portraits."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pygame
import pytest
import zxingcpp

from pi_table.app.outputs.canvas import Canvas
from pi_table.devices.display import RGB565
from pi_table.table.people.roster import PORTRAITS
from pi_table.views.kit.scene import Code, Picture, Scene
from pi_table.views.kit.style import NIGHT, SEAT_COLOURS
from pi_table.views.render.paint import render

URL = "http://192.168.100.123:8080/?key=Zk3_x9Qw-7LmN2pR5tVb8A"


class Glass:
    def __init__(self, size):
        self.size, self.pixel_format, self.rotate = size, RGB565, 0

    def show(self, surface, changed):
        self.pixels = pygame.surfarray.array3d(surface).swapaxes(0, 1).copy()


@pytest.mark.parametrize("angle", [0, 72, 90])
@pytest.mark.parametrize("size", [(320, 240), (800, 480), (1920, 1080)])
def test_a_code_is_sharp_and_is_read_back_from_the_display(size, angle):
    glass = Glass(size)
    Canvas(glass, lambda _: None).show((Scene("#000000", (Code(URL, 100.3, 120.5, 170, angle=angle),)), 0, None))
    assert [found.text for found in zxingcpp.read_barcodes(glass.pixels)] == [URL]
    assert np.isin(glass.pixels, (0, 255)).all()
    assert glass.pixels.any(axis=(0, 2)).sum() == pytest.approx(170 * size[1] / 240, abs=2)


@pytest.mark.parametrize(("module", "spared"), [("render.paint", "segno"), ("kit.artwork", "pygame")])
def test_a_library_is_imported_only_by_what_uses_it(module, spared):
    check = f"import sys, pi_table.views.{module}; assert '{spared}' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize("ground", [NIGHT, *SEAT_COLOURS.values()])
def test_small_portraits_differ_from_each_other_and_from_their_ground(ground):
    def look(*shapes):
        return pygame.surfarray.array3d(render(Scene(ground, shapes)).subsurface(145, 105, 30, 30)).astype(int)

    looks = {name: look(Picture(f"people/{name}", 160, 120, 30)) for name in PORTRAITS} | {"nothing": look()}
    unlike = {(a, b): (abs(looks[a] - looks[b]).max(axis=2) > 60).mean() for a, b in combinations(looks, 2)}
    assert {pair: share for pair, share in unlike.items() if share < 0.25} == {}
