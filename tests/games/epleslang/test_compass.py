"""Which ways are taken unasked, and which are real questions."""

from random import Random

import pytest

from pi_table.games.epleslang import compass, robot
from pi_table.games.epleslang.board import Board, PlayerState
from pi_table.games.epleslang.rules import WAYS, EpleslangRules, Need
from tests.games.epleslang.play import STANDARD, garden, wild_garden
from tests.games.epleslang.test_rules import chased as chased_in_the_sample
from tests.games.epleslang.test_rules import game, play


def rolled(field, die, carried=0, chosen=STANDARD, **board):
    rules = game(PlayerState(field, carried), {2: PlayerState(chosen.start)}, chosen=chosen, **board)
    play(rules, *["leave"] * (rules.ask.need is Need.PICK_OR_LEAVE), die)
    return rules


@pytest.mark.parametrize(
    ("field", "die", "carried", "tree", "end"),
    [
        pytest.param("g2", 2, 0, 9, "g4", id="toward the tree"),
        pytest.param("g4", 2, 1, 9, "g2", id="home with apples"),
        pytest.param("g4", 2, 0, 0, "g2", id="home when the tree is bare"),
        pytest.param("g6", 1, 1, 9, "g5", id="on along the long way, though back by the tree is shorter"),
        pytest.param("g1", 1, 0, 9, "g2", id="and not out again to a shorter way in"),
        pytest.param("b4", 1, 12, 9, "b3", id="never back to dodge a card"),
        pytest.param("p4", 2, 0, 9, "p5", id="an entrance, and not the fence"),
        pytest.param("k2", 3, 0, 9, "tree", id="not by the kennel"),
    ],
)
def test_a_way_that_is_plainly_best(field, die, carried, tree, end):
    assert compass.worth_a_thought(rolled(field, die, carried, tree=tree)) == [end]


@pytest.mark.parametrize(
    ("field", "die", "carried", "quick", "safe"),
    [
        pytest.param("p4", 1, 0, "p3", "p5", id="which entrance"),
        pytest.param("tree", 1, 7, "k3", "g6", id="which way home"),
    ],
)
def test_ways_that_really_differ(field, die, carried, quick, safe):
    rules = rolled(field, die, carried)
    assert (compass.merit(rules, quick), compass.merit(rules, safe)) == ("quick", "safe")
    assert set(compass.ranked(rules)[: len(compass.worth_a_thought(rules))]) >= {quick, safe}


def test_the_fuller_the_basket_the_safer_the_sensible_way():
    assert [compass.ranked(rolled("tree", 2, carried))[0] for carried in (1, 9)] == ["k2", "g5"]


def test_with_no_danger_in_the_deck_the_quick_way_is_plainly_best():
    assert compass.worth_a_thought(rolled("tree", 1, 7, garden(chance={"moon": 1}))) == ["k5"]


def test_a_way_is_shown_to_where_it_leads():
    rules = rolled("tree", 3, 7)
    assert compass.onward(rules, "k1") == ["k1", "p3"]
    assert compass.onward(rules, "g4") == ["g4", "g3", "g2", "g1", "p5"]


def chased(*answers):
    """From the tree."""
    rules = game(PlayerState("tree", 5), {2: PlayerState("p4")}, chosen=STANDARD)
    play(rules, "pick", 1, "dog", *answers)
    return rules


def test_a_flight_past_the_dog_is_a_question_and_one_into_safety_is_not():
    past = chased(1, "d1", 2)
    assert (compass.merit(past, "k2"), compass.merit(past, "g5")) == ("quick", "safe")
    assert compass.worth_a_thought(chased(1, "d1", 2, "k2", 2, "k3", 2)) == ["p3"]


def test_a_flight_toward_a_dog_that_is_two_rolls_away_is_not_taken_unasked():
    rules, me = chased_in_the_sample()
    me.at, rules.board.dog = "b7", "b1"
    play(rules, 1, "b2", 1)
    assert "tree" in compass.worth_a_thought(rules)


def test_the_dog_bites_when_it_can():
    assert compass.worth_a_thought(chased(1, "d1", 2, "k2", 1)) == ["k2"]


@pytest.mark.parametrize("seed", range(20))
def test_in_any_garden_every_way_is_offered_once_and_leads_to_the_goal(seed):
    rng, chosen = Random(seed), wild_garden(seed)
    rules = EpleslangRules(chosen, chosen.ways(), Board.set_out(chosen, (1, 2), 1))
    for _ in range(300):
        if rules.winners:
            break
        ask = rules.ask
        if ask.need in WAYS:
            assert sorted(robot.ranked(rules)) == sorted(ask.options)
        if ask.need is Need.WAY and not rules.board.dog:
            goals = rules.ways.pavement if rules.board.is_going_out else [rules.ways.tree]
            assert all(compass.onward(rules, end)[-1] in goals for end in ask.options)
        rules.answer(rng.choice(ask.options))
