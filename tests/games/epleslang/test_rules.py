"""Each rule and ruling, played on the sample garden unless a test says otherwise."""

import pytest

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import Board, PlayerState
from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.protocol import RuleError
from tests.games.epleslang.play import SAMPLE, garden


def game(me=None, others=None, *, first=1, chosen=SAMPLE, **board):
    """Seat 1 is `me`, and seat 2 waits at the start unless `others` says who else plays."""
    players = {1: me or PlayerState("p6")} | (others or {2: PlayerState("p6")})
    values = {"tree": chosen.apples, "deck": chosen.chance.cards()} | board
    return EpleslangRules(chosen, chosen.ways(), Board(players, first, **values))


def play(rules, *answers):
    return [event for answer in answers for event in rules.answer(answer)]


def asks(rules):
    return rules.ask.need, rules.ask.actor


def reach(start, die, chosen=SAMPLE):
    rules = game(PlayerState(start, carried=12 * (start == "tree")), chosen=chosen)
    play(rules, die)
    return set(rules.ask.options)


def chased(me=None, others=None, **board):
    """Seat 1 has walked onto k5, three steps from the red field, and drawn the dog."""
    me = me or PlayerState("k4", carried=5)
    rules = game(me, others, **board)
    play(rules, 1, "k5", "dog")
    return rules, me


def test_everybody_starts_on_the_start_field_and_turns_go_clockwise_from_the_first():
    rules = EpleslangRules(SAMPLE, SAMPLE.ways(), Board.set_out(SAMPLE, (1, 3, 4), 3))
    assert {player.at for player in rules.board.players.values()} == {"p6"}
    moves = play(rules, 1, "p5", 1, "p5", 1, "p5", 1, "p4")
    assert [event.seat for event in moves if isinstance(event, events.Move)] == [3, 4, 1, 3]


@pytest.mark.parametrize("die", [0, 4, "1"])
def test_the_die_shows_one_two_or_three(die):
    with pytest.raises(RuleError, match="only 1, 2, 3"):
        play(game(), die)


@pytest.mark.parametrize(
    ("start", "die", "ends"),
    [
        pytest.param("p5", 1, {"p4", "p6"}, id="either way"),
        pytest.param("b4", 2, {"b2", "b6"}, id="never straight back"),
        pytest.param("p12", 3, {"p9", "p13"}, id="stops where the path runs out"),
        pytest.param("d2", 2, {"k5", "d3"}, id="may cross the red field"),
        pytest.param("p6", 2, {"p4", "p8"}, id="an entrance passed over doesn't let one in"),
        pytest.param("p7", 2, {"p5", "p9", "k2"}, id="an entrance started on does"),
        pytest.param("b7", 3, {"b4", "tree"}, id="the tree stops one without an exact roll"),
        pytest.param("k1", 3, {"k4", "p7"}, id="coming out stops on the entrance"),
        pytest.param("tree", 2, {"b6", "k4", "d1", "g6"}, id="every branch is offered"),
    ],
)
def test_walking(start, die, ends):
    assert reach(start, die) == ends


def test_starting_on_one_entrance_does_not_open_the_next():
    twin = garden({"p8": {"kind": "entrance"}}, paths=[*SAMPLE.paths, ["p8", "k1"]])
    assert reach("p7", 2, twin) == {"p5", "p9", "k2", "p8"}


def test_a_field_out_of_reach_is_refused():
    with pytest.raises(RuleError, match="'k1' is not possible"):
        play(game(), 2, "k1")


def test_pieces_do_not_block_each_other():
    rules = game(PlayerState("b1"), {2: PlayerState("b2"), 3: PlayerState("b4")})
    play(rules, 3, "b4")
    assert rules.board.players[1].at == "b4"


def test_coming_out_makes_the_apples_safe_and_one_may_go_straight_back_in():
    rules = game(me := PlayerState("k1", carried=4, safe=2))
    play(rules, 3, "p7", 1, "p5", 1)
    assert (me.carried, me.safe) == (0, 6)
    assert "k1" in rules.ask.options


def test_ending_on_yellow_draws_a_card_and_passing_over_it_does_not():
    ends, passes = game(PlayerState("b2")), game(PlayerState("b2"))
    play(ends, 1, "b3")
    play(passes, 2, "b4")
    assert (asks(ends), asks(passes)) == ((Need.CARD, 1), (Need.MOVE_ROLL, 2))


def test_reaching_the_tree_means_picking_and_picking_draws_a_card():
    rules = game(me := PlayerState("b7"))
    play(rules, 1, "tree")
    assert asks(rules) == (Need.PICK_ROLL, 1)
    play(rules, 3)
    assert (me.carried, rules.board.tree, asks(rules)) == (3, 33, (Need.CARD, 1))


@pytest.mark.parametrize(("choice", "need"), [("pick", Need.PICK_ROLL), ("leave", Need.MOVE_ROLL)])
def test_a_later_turn_at_the_tree_is_a_choice(choice, need):
    rules = game(PlayerState("tree", carried=2))
    play(rules, choice)
    assert asks(rules) == (need, 1)


@pytest.mark.parametrize(("carried", "tree", "taken"), [(11, 20, 1), (1, 2, 2)])
def test_a_pick_is_limited_by_the_basket_and_the_tree(carried, tree, taken):
    rules = game(me := PlayerState("tree", carried), tree=tree)
    assert play(rules, "pick", 3)[-1] == events.Pick(0, 1, 3, taken)
    assert (me.carried, rules.board.tree) == (carried + taken, tree - taken)


@pytest.mark.parametrize(("carried", "tree"), [(12, 5), (1, 0)])
def test_a_full_basket_or_a_bare_tree_stops_one_with_no_pick_no_card_and_no_choice(carried, tree):
    rules = game(PlayerState("b7", carried), {2: PlayerState("g1")}, tree=tree)
    play(rules, 3, "tree")
    assert asks(rules) == (Need.MOVE_ROLL, 2)
    play(rules, 1, "g2")
    assert asks(rules) == (Need.MOVE_ROLL, 1)


def test_the_moon_does_nothing_and_is_discarded():
    rules = game(me := PlayerState("b2", carried=3))
    play(rules, 1, "b3", "moon")
    assert (me, rules.board.discards, asks(rules)) == (PlayerState("b3", 3), ["moon"], (Need.MOVE_ROLL, 2))


def test_the_discards_come_back_only_when_a_card_is_needed_and_the_deck_is_empty():
    rules = game(PlayerState("b2"), {2: PlayerState("b2")}, deck=["moon"], discards=["dog"])
    play(rules, 1, "b3")
    with pytest.raises(RuleError):
        play(rules, "dog")
    play(rules, "moon")
    assert rules.board.deck == []
    play(rules, 1, "b3")
    assert (sorted(rules.ask.options), rules.board.discards) == (["dog", "moon"], [])


@pytest.mark.parametrize(("had_one", "discards"), [(False, []), (True, ["bone"])])
def test_a_bone_is_kept_and_a_second_is_discarded(had_one, discards):
    rules = game(me := PlayerState("b2", bone=had_one))
    play(rules, 1, "b3", "bone")
    assert (me.bone, rules.board.discards) == (True, discards)


@pytest.mark.parametrize(("carried", "kept"), [(5, 2), (1, 1)])
def test_the_neighbour_lets_one_keep_at_most_the_roll(carried, kept):
    rules = game(me := PlayerState("b2", carried, safe=4), tree=10)
    happened = play(rules, 1, "b3", "neighbour", 2, "p13")
    assert (me, rules.board.tree) == (PlayerState("p13", safe=4 + kept), 10 + carried - kept)
    assert happened[-1] == events.ThrownOut(0, 1, 2, "p13", by=2)


def test_with_an_empty_basket_there_is_no_roll_and_any_pavement_field_will_do():
    rules = game(PlayerState("b2", safe=4))
    play(rules, 1, "b3", "neighbour")
    assert set(rules.ask.options) == {f"p{number}" for number in range(1, 14)}
    assert play(rules, "p7") == [events.ThrownOut(0, 1, None, "p7", by=2)]


@pytest.mark.parametrize(("card", "need"), [("neighbour", Need.PLACE), ("dog", Need.DOG_ROLL)])
def test_the_right_hand_player_is_the_nearest_seat_counter_clockwise_even_when_out(card, need):
    rules = game(PlayerState("b2"), {2: PlayerState("p6"), 4: PlayerState("p6", torn=3)})
    play(rules, 1, "b3", card)
    assert asks(rules) == (need, 4)


def test_playing_the_bone_means_no_chase():
    rules, me = chased(PlayerState("k4", carried=5, bone=True))
    assert play(rules, "bone") == [events.BonePlayed(0, 1)]
    assert (me, sorted(rules.board.discards)) == (PlayerState("k5", 5), ["bone", "dog"])
    assert asks(rules) == (Need.MOVE_ROLL, 2)


def test_the_bone_may_be_saved():
    rules, me = chased(PlayerState("k4", bone=True))
    play(rules, "run")
    assert (me.bone, asks(rules)) == (True, (Need.DOG_ROLL, 2))


def test_the_dog_moves_first_from_the_red_field_and_then_they_alternate_while_the_others_wait():
    rules, _ = chased(others={2: PlayerState("p6"), 3: PlayerState("p6")})
    order = []
    for answer in (1, "d2", 1, "k4", 1, "d1"):
        order.append(asks(rules))
        play(rules, answer)
    dog = [(Need.DOG_ROLL, 3), (Need.DOG_WAY, 3)]
    assert order == [*dog, (Need.MOVE_ROLL, 1), (Need.WAY, 1), *dog]


def test_the_dog_never_steps_onto_the_pavement():
    rules, _ = chased()
    play(rules, 3, "g4", 1, "k4", 2, "g2", 1, "k5", 3)
    assert set(rules.ask.options) == {"g1", "g5", "d4"}


def test_in_a_chase_the_tree_stops_nobody_and_gives_no_apples():
    rules, me = chased()
    play(rules, 2, "d1", 3)
    assert {"b6", "g6"} <= set(rules.ask.options)
    play(rules, "b6", 3)
    assert {"b7", "g7"} <= set(rules.ask.options)
    play(rules, "k3", 2, "tree")
    assert (me.carried, asks(rules)) == (5, (Need.DOG_ROLL, 2))


def test_in_a_chase_yellow_draws_nothing():
    rules, _ = chased()
    play(rules, 1, "d3", 2, "k3")
    assert asks(rules) == (Need.DOG_ROLL, 2)


def test_a_runner_who_gets_out_keeps_everything():
    rules, me = chased()
    play(rules, 1, "d3", 3, "k2", 1, "d4", 3, "p7")
    assert (me, rules.board.dog, asks(rules)) == (PlayerState("p7", safe=5), None, (Need.MOVE_ROLL, 2))


def test_a_catch_costs_the_basket_and_a_pair_of_trousers_and_sends_one_to_the_start():
    rules, me = chased(PlayerState("k4", carried=5, safe=2), tree=10)
    assert play(rules, 3, "k5")[-1] == events.Caught(0, 1, torn=1, lost=5)
    assert (me, rules.board.tree, rules.board.dog) == (PlayerState("p6", safe=2, torn=1), 15, None)


def test_neither_landing_on_the_dog_nor_its_passing_over_is_a_catch():
    rules, me = chased()
    play(rules, 2, "d1", 1, "d1", 1, "d2", 1, "k5", 3, "k4")
    assert (me.torn, asks(rules)) == (0, (Need.MOVE_ROLL, 1))


def test_a_third_pair_puts_one_out_without_the_bone_and_the_safe_apples_stay_off_the_tree():
    rules, me = chased(
        PlayerState("k4", 1, safe=9, bone=True, torn=2), {2: PlayerState("p6"), 3: PlayerState("p6")}, tree=10
    )
    play(rules, "run", 3, "k5")
    assert (me.out, me.bone, me.safe, rules.board.tree) == (True, False, 9, 11)
    assert "bone" in rules.board.discards
    play(rules, 1, "p5", 1, "p5")
    assert asks(rules) == (Need.MOVE_ROLL, 2)


def test_the_pavement_is_skipped_while_the_tree_is_bare_and_plays_again_when_apples_go_back():
    rules = game(PlayerState("b5", carried=6), tree=0)
    play(rules, 1, "b4")
    assert asks(rules) == (Need.MOVE_ROLL, 1)
    play(rules, 1, "b3", "neighbour", 1, "p1")
    assert asks(rules) == (Need.MOVE_ROLL, 2)
