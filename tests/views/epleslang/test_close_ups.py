"""The dilemma at the tree, and the chase."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.garden import Deck
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.views import epleslang as view
from pi_table.views.epleslang import dangers
from pi_table.views.epleslang.at_the_tree import CROWN
from pi_table.views.epleslang.chase import FIELDS_Y
from pi_table.views.epleslang.parts import BOTTOM, TOP
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import HEIGHT, WIDTH, Picture, Text
from pi_table.views.kit.style import SEAT_COLOURS
from pi_table.views.kit.texts import Texts
from tests.driver import CENTRE
from tests.games.epleslang.play import STANDARD, Sitting, garden, wild_garden
from tests.views.test_flashes import MOST_CHANGES, most_changes_in_a_second
from tests.views.test_show import FLAT, TV, table_with

PORTRAITS = dict(zip(SEATS, ("fox", "bear", "rabbit", "sun", "owl"), strict=True))


def frame(sitting, later=0):
    return view.show(sitting.game, ViewContext(sitting.now + later, Texts("en"), upright=True, pictures=PORTRAITS))


def seen(shown, name=""):
    """Between the scores and the bar."""
    pictures = (shape for shape in shown.scene.shapes if isinstance(shape, Picture) and TOP < shape.y < BOTTOM)
    return [shape for shape in pictures if shape.name.rpartition("/")[2].startswith(name)]


def names(shapes):
    return [shape.name.rpartition("/")[2] for shape in shapes]


def at_the_tree(deck, carried=5, discards=()):
    """Seat 1 is asked whether to pick."""
    sitting = Sitting((2, 1), chosen=STANDARD)
    board = sitting.game.rules.board
    board.deck, board.discards = list(deck), list(discards)
    board.players[1].at, board.players[1].carried = "tree", carried
    sitting.go(2)
    return sitting


def until(sitting, kind):
    while not isinstance(sitting.game.animations[0].event, kind):
        sitting.time_out()


@pytest.mark.parametrize("carried", [1, 7, 11])
def test_the_basket_shows_each_apple_that_is_at_stake(carried):
    shown = frame(at_the_tree(["moon"], carried))
    assert sum(apple.y > CROWN[1] + 20 for apple in seen(shown, "apple")) == carried
    assert str(carried) in [shape.text for shape in shown.scene.shapes if isinstance(shape, Text) and shape.y > 100]


@pytest.mark.parametrize(
    ("deck", "discards", "left", "house", "kennel"),
    [
        (["moon", "bone"], ["dog", "neighbour"], {"moon": 1, "bone": 1}, 0, 0),
        (["moon"] * 4 + ["dog"], [], {"moon": 4, "dog": 1}, 0, 1),
        (["moon"] * 5 + ["dog", "neighbour", "neighbour"], [], {"moon": 5, "dog": 1, "neighbour": 2}, 2, 1),
        ([], ["dog", "dog"], {"dog": 2}, 0, 2),
    ],
)
def test_the_cards_that_are_left_lie_in_a_row_and_the_window_and_the_dog_go_by_them(
    deck, discards, left, house, kennel
):
    shown = frame(at_the_tree(deck, discards=discards))
    assert Counter(names(shape for shape in seen(shown) if shape.y > 175)) == left
    assert names(seen(shown, "house") + seen(shown, "kennel")) == [f"house-{house}", f"kennel-{kennel}"]


def test_a_huge_deck_is_shown_in_proportion_and_no_danger_is_hidden():
    chosen = garden(chance={"moon": 999, "neighbour": 333, "dog": 1})
    row = dangers.cards_left(Board.set_out(chosen, (1, 2), 1), 100, WIDTH)
    assert Counter(names(shape for shape in row if isinstance(shape, Picture))) == {
        "moon": 12,
        "neighbour": 4,
        "dog": 1,
    }
    assert all(0 < shape.x < WIDTH for shape in row)


def test_nothing_that_is_shown_lit_or_heard_before_a_card_turns_depends_on_it():
    films = []
    for card in "moon", "dog":
        sitting = at_the_tree(["moon", "dog", "neighbour"])
        sitting.rng.script = [2, card]
        sitting.press()
        films.append([])
        while not isinstance(sitting.game.animations[0].event, events.Chance):
            films[-1].append(frame(sitting))
            sitting.wait(20 * MS)
        assert card in names(shape for shape in seen(frame(sitting)) if shape.size > 60)
    assert films[0] == films[1]
    assert len({card.y for shown in films[0] for card in seen(shown, "field-yellow")}) > 20


def in_a_chase():
    sitting = at_the_tree(["dog", "moon"])
    sitting.go(1, "dog")
    return sitting


def test_the_chase_shows_the_runner_the_rival_on_the_dog_and_the_true_distances_to_the_tango():
    shown = frame(in_a_chase())
    (runner,), (dog,), (rival,) = seen(shown, "fox"), seen(shown, "hound"), seen(shown, "bear")
    assert abs(rival.x - dog.x) < 20 and dog.x < runner.x and shown.music == tunes.TANGO
    lane = [shape for shape in seen(shown, "field") if shape.y == FIELDS_Y]
    assert names(lane) == ["field-grass", *["field-red"] * 3, *["field-grass"] * 4, "field-entrance"]
    assert runner.x == lane[4].x and seen(shown, "plank")


def test_a_catch_tears_the_runners_own_trousers_off():
    sitting = in_a_chase()
    sitting.game.rules.board.dog = "k2"
    sitting.rng.script = [2]
    sitting.press()
    until(sitting, events.Caught)
    assert not seen(frame(sitting), "thief-torn") + seen(frame(sitting), "rag")
    after = frame(sitting, 2 * SECOND)
    assert [rag.tint for rag in seen(after, "rag")] == [SEAT_COLOURS[1]] * 2  # in the count, and in the jaws
    assert seen(after, "thief-torn")


@pytest.mark.parametrize("seed", range(8))
def test_in_any_garden_the_runner_and_the_dog_stay_in_the_picture(seed):
    chosen = wild_garden(seed)
    sitting, looked = Sitting(chosen=replace(chosen, chance=Deck(moon=2, dog=3)), seed=seed), 0
    for _ in islice(sitting.play_on(), 400):
        shown = frame(sitting, 200 * MS)
        if dogs := seen(shown, "hound"):
            looked += 1
            assert all(20 < each.x < WIDTH - 20 and each.y < HEIGHT for each in dogs + seen(shown, "thief"))
    assert looked


@pytest.mark.parametrize(("display", "drums"), [(TV, False), (FLAT, False), (FLAT, True)])
def test_at_30_frames_a_second_nothing_flashes(tmp_path, display, drums):
    table, rng, frames = table_with(tmp_path, display), Random(1), []
    table.start("epleslang", seats=(1, 3), rules=["length"])
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    board = table.game.rules.board
    board.deck = ["moon", "dog", "dog", "neighbour"]
    for player in board.players.values():
        player.at = "g6"
    while not {events.Dog, events.Scolded, events.Safe} <= set(map(type, table.events)):
        table.press(rng.choice((CENTRE, 1, 3)) if drums else CENTRE, after_us=(20 if drums else 500) * MS)
    assert most_changes_in_a_second(frames) <= MOST_CHANGES
