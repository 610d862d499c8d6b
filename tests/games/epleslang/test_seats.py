"""Latecomers, leavers and changes of seat, at any moment."""

from collections import Counter
from random import Random

import pytest

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import PlayerState
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import SEATS, SECOND, Helping, Pause, Seating, Vacating
from pi_table.games.protocol import STRENGTHS, RuleError, Vacated
from pi_table.table.record import Replay
from pi_table.views import epleslang as view
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.script import script
from pi_table.views.kit.texts import Texts
from tests.driver import Driver
from tests.games.epleslang.play import STANDARD, Sitting, wild_garden, written
from tests.games.epleslang.test_rules import asks, chased, game, play


def trio(**third):
    return {2: PlayerState("p6", safe=9), 4: PlayerState("p6", **third)}


def test_a_latecomer_begins_with_the_average_of_those_still_in_and_takes_their_turn_in_order():
    rules = game(PlayerState("k1", safe=1, carried=3), trio(safe=20, torn=3))
    assert rules.join(3) == [events.EpleslangJoined(0, 3, 6)]
    assert (rules.board.players[3], rules.board.tree) == (PlayerState("p6", safe=6), 36)
    moves = play(rules, 1, "p7", 1, "p5", 1, "p5")
    assert [event.seat for event in moves if isinstance(event, events.Move)] == [1, 2, 3]


def test_nobody_joins_while_the_tree_is_bare_but_a_player_can_move():
    rules = game(PlayerState("k4"), tree=0)
    assert (rules.open_seats, rules.free_seats) == ((), (3, 4, 5))
    with pytest.raises(RuleError, match="seat 3 can't be taken"):
        rules.join(3)


def test_a_runner_who_leaves_ends_the_chase_and_gives_back_basket_and_bone():
    rules, me = chased(PlayerState("k4", carried=5, safe=3), trio(), tree=10)
    me.bone = True
    assert rules.vacate(1, None) == [Vacated(0, 1, None)]
    assert (rules.board.dog, rules.board.tree, rules.board.discards) == (None, 15, ["dog", "bone"])
    assert asks(rules) == (Need.MOVE_ROLL, 2)


def test_the_dog_passes_with_its_roll_to_whoever_is_now_on_the_right():
    rules, _ = chased(others=trio())
    play(rules, 1)
    assert asks(rules) == (Need.DOG_WAY, 4)
    rules.vacate(4, None)
    assert (asks(rules), rules.ask.die) == ((Need.DOG_WAY, 2), 1)
    assert play(rules, "d2")[0].by == 2


def test_a_player_who_moves_in_mid_turn_keeps_their_roll_and_handicap():
    sitting = Sitting(extra={1: 2})
    sitting.go(1, steps=1)
    sitting.feed(Vacating(sitting.now, 1, 4))
    sitting.go()
    assert (sitting.events[-1].seat, sitting.game.rules.board.players[4]) == (4, PlayerState("p7", extra=2))
    sitting.feed(Seating(sitting.now, 1, robot=False))
    assert sitting.game.rules.board.players[1].extra == 0


@pytest.mark.parametrize(("leaver", "winner"), [(1, 2), (2, 1)])
def test_whoever_is_left_alone_and_ahead_by_a_leaver_wins_once_the_tally_is_shown(leaver, winner):
    sitting = Sitting((1, 2, 3))
    players = sitting.game.rules.board.players
    players[3].torn, players[winner].safe = 3, 1
    sitting.feed(Vacating(SECOND, leaver))
    assert sitting.game.winners == ()
    sitting.feed(Vacating(SECOND, 3, 4))  # too late
    sitting.watch()
    assert sitting.game.winners == sitting.events[-1].seats == (winner,)


def test_the_table_follows_a_join_a_move_and_a_leave(tmp_path):
    table = Driver(tmp_path)
    table.start("epleslang", seats=(1, 2))
    dealer = table.table.dealer
    dealer.change_player(3, robot=False)
    dealer.vacate(1, 5)
    dealer.vacate(2)
    assert table.game.seats == tuple(table.table.people) == (3, 5)


@pytest.mark.parametrize("seed", range(24))
def test_with_changes_at_any_moment_the_books_balance_every_frame_is_drawn_and_the_replay_agrees(seed):
    rng, say = Random(seed), Texts("en")
    chosen, strength = wild_garden(seed) if seed % 2 else STANDARD, STRENGTHS[seed % 3]
    sitting = Sitting((1, 3, 4), [4], seed % 4 < 2, chosen, seed, "short", {3: 1}, strength)
    live = sitting.game
    board, garden = live.rules.board, live.rules.garden
    for _ in sitting.play_on():
        speech = view.show(live, ViewContext(sitting.now, say, robots=live.robots)).speech
        assert not speech or script("en").keys() >= {*speech.lines, *speech.extras}
        if rng.random() < 0.1 and len(sitting.lines) < 400:
            now, seat = sitting.now, rng.choice(SEATS)
            changes = [
                Seating(now, seat, rng.random() < 0.3),
                Vacating(now, seat),
                Vacating(now, seat, rng.choice(SEATS)),
                Helping(now, seat, {"extra_apples": rng.randrange(4)}),
            ]
            sitting.feed(Pause(now))
            sitting.feed(rng.choice(changes))
        players = board.players.values()
        held = sum(player.carried + player.safe for player in players)
        assert board.tree + held + board.taken_home == garden.apples + board.given
        bones = ["bone" for player in players if player.bone]
        assert Counter(board.deck + board.discards + bones) == Counter(garden.chance.cards())
        assert {live.rules.ask.actor, board.turn, *live.robots} <= set(live.seats)
        if live.winners:
            break
    replay = Replay(written(sitting))
    assert list(replay.events()) == sitting.events
    assert (replay.game.rules.board, replay.game.robots, replay.game.winners) == (board, live.robots, live.winners)
    assert all(view.narrate(event, Texts("nb")) for event in sitting.events)
