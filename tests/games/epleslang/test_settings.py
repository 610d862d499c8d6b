"""The short game, the handicap, the robots' strengths and the awards."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import asdict

from pi_table.games.epleslang import BOX, events, robot
from pi_table.games.epleslang.board import Board, PlayerState
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.simulation import play_out
from pi_table.games.inputs import SEATS, Helping, Seating
from pi_table.games.protocol import STRENGTHS, AwardCount
from tests.games.epleslang.play import SAMPLE, STANDARD, Sitting, box, garden, wild_garden
from tests.games.epleslang.test_rules import game, play


def wins(chosen, games, strength="medium", extra=0):
    """Seat 1's share, against two medium robots."""
    rng, ways, won = Random(1), chosen.ways(), 0
    for _ in range(games):
        rules = EpleslangRules(chosen, ways, Board.set_out(chosen, (1, 2, 3), rng.choice((1, 2, 3))))
        rules.board.players[1].extra = extra
        play_out(rules, rng, lambda rules: robot.ranked(rules, strength if rules.ask.actor == 1 else "medium"))
        won += (1 in rules.winners) / len(rules.winners)
    return won / games


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_short_game_takes_about_six_minutes(players):
    rng, shelf = Random(1), box(Sitting(SEATS[:players], chosen=STANDARD, length="short").game.rules.garden)
    figures = shelf.summarise(shelf.simulate(SEATS[:players], rng) for _ in range(150))
    assert float(figures["minutes with 3 s for each roll (median)"]) == pytest.approx(5.8, abs=0.7)


@pytest.mark.parametrize(("players", "short"), [(2, 18), (3, 16), (4, 15), (5, 14)])
def test_only_the_standard_gardens_crop_grows_with_the_table(players, short):
    own = box(SAMPLE)
    assert own.garden_for(players) == SAMPLE
    assert own.garden_for(players, "short") == garden(apples=short, chance=asdict(SAMPLE.chance) | {"moon": 24})
    assert box().garden_for(players).apples > (box().garden_for(players - 1).apples if players > 2 else 19)


@pytest.mark.parametrize(("apples", "short"), [(1, 1), (11, 6), (999, 18)])
def test_a_short_game_in_a_garden_of_ones_own_has_at_most_half_its_apples(apples, short):
    chosen = garden(apples=apples, chance={"moon": 999, "dog": 1})
    assert Sitting(chosen=chosen, length="short").game.rules.board.tree == short


@pytest.mark.parametrize("seed", range(12))
def test_robots_of_every_strength_finish_a_short_game_in_any_garden(seed):
    sitting = Sitting((1, 2), (1, 2), chosen=wild_garden(seed), length="short", strength=STRENGTHS[seed % 3])
    assert isinstance(sitting.finish().events[-1], events.EpleslangWin)


@pytest.mark.parametrize(("carried", "tree", "picked"), [(0, 36, 4), (9, 36, 3), (0, 2, 2)])
def test_extra_apples_come_from_the_tree_and_must_fit_the_basket(carried, tree, picked):
    rules = game(PlayerState("tree", carried=carried, extra=3), tree=tree)
    assert play(rules, "pick", 1)[-1] == events.Pick(0, 1, 1, picked)
    assert rules.board.tree == tree - picked


def test_stepping_a_handicap_up_and_down_gains_nothing():
    sitting = Sitting()
    before = sitting.game.rules.board.snapshot()
    for level in (3, 0, 2, 0):
        sitting.feed(Helping(0, 1, {"extra_apples": level}))
        assert sitting.game.rules.player.extra == level
    assert sitting.game.rules.board == before


def test_a_robot_has_no_handicap_and_the_person_who_comes_back_has():
    sitting = Sitting(robots=[2], extra={1: 2, 2: 3, 5: 1})
    players = sitting.game.rules.board.players
    assert (players[1].extra, players[2].extra) == (2, 0)
    for is_robot, extra in (True, 0), (False, 2):
        sitting.feed(Seating(0, 1, is_robot))
        assert players[1].extra == extra


@pytest.mark.parametrize("length", ["full", "short"])
def test_a_handicap_raises_the_chance_to_win(length):
    chosen = box().garden_for(3, length)
    assert 0.4 < wins(chosen, 150, extra=1) < wins(chosen, 150, extra=3)


def test_stronger_robots_win_more():
    assert wins(STANDARD, 100, "easy") < 0.25 < 1 / 3 < wins(STANDARD, 600, "hard")


@pytest.mark.parametrize(("strength", "choice"), [(None, "pick"), ("easy", "leave")])
def test_the_header_gives_the_robots_strength(strength, choice):
    sitting = Sitting(robots=[2], strength=strength)
    player = sitting.game.rules.board.players[2]
    player.at, player.carried = "tree", 4
    sitting.go(1)
    assert sitting.game.marked == choice


def test_deeds_count_each_players_safe_apples_and_everybody_has_some_award():
    happened, counts = box().simulate(SEATS, Random(3)), Counter()
    for deed in (deed for event in happened for deed in BOX.award_counts(event)):
        counts[deed.name, deed.seat] += deed.value
    assert {seat: counts["apples", seat] for seat in SEATS} == happened[-1].apples
    assert {name for name, _ in counts} == {award.name for award in BOX.awards}
    assert all(counts["steps", seat] for seat in SEATS)
    assert BOX.award_counts(events.Safe(0, 2, 0, chased=True)) == [AwardCount("escapes", 2)]
