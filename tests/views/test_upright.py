"""An upright screen: how it is chosen, and that it tells all that the LEDs and the lamps do."""

import pygame
import pytest
from msgspec.structs import replace

from pi_table.games.inputs import SEATS, SECOND, Button
from pi_table.table.equipment import DisplaySize
from pi_table.views.kit.frame import Glow, Lights, sides
from pi_table.views.kit.scene import Scene
from pi_table.views.render.paint import render
from tests.driver import CENTRE, Driver

UPRIGHT = "[display]\nupright = true\n"


def test_a_screen_is_flat_until_the_config_or_the_menu_stands_it_up_and_the_menu_has_the_last_word(tmp_path):
    assert not Driver(tmp_path).table.settings.upright
    table = Driver(tmp_path, toml=UPRIGHT)
    assert table.table.settings.upright
    table.hold(CENTRE)
    table.choose("row.upright")
    table.save()
    assert not Driver(tmp_path, toml=UPRIGHT).table.settings.upright


@pytest.mark.parametrize("toml", [UPRIGHT, UPRIGHT + "spider = false", "format = 1"])
@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (1920, 1080)])
def test_the_picture_has_the_shape_of_a_wide_screen(tmp_path, toml, size):
    table = Driver(tmp_path, toml=toml)
    table.inbox.post(DisplaySize(size))
    table.start("epleslang")
    table.wait(SECOND)
    scene = table.frame.scene
    assert (scene.right - scene.left) / (scene.bottom - scene.top) == pytest.approx(size[0] / size[1], rel=0.07)
    drawn = spider.panel(scene.right - spider.WIDTH, table.frame.lights)
    assert (scene.shapes[-len(drawn) :] == drawn) == (toml == UPRIGHT)


def test_every_light_can_be_told_from_every_other():
    lights = [
        Lights(),
        *(
            Lights(sides({seat: Glow(colour, fill)}))
            for seat in SEATS
            for colour in ("#FF0000", "#FFFFFF")
            for fill in (0.5, 1)
        ),
        *(Lights(legs=Glow("#2FD060", step / 12)) for step in range(1, 13)),
        *(replace(Lights(), eyes=colour) for colour in ("#FF0000", "#FFFFFF")),
        *(Lights(lamps=frozenset([button])) for button in Button),
    ]
    pictures = {pygame.image.tobytes(render(Scene("#000000", spider.panel(100, each))), "RGB") for each in lights}
    assert len(pictures) == len(lights)
