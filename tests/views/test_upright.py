"""An upright screen: how it is chosen, and that a TV cuts off nothing that matters."""

import re
from functools import cache

import pygame
import pytest
from msgspec.structs import replace

from pi_table.table.equipment import DisplaySize
from pi_table.views.kit.scene import MID_X, MID_Y, Picture, Text
from pi_table.views.kit.style import INK
from pi_table.views.render.sprites import Sprites
from tests import tour
from tests.driver import CENTRE, Driver

SCENERY = re.compile(r"web|burst|epleslang/(beam|fence|glow|shadow)|tango/(card|\w+-scared)")
UPRIGHT = "[display]\nupright = true\n"


def test_a_screen_is_flat_until_the_config_or_the_menu_stands_it_up_and_the_menu_has_the_last_word(tmp_path):
    assert not Driver(tmp_path).table.settings.upright
    table = Driver(tmp_path, toml=UPRIGHT)
    assert table.table.settings.upright
    table.hold(CENTRE)
    table.choose("row.upright")
    table.save()
    assert not Driver(tmp_path, toml=UPRIGHT).table.settings.upright


@pytest.mark.parametrize("toml", [UPRIGHT, "format = 1"])
@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (1920, 1080)])
def test_the_picture_has_the_shape_of_a_wide_screen(tmp_path, toml, size):
    table = Driver(tmp_path, toml=toml)
    table.post(DisplaySize(size))
    scene = table.frame.scene
    assert (scene.right - scene.left) / (scene.bottom - scene.top) == pytest.approx(size[0] / size[1], rel=0.01)


@pytest.mark.parametrize(("toml", "is_drawn"), [(UPRIGHT, True), (UPRIGHT + "spider = false", False)])
def test_an_upright_screen_shows_where_on_the_spider_a_card_lies(tmp_path, toml, is_drawn):
    table = Driver(tmp_path, toml=toml)
    table.start(seats=(2, 4))
    tour.lay_until(table, tour.Turn)
    sides = [each for each in table.frame.scene.shapes if isinstance(each, Text) and each.x < 66 and each.y < 90]
    assert [each.text for each in sides if each.colour == INK] == [str(table.game.pile[-1].owed.side)] * is_drawn


@cache
def ink(shape):
    sprite = Sprites(2).draw(shape)
    return sprite.get_bounding_rect().move(sprite.get_rect(center=(0, 0)).topleft)


def is_cut_off(shape, scene):
    """By a TV that loses a twentieth of its picture at each edge."""
    half_x, half_y = 0.45 * (scene.right - scene.left), 0.45 * (scene.bottom - scene.top)
    seen = pygame.FRect(2 * (MID_X - half_x), 2 * (MID_Y - half_y), 4 * half_x, 4 * half_y).inflate(2, 2)
    return not seen.contains(ink(replace(shape, x=0, y=0)).move(2 * shape.x, 2 * shape.y))


@pytest.mark.parametrize("walk", tour.WALKS)
def test_every_word_and_picture_is_in_the_middle_nine_tenths_of_a_tv(walk):
    """But for scenery, and what is thrown about."""
    scenes = tour.scenes(walk, (1920, 1080), "nb", True)
    shapes = {shape for scene in scenes for shape in scene.shapes if isinstance(shape, Text | Picture)}
    shown = [shape for shape in shapes if not SCENERY.fullmatch(getattr(shape, "name", ""))]
    assert len(shown) > 30
    assert [shape for shape in shown if is_cut_off(shape, scenes[0])] == []
    assert is_cut_off(Text("Slap!", MID_X, 2, 20), scenes[0])
