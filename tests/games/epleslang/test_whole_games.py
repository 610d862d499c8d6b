"""What holds through any game in any garden, and the standard garden's balance."""

from collections import Counter
from random import Random

import pytest

from pi_table.games.epleslang import events, simulation
from pi_table.games.epleslang.board import BASKET, Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Attempt
from tests.games.epleslang.play import STANDARD, box, garden, wild_garden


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
    yellow = {name: {"kind": "yellow"} for name in STANDARD.of_kind("grass")}
    hopeless = box(garden(yellow, chance={"moon": 1, "neighbour": 999}))
    assert hopeless.summarise([hopeless.simulate((1, 2), Random(0))])["games given up as endless"] == "1"


@pytest.mark.parametrize(("players", "length"), [(2, 161), (5, 195)])
def test_the_standard_garden_keeps_its_balance(players, length):
    rng, shelf = Random(1), box()
    figures = shelf.summarise(shelf.simulate(SEATS[:players], rng) for _ in range(200))
    assert int(figures["moves, picks and throw-outs (median)"]) == pytest.approx(length, rel=0.06)
    assert int(figures["chases that the dog wins"].rstrip("%")) == pytest.approx(35, abs=4)
    assert int(figures["chases won on its first roll"].rstrip("%")) == pytest.approx(6, abs=2)


def test_each_seats_safe_apples_are_a_candidate_for_the_best_haul():
    feats = box().attempts(events.EpleslangWin(0, (3,), {1: 14, 2: 0, 3: 22}))
    assert feats == [Attempt("haul", 14, (1,), False), Attempt("haul", 22, (3,), False)]
