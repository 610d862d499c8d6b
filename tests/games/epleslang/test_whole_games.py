"""What holds through any game in any garden, and the standard garden's balance."""

from collections import Counter
from random import Random

import pytest

from pi_table.games.epleslang import events, simulation
from pi_table.games.epleslang.board import BASKET, Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Attempt
from tests.games.epleslang.play import SAMPLE, STANDARD, box, garden, wild_garden


@pytest.mark.parametrize("seed", range(30))
def test_under_random_play_apples_and_cards_are_conserved_and_whoever_must_act_can(seed):
    rng, chosen = Random(seed), wild_garden(seed) if seed % 2 else STANDARD
    seats = tuple(rng.sample(SEATS, rng.randint(2, 5)))
    board = Board.set_out(chosen, seats, seats[0])
    rules, cards, players = EpleslangRules(chosen, chosen.ways(), board), Counter(board.deck), board.players.values()
    for _ in range(1500):
        assert rules.ask.options
        assert rules.ask.actor in seats
        assert not rules.player.out
        rules.answer(rng.choice(rules.ask.options))
        assert board.tree + sum(player.carried + player.safe for player in players) == chosen.apples
        assert board.tree >= 0
        assert all(0 <= player.carried <= BASKET for player in players)
        assert Counter(board.deck + board.discards + ["bone" for player in players if player.bone]) == cards
        assert board.dog not in rules.ways.pavement
        if rules.winners:
            break


@pytest.mark.parametrize("seed", range(40))
def test_games_between_robots_end_in_any_garden(seed):
    happened = box(wild_garden(seed)).simulate(SEATS[: 2 + seed % 4], Random(seed))
    assert (type(happened[0]), type(happened[-1])) == (events.EpleslangStart, events.EpleslangWin)


def test_a_garden_that_is_all_but_endless_is_given_up_and_the_summary_says_so(monkeypatch):
    monkeypatch.setattr(simulation, "GIVE_UP_AFTER", 2000)
    yellow = {name: {"kind": "yellow"} for name in SAMPLE.of_kind("grass")}
    hopeless = box(garden(yellow, chance={"moon": 1, "neighbour": 999}))
    assert hopeless.summarise([hopeless.simulate((1, 2), Random(0))])["games given up as endless"] == "1"


@pytest.mark.parametrize(("players", "minutes"), [(2, 7.8), (5, 12.2)])
def test_the_standard_garden_keeps_its_balance(players, minutes):
    rng, shelf = Random(1), box()
    summary = shelf.summarise(shelf.simulate(SEATS[:players], rng) for _ in range(200))
    figures = {label: float(figure.rstrip("%")) for label, figure in summary.items()}
    assert figures["minutes with 3 s for each roll (median)"] == pytest.approx(minutes, rel=0.06)
    assert figures["moves that begin and end on the pavement"] <= 20
    assert min(figures[f"ways in by {name}"] for name in ("p1 (bush)", "p3 (plank)", "p5 (gate)")) >= 15
    assert figures["chases that the dog wins"] == pytest.approx(26, abs=4)
    assert figures["chases won on its first roll"] == pytest.approx(9, abs=3)


def test_the_summary_counts_moves_on_the_pavement_and_names_an_entrance_that_nobody_uses():
    routes = [("p4", "p3"), ("p3", "k1"), ("k1", "p3"), ("p3", "p2", "p1"), ("p1", "b1")]
    start = events.EpleslangStart(0, "epleslang", (1, 2), 1, STANDARD)
    moves = [events.Move(0, 1, 1, route[-1], route) for route in routes]
    summary = box().summarise([[start, *moves, events.EpleslangWin(0, (1, 2), {1: 3, 2: 3})]])
    assert summary["moves that begin and end on the pavement"] == "40%"
    assert [figure for label, figure in summary.items() if "ways in" in label] == ["50%", "50%", "0%"]
    assert (summary["games that the first player wins"], summary["the same, with shared wins split"]) == ("100%", "50%")


def test_each_seats_safe_apples_are_a_candidate_for_the_best_haul():
    feats = box().attempts(events.EpleslangWin(0, (3,), {1: 14, 2: 0, 3: 22}))
    assert feats == [Attempt("haul", 14, (1,), False), Attempt("haul", 22, (3,), False)]
