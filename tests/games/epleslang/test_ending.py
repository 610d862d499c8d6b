"""The most apples win, and records of format 1 keep the ending that they had."""

from pathlib import Path

import pytest

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import PlayerState
from pi_table.games.epleslang.lines import Chosen
from pi_table.games.epleslang.rules import Need
from pi_table.games.protocol import Win
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay, encode
from tests import tour
from tests.driver import Driver
from tests.games.epleslang.play import Loaded
from tests.games.epleslang.test_rules import asks, chased, game, play

SAMPLES = Path(__file__).parents[2] / "samples/epleslang-format-1"


@pytest.mark.parametrize(("safe", "winners"), [((7, 3), (1,)), ((8, 3), (1, 2)), ((9, 3), (2,)), ((7, 15), (3,))])
def test_with_a_bare_tree_and_an_empty_garden_everybodys_safe_apples_count_and_a_tie_is_shared(safe, winners):
    others = {2: PlayerState("p6", safe=safe[0]), 3: PlayerState("p6", safe=safe[1], torn=3)}
    rules = game(PlayerState("b1", carried=3, safe=5), others, tree=0)
    assert play(rules, 1, "p2")[-1] == events.EpleslangWin(0, winners, {1: 8, 2: safe[0], 3: safe[1]})
    assert rules.ask.need is Need.NOTHING


def left_alone(last, tree):
    """Seat 1 goes out with ten safe apples."""
    rules, _ = chased(PlayerState("k4", safe=10, torn=2), {2: last}, tree=tree)
    play(rules, 3, "k5")
    return rules


@pytest.mark.parametrize(
    ("safe", "carried", "tree", "winners"),
    [
        pytest.param(11, 0, 5, (2,), id="already ahead"),
        pytest.param(4, 2, 3, (1,), id="can't catch up"),
        pytest.param(10, 0, 0, (1, 2), id="level, with nothing left"),
        pytest.param(4, 3, 3, (), id="can still tie"),
        pytest.param(10, 0, 1, (), id="can break the tie"),
        pytest.param(4, 9, 0, (), id="has yet to carry them out"),
    ],
)
def test_the_last_one_left_plays_on_only_while_the_result_is_open(safe, carried, tree, winners):
    assert left_alone(PlayerState("b1", carried, safe), tree).winners == winners


def test_the_last_one_wins_as_soon_as_enough_are_safe():
    rules = left_alone(PlayerState("b1", carried=7, safe=4), tree=20)
    assert play(rules, 1, "p2")[-1] == events.EpleslangWin(0, (2,), {1: 10, 2: 11})


def test_whoever_is_out_rolls_for_the_dog_and_wins_if_it_puts_the_last_one_out():
    rules = left_alone(PlayerState("k4", carried=7, safe=4, torn=2), tree=20)
    play(rules, 1, "k5", "dog")
    assert asks(rules) == (Need.DOG_ROLL, 1)
    assert play(rules, 3, "k5")[-1] == events.EpleslangWin(0, (1,), {1: 10, 2: 4})


@pytest.mark.parametrize(("safe", "winners"), [(0, (3,)), (9, ())])
def test_a_leaver_ends_the_game_only_if_that_settles_it(safe, winners):
    rules = game(PlayerState("b1", safe=safe), {2: PlayerState("p6"), 3: PlayerState("p6", safe=12, torn=3)}, tree=5)
    rules.vacate(2, None)
    assert rules.winners == winners


def test_when_the_last_one_leaves_those_who_are_out_are_counted():
    rules = game(PlayerState("b1"), {2: PlayerState("p6", safe=2, torn=3), 3: PlayerState("p6", safe=3, torn=3)})
    assert rules.vacate(1, None)[-1] == events.EpleslangWin(0, (3,), {2: 2, 3: 3})


@pytest.mark.parametrize("name", ["last-one-left", "richest-is-out"])
def test_a_record_of_the_last_release_keeps_its_winner(name):
    happened = list(Replay(read_lines(SAMPLES / f"{name}.record.jsonl")).events())
    assert b"".join(map(encode, happened)) == (SAMPLES / f"{name}.events.jsonl").read_bytes()
    win = happened[-1]
    assert win.apples[win.seats[0]] < max(win.apples.values())


def unfinished():
    """One line before the last one left would have won with no apple."""
    *lines, last = read_lines(SAMPLES / "last-one-left.record.jsonl")
    return lines, last


def test_an_unfinished_one_gets_todays_ending():
    lines, last = unfinished()
    replay = Replay(lines)
    list(replay.events())
    happened = replay.game.apply(Chosen(replay.us, last.split('"')[-2]))
    assert isinstance(happened[-1], events.Caught) and len(replay.game.rules.board.still_in) == 1


def test_it_resumes_in_its_own_garden_and_is_written_anew(tmp_path):
    before = Driver(tmp_path)
    before.start("epleslang")
    before.save()
    before.record().write_text("".join(unfinished()[0]))
    table = Driver(tmp_path)
    table.choose("row.resume")
    assert "p13" in table.game.rules.garden.fields
    tour.play_out(table, Loaded(1))
    win = table.last(Win)
    assert table.recorded()[0]["format"] == 2 and list(Replay(read_lines(table.record())).events())[-1] == win
    assert win.apples[win.seats[0]] == max(win.apples.values())
