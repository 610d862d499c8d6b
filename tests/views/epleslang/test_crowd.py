"""Five pieces on one field can all be seen, and so can the choices."""

import math
from itertools import combinations, product

import pytest

from pi_table.games.inputs import SEATS
from pi_table.views import epleslang as view
from pi_table.views.epleslang.crowd import MOVER, RADIUS
from pi_table.views.epleslang.parts import BOTTOM, TOP
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import Disc
from pi_table.views.kit.style import WHITE
from pi_table.views.kit.texts import Texts
from tests.games.epleslang.play import SAMPLE, STANDARD, Sitting, wild_garden


def pieces_and_pointer(sitting, width):
    shapes = view.show(sitting.game, ViewContext(sitting.now, Texts("en"), width=width)).scene.shapes
    rims = [
        shape
        for shape in shapes
        if isinstance(shape, Disc) and shape.colour == WHITE and shape.radius in (RADIUS, MOVER)
    ]
    pointer = next(shape for shape in shapes if getattr(shape, "name", "") == "arrow")
    return [((rim.x, rim.y), rim.radius) for rim in rims], (pointer.x, pointer.y)


def assert_apart(pieces):
    assert len(pieces) == len(SEATS)
    for (here, radius), (there, other) in combinations(pieces, 2):
        assert math.dist(here, there) >= radius + other - 1  # their rims may touch
    assert all(y - radius >= TOP and y + radius <= BOTTOM for (_, y), radius in pieces)


@pytest.mark.parametrize("width", [320, 400])
@pytest.mark.parametrize("die", [1, 2, 3])
@pytest.mark.parametrize(("chosen", "field"), [*product([SAMPLE, STANDARD], ["p4", "p1", "tree"]), (SAMPLE, "p7")])
def test_five_pieces_on_one_field_hide_neither_each_other_nor_the_choices(chosen, field, die, width):
    sitting = Sitting(SEATS, chosen=chosen)
    rules = sitting.game.rules
    for player in rules.board.players.values():
        player.at, player.carried = field, 12 * (field == "tree")
    assert_apart(pieces_and_pointer(sitting, width)[0])
    sitting.rng.script = [die]
    sitting.press(1)
    sitting.press()
    sitting.time_out()
    if len(rules.ask.routes or ()) < 2:  # a forced step, already under way
        return
    drawn = scenery(rules, width)
    for _ in rules.ask.options:
        pieces, pointer = pieces_and_pointer(sitting, width)
        assert_apart(pieces)
        for at, radius in pieces[:-1]:
            assert math.dist(at, pointer) >= radius + 8
            assert all(
                math.dist(at, drawn.spots[name]) >= radius + drawn.field_size / 2 - 1 for name in rules.ask.options
            )
        sitting.press(1)


@pytest.mark.parametrize("seed", range(12))
def test_five_pieces_stand_apart_on_the_start_of_any_garden(seed):
    assert_apart(pieces_and_pointer(Sitting(SEATS, chosen=wild_garden(seed)), 320)[0])
