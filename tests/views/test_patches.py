"""A moving picture is painted in patches, which give exactly the pixels of painting it whole."""

from itertools import combinations

import pygame
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pi_table.views.kit.scene import Disc, Picture, Rect, Ring, Scene, Stroke, Text
from pi_table.views.render.paint import Painter, render
from pi_table.views.render.sprites import Sprites

LOOKS = (
    Rect(0, 0, 90, 50, "#20C040"),
    Rect(0, 0, 0.1, 50, "#FFFFFF"),
    Rect(0, 0, 30, 44, "#F0E0C0", 4, angle=20),
    Disc(0, 0, 45, "#C02040"),
    Ring(0, 0, 30, 4, "#4060F0", 0.6),
    Stroke(0, 0, ((-40, -9), (40, 30)), 3, "#F0F000"),
    Picture("star", 0, 0, 60, "#F08000", angle=90),
    Text("Tango", 0, 0, 24, angle=72),
)
SHAPES = st.builds(replace, st.sampled_from(LOOKS), x=st.floats(-30, 350), y=st.floats(-30, 270))


@st.composite
def films(draw):
    """Scenes from one small cast, so that shapes come, go, stay, change depth and appear twice."""
    cast = st.sampled_from(draw(st.lists(SHAPES, min_size=1, max_size=10)))
    backgrounds = st.sampled_from(["#102030"] * 5 + ["#000000"])
    return draw(st.lists(st.builds(Scene, backgrounds, st.lists(cast, max_size=12).map(tuple)), min_size=2, max_size=5))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@given(films(), st.sampled_from([(320, 240), (427, 251)]))
def test_the_patches_hold_every_change_and_never_overlap(film, size):
    painter, glass = Painter(pygame.Surface(size, depth=32)), pygame.Surface(size, depth=32)
    for scene in film:
        patches = painter.paint(scene)
        for patch in patches:
            glass.blit(painter.surface.subsurface(patch), patch)
        assert pixels(glass) == pixels(painter.surface) == pixels(render(scene, size))
        assert not any(one.colliderect(other) for one, other in combinations(patches, 2))


def squares(*places):
    return Scene("#000000", tuple(Rect(x, y, 10, 10, f"#{x % 100:02}{y % 100:02}FF") for x, y in places))


def patches_between(before, after):
    painter = Painter(pygame.Surface((320, 240), depth=32))
    painter.paint(before)
    return sorted(map(tuple, painter.paint(after)))


def test_what_moves_in_two_corners_leaves_the_middle_alone():
    before, after = squares((10, 10), (160, 120), (300, 200)), squares((14, 10), (160, 120), (300, 204))
    assert patches_between(before, after) == [(5, 5, 14, 10), (295, 195, 10, 14)]


def test_two_that_change_depth_are_all_that_is_painted():
    before, after = squares((160, 120), (10, 10), (14, 10)), squares((160, 120), (14, 10), (10, 10))
    assert patches_between(before, after) == [(5, 5, 14, 10)]


def test_a_dance_of_a_dozen_poses_is_drawn_once(mocker):
    painter, draw = Painter(pygame.Surface((800, 480), depth=32)), mocker.spy(Sprites, "draw")
    for step in range(72):
        dancer = Picture("mascot", 100 + step, 120, 110, angle=1 + step % 12)
        painter.paint(Scene("#000000", (Picture("web", 160, 120, 240), dancer)))
    assert draw.call_count == 1 + 12
