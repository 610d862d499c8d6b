import pygame
import pytest

from pi_table.devices.wiring import Leds
from pi_table.views.kit.frame import Glow, Lights, sides
from pi_table.views.kit.scene import Disc, Picture, Rect, Scene, Text, turned
from pi_table.views.render import leds
from pi_table.views.render.paint import Painter, SpriteCache, render
from tests import tour


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.xdist_group("verdicts")
def test_painting_only_what_changed_gives_the_same_picture_as_painting_it_all():
    painter = Painter(pygame.Surface((320, 240), depth=32))
    for _, frame in tour.shared_frames("verdicts")[::3]:
        painter.paint(frame.scene)
        assert pixels(painter.surface) == pixels(render(frame.scene))


def test_only_the_changed_part_is_reported():
    painter, still = Painter(pygame.Surface((320, 240), depth=32)), Disc(40, 40, 20, "#FF0000")
    painter.paint(Scene("#000000", (still,)))
    assert not painter.paint(Scene("#000000", (still,)))
    assert painter.paint(Scene("#000000", (still, Rect(200, 200, 10, 10, "#FFFFFF")))) == [(195, 195, 10, 10)]


@pytest.mark.parametrize("size", [(320, 240), (800, 480), (1920, 1080), (480, 800)])
def test_the_canvas_is_centred_on_any_display_with_its_background_to_the_edges(size):
    picture = render(Scene("#102030", (Disc(160, 120, 100, "#FFFFFF"),)), size)
    assert (picture.get_at((size[0] // 2, size[1] // 2)), picture.get_at((0, 0))) == ((255,) * 4, (16, 32, 48, 255))


@pytest.mark.parametrize("text", ["", " ", "<svg>&{0}", "a\0b", "😀", "x" * 400])
def test_any_text_is_drawn_as_text(text):
    assert render(Scene("#000000", (Text(text, 160, 120, 14, angle=72),))).size == (320, 240)


def test_seats_run_clockwise_from_the_bottom():
    places = [turned([Disc(160, 220, 1, "#000000")], seat)[0] for seat in (1, 2, 3, 4, 5)]
    assert [(round(at.x), round(at.y)) for at in places] == [(160, 220), (65, 151), (101, 39), (219, 39), (255, 151)]


def test_glows_land_on_the_leds_that_the_layout_names():
    layout = Leds(sides=((4,), (3,), (2,), (1,), (0,)), legs=((5, 6),), eyes=(8,))
    lights = Lights(sides({2: Glow("#FF0000")}), Glow("#00FF00", 0.5), "#0000FF")
    lit = {led: pixel for led, pixel in enumerate(leds.pixels(lights, layout)) if any(pixel)}
    assert lit == {3: (255, 0, 0), 5: (0, 255, 0), 8: (0, 0, 255)}


def test_large_plain_shapes_do_not_push_a_picture_out_of_the_cache():
    cache, star = SpriteCache((320, 240)), Picture("star", 0, 0, 60)
    first = cache.sprite(star, 1)
    discs = [cache.sprite(Disc(0, 0, radius, "#FFFFFF"), 1) for radius in range(100, 120)]
    assert cache.sprite(star, 1) is first
    assert cache.sprite(Disc(0, 0, 119, "#FFFFFF"), 1) is discs[-1]
    assert cache.sprite(Disc(0, 0, 110, "#FFFFFF"), 1) is not discs[10]
