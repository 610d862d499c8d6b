"""The six buttons, robots and lessons."""

from itertools import pairwise
from random import Random

import pytest

from pi_table.games.epleslang import animations, lessons
from pi_table.games.epleslang.lines import Chosen, Drawn, Rolled, Taught
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import MS, SECOND, Button, Pause, Press, Seating
from tests.games.epleslang.play import STANDARD, Sitting, garden


def story(sitting):
    kinds = {Rolled: "die", Drawn: "card", Chosen: "choice", Taught: "taught"}
    return [getattr(line, kinds[type(line)]) for line in sitting.lines if type(line) in kinds]


def at(field, *, bone=False, **options):
    """A game that is about to ask seat 1 to roll from `field`."""
    sitting = Sitting(**options)
    player = sitting.game.rules.player
    player.at, player.bone = field, bone
    return sitting


def at_pick_or_leave(**options):
    sitting = at("b7", **options)
    for script in ([1], [2, "moon"], [1]):
        sitting.go(*script)
    return sitting


def at_bone_or_run():
    sitting = at("b2", bone=True)
    sitting.go(1, "dog")
    return sitting


def test_a_plain_turn_is_one_press():
    sitting = Sitting()
    sitting.go(1)
    assert (story(sitting), sitting.game.rules.ask.actor) == ([1, "p7"], 2)


def test_a_real_question_waits_and_offers_the_ways_that_matter_first():
    sitting = Sitting(chosen=STANDARD)
    sitting.go(1)
    sitting.wait(60 * SECOND)
    seen = [sitting.game.merit_of_way]
    sitting.press(1)
    seen.append(sitting.game.merit_of_way)
    assert (story(sitting), sorted(seen)) == ([1], ["quick", "safe"])
    marked = sitting.game.marked
    sitting.go()
    assert story(sitting) == [1, marked]


def test_a_slap_before_the_roll_lets_a_player_choose_that_once_and_even_turn_back():
    sitting = at("b5")
    sitting.go(1, steps=1)
    assert sitting.game.marked == "b6"
    sitting.go(steps=1)
    sitting.go(1)
    sitting.go(1)
    assert story(sitting) == [1, "b4", 1, "p7", 1, "b5"]


def test_a_second_slap_takes_that_back():
    sitting = Sitting()
    sitting.go(1, steps=2)
    assert story(sitting) == [1, "p7"]


def test_a_way_that_turns_back_says_so():
    sitting = at("g3", chosen=STANDARD)
    sitting.go(1, steps=1)
    assert sitting.game.merit_of_way is None
    sitting.press(1)
    assert (sitting.game.marked, sitting.game.merit_of_way) == ("g2", "back")


def test_running_from_the_tree_always_lets_one_choose():
    sitting = at_pick_or_leave(chosen=garden(chance={"moon": 1}))
    sitting.rng.script = [1]
    sitting.press(1)
    sitting.watch()
    assert story(sitting)[-2:] == ["leave", 1] and sitting.game.marked == "k5"


def test_slaps_that_hurry_the_die_do_not_move_the_marker():
    sitting = Sitting(chosen=STANDARD)
    sitting.rng.script = [1]
    sitting.press()
    for _ in range(9):
        sitting.press(1, after=250 * MS)
    assert (story(sitting), sitting.game.steps) == ([1], 0)
    sitting.press(1)
    sitting.press(1, after=100 * MS)
    assert sitting.game.steps == 2


def test_only_the_actors_own_button_steps_through_the_ways_and_it_wraps_round():
    sitting = at("p7")
    sitting.go(1, steps=1)
    seen = []
    for seat in (2, 3, 1, 1, 1):
        sitting.press(seat)
        seen.append(sitting.game.marked)
    assert seen == ["k1", "k1", "p6", "p8", "k1"]


def test_a_forced_step_needs_no_confirming_even_then():
    sitting = at("p1")
    sitting.go(2, steps=1)
    assert story(sitting) == [2, "p3"]


def test_nobody_rolls_to_keep_their_only_apple():
    sitting = at("b4")
    sitting.game.rules.player.carried = 1
    sitting.go(1, "neighbour")
    assert (sitting.game.rules.ask.need, sitting.game.rules.player.safe) == (Need.PLACE, 1)


@pytest.mark.parametrize(
    ("dilemma", "button", "choice"),
    [
        (at_pick_or_leave, 0, "pick"),
        (at_pick_or_leave, 1, "leave"),
        (at_bone_or_run, 0, "bone"),
        (at_bone_or_run, 1, "run"),
    ],
)
def test_at_a_dilemma_the_centre_stays_and_a_slap_runs(dilemma, button, choice):
    sitting = dilemma()
    before = len(story(sitting))
    sitting.press(2)
    sitting.press(button)
    assert story(sitting)[before] == choice


def drumming_into_a_dilemma(button, gap):
    sitting = Sitting((2, 1))
    sitting.game.rules.board.players[1].at = "tree"
    sitting.rng.script = [1]
    sitting.press()
    while sitting.game.animations:
        sitting.press(button, after=gap)
    return sitting


@pytest.mark.parametrize("gap", [150 * MS, 600 * MS])
def test_impatient_slaps_never_run_from_the_tree_but_one_after_a_lull_does(gap):
    sitting = drumming_into_a_dilemma(1, gap)
    for _ in range(30):
        sitting.press(1, after=gap)
    assert sitting.game.rules.ask.need is Need.PICK_OR_LEAVE
    sitting.press(1)
    assert "leave" in story(sitting)


def test_a_drumming_on_the_centre_picks_once_there_has_been_time_to_see_the_question():
    sitting = drumming_into_a_dilemma(0, 150 * MS)
    since = sitting.game.since
    while "pick" not in story(sitting):
        sitting.press(after=150 * MS)
    assert 2 * SECOND <= sitting.now - since < 2500 * MS


def test_a_slap_that_comes_too_soon_can_be_repeated_at_once():
    sitting = at_pick_or_leave()
    sitting.press(1, after=300 * MS)
    assert "leave" not in story(sitting)
    sitting.press(1, after=300 * MS)
    assert "leave" in story(sitting)


def test_choosing_to_pick_rolls_as_well():
    sitting = at_pick_or_leave()
    sitting.go(3, "moon")
    assert story(sitting)[-3:] == ["pick", 3, "moon"]


def test_a_card_is_drawn_only_when_it_has_risen():
    sitting = at("b2")
    sitting.rng.script = [1]
    sitting.press()
    while not isinstance(sitting.game.animations[0].event, animations.Drawing):
        sitting.time_out()
    sitting.wait(animations.DRAW - MS)
    assert story(sitting) == [1, "b3"]
    sitting.wait(2 * MS)
    assert isinstance(sitting.lines[-1], Drawn)


def test_the_right_hand_player_may_steer_the_dog():
    sitting = at("b2", seats=(1, 2, 4))
    sitting.go(1, "dog")
    sitting.go(1, steps=1)
    for seat in (1, 2):
        sitting.press(seat)
    assert sitting.game.marked == "d2"
    sitting.press(4)
    assert sitting.game.marked == "d3"


def test_the_place_for_a_thrown_out_piece_steps_along_the_pavement_from_the_meanest():
    sitting = at("b2", chosen=STANDARD)
    sitting.go(1, "neighbour")
    seen = []
    for _ in range(5):
        seen.append(sitting.game.marked)
        sitting.press(2)
    assert seen == ["p4", "p5", "p1", "p2", "p3"]


def test_a_double_hit_does_not_roll_for_the_next_player():
    sitting = Sitting()
    sitting.go(1, steps=1)
    sitting.press()
    sitting.press(after=410 * MS)
    assert (story(sitting), sitting.game.animations) == ([1, "p7"], [])


def test_a_press_that_began_during_an_animation_does_nothing():
    sitting = Sitting()
    sitting.rng.script = [1]
    sitting.press()
    sitting.press(after=900 * MS, held=300 * MS)
    assert (story(sitting), sitting.game.animations) == ([1, "p7"], [])


def test_holding_the_centre_asks_for_the_menu_and_does_not_roll():
    sitting = Sitting()
    sitting.feed(Press(SECOND, Button.CENTRE, True))
    assert sitting.game.menu_at == 2 * SECOND
    sitting.feed(Press(2 * SECOND, Button.CENTRE, False))
    assert (story(sitting), sitting.game.menu_at) == ([], None)


def test_a_pause_cancels_the_press_under_way():
    sitting = Sitting()
    for happened in (Press(10, Button.CENTRE, True), Pause(20), Press(30, Button.CENTRE, False)):
        sitting.feed(happened)
    assert story(sitting) == []


@pytest.mark.parametrize(("seat", "lasts"), [(1, animations.SHORTEST), (2, 750 * MS), (3, 750 * MS)])
def test_only_its_own_player_skips_an_animation_and_never_to_a_flash(seat, lasts):
    sitting = Sitting()
    sitting.go(3, steps=1)
    sitting.press()
    began = sitting.now
    sitting.press(seat, after=10 * MS)
    assert (sitting.game.deadline - began, sitting.game.steps) == (lasts, 0)


def test_anybody_may_skip_a_robots_animation():
    sitting = Sitting(robots=[1])
    sitting.time_out()
    rolled = sitting.now
    sitting.press(2, after=10 * MS)
    assert sitting.game.deadline - rolled == animations.SHORTEST


def test_a_robots_plain_turn_is_over_in_under_two_seconds():
    sitting = at("b4", robots=[1])
    sitting.rng.script = [3]
    sitting.wait(1900 * MS)
    assert (story(sitting), sitting.game.animations) == ([3, "b7"], [])


def test_the_centre_neither_rolls_nor_chooses_for_a_robot_which_shows_a_real_choice_first():
    sitting = Sitting(robots=[1], chosen=STANDARD)
    sitting.rng.script = [1]
    sitting.press(after=10 * MS)
    assert story(sitting) == []
    sitting.wait(1500 * MS)
    sitting.press(after=10 * MS)
    marked = sitting.game.marked
    assert story(sitting) == [1]
    sitting.wait(500 * MS)
    assert story(sitting) == [1, marked]


def test_a_seat_changes_hands_in_the_middle_of_a_choice():
    sitting = Sitting()
    sitting.go(1, steps=1)
    sitting.press(1)
    sitting.feed(Seating(sitting.now, 1, robot=True))
    sitting.feed(Seating(sitting.now, 1, robot=False))
    sitting.wait(60 * SECOND)
    assert story(sitting) == [1]
    sitting.feed(Seating(sitting.now, 1, robot=True))
    sitting.wait(60 * SECOND)
    assert story(sitting) == [1, "p7"]


def test_the_winners_are_told_only_when_the_tally_has_been_shown():
    sitting = Sitting(robots=[1, 2])
    while not sitting.game.rules.winners:
        sitting.time_out()
    assert sitting.game.winners == ()
    sitting.watch()
    assert sitting.game.winners == sitting.events[-1].seats


def test_every_lesson_can_come_up_and_none_comes_twice():
    games = [Sitting((1, 2, 3), teach=True, seed=seed).finish() for seed in range(3)]
    taught = [[line.taught for line in game.lines if isinstance(line, Taught)] for game in games]
    assert all(len(set(each)) == len(each) for each in taught)
    assert set().union(*taught) == set(lessons.LESSONS)


def test_a_lesson_waits_for_the_centre_and_a_double_hit_does_not_roll_as_well():
    sitting = Sitting(teach=True)
    sitting.press(1, after=600 * SECOND)
    assert sitting.game.lesson == "enter"
    sitting.press()
    sitting.press(after=150 * MS)
    assert (story(sitting), sitting.game.rules.ask.need) == (["enter"], Need.MOVE_ROLL)


def test_a_lesson_cannot_be_dismissed_before_it_has_been_seen():
    sitting = Sitting(teach=True)
    sitting.press(after=300 * MS)
    assert sitting.game.lesson == "enter"


def test_a_card_that_a_robot_draws_is_explained_but_its_choices_are_not():
    sitting = at("b2", robots=[1], teach=True)
    sitting.rng.script = [1, "dog"]
    sitting.wait(60 * SECOND)
    assert (story(sitting), sitting.game.lesson, sitting.game.pupil) == ([1, "b3", "dog"], "dog", 1)
    sitting.press()
    assert (sitting.game.lesson, sitting.game.pupil) == ("chase", 2)


@pytest.mark.parametrize("options", [{"teach": False}, {"teach": True, "robots": [1, 2]}])
def test_there_are_no_lessons_unasked_or_with_nobody_to_read_them(options):
    assert not any(isinstance(line, Taught) for line in Sitting(**options).finish().lines)


@pytest.mark.parametrize("seed", range(3))
def test_with_the_buttons_hammered_the_game_goes_on_but_no_faster_than_its_shortest_animation(seed):
    sitting, hands = Sitting((1, 2, 4), [4], teach=True, seed=seed), Random(seed)
    for _ in range(3000):
        sitting.press(hands.choice([0, 1, 2, 3, 5]), after=hands.randrange(40 * MS), held=15 * MS)
    times = sorted({line.us for line in sitting.lines})
    assert len(times) > 50
    assert min(later - earlier for earlier, later in pairwise(times)) >= animations.SHORTEST
