"""Anybody can say stop, and one question settles it."""

import pytest

from pi_table.games.inputs import MS, SECOND, Button, Doubt, Heard, Listening, Pause, Vacating, Void
from pi_table.games.protocol import Win
from pi_table.games.tango.controls.question import Answer, Question
from pi_table.games.tango.events import CardLaid, Challenged, Resumed, Settled, Verdict, Voided
from pi_table.games.tango.lines import Miscall
from pi_table.games.tango.phases import Rest, Turn
from tests.games.tango.playing import CENTRE, HOLD, PAUSE, REST, Playing

COWS = "cow-1 " * 12
ASKED, COUNTED_IN = 4 * SECOND + 1, 1800 * MS + 1


def two_cards(players=3, ears=None, **options):
    """Seat 2 has called and laid, and the next seat is due."""
    game = Playing(dict.fromkeys(range(1, players + 1), COWS), **options)
    if ears:
        game.feed(Listening, ears=ears)
    game.lead()
    if "controls" in options:
        game.press(2)
    game.lay()
    return game


def verdicts(game):
    assert game.replayed() == game.events
    return [(each.reason, *each.takers) for each in game.of(Verdict)]


def stop_for_nothing(game, seat):
    game.hold(seat, 10 * MS)
    game.wait(ASKED + COUNTED_IN)


def denied_three_times(ears, opinion, challenger=None):
    """Seat 2 denies what the ears think of each of its calls."""
    game = Playing({1: COWS, 2: COWS})
    game.feed(Listening, ears=ears)
    game.lead()
    for _ in range(3):
        game.lay()
        game.feed(Heard, 300 * MS, turn=game.game.reveals - 1, opinion=opinion)
        if challenger:
            game.hold(challenger)
        game.press(2, SECOND)
        game.wait(COUNTED_IN + 1)
        game.lay()
    return game


# The stop


def test_a_press_that_is_let_go_is_a_false_slap_at_once():
    game = two_cards()
    game.press(1, for_us=80 * MS)
    assert verdicts(game) == [("false_slap", 1)] and game.last.us == game.us


@pytest.mark.parametrize(("held_us", "is_challenge"), [(1000 * MS, False), (1000 * MS + 1, True)])
def test_a_press_stops_the_clock_and_a_hold_is_longer_than_hold_ms(held_us, is_challenge):
    game = two_cards()
    game.press(1, 1990 * MS, held_us)
    assert (verdicts(game), bool(game.of(Challenged))) == ([] if is_challenge else [("false_slap", 1)], is_challenge)


def test_no_card_is_laid_while_the_clock_is_stopped():
    game = two_cards()
    game.down(1, 400 * MS)
    game.press(CENTRE, 100 * MS)
    game.press(CENTRE, 1200 * MS)  # in the question's first moment
    assert len(game.of(CardLaid)) == 2 and isinstance(game.game.stage, Question) and not game.of(Settled)


def test_the_due_players_tap_costs_nothing_and_buys_no_time():
    game = two_cards()
    game.press(3)
    assert isinstance(game.game.phase, Turn)
    game.press(3, 1500 * MS, for_us=500 * MS)
    assert verdicts(game) == [("too_slow", 3)]


@pytest.mark.parametrize("options", [{}, {"controls": "steps"}])
def test_the_due_player_can_hold_until_the_last_moment_and_it_costs_a_stop(options):
    game = two_cards(**options)
    game.hold(3, 1999 * MS)
    game.wait(ASKED + COUNTED_IN)
    assert (verdicts(game), game.game.stops_left(3), game.game.taps) == ([], 1, 0)


def test_a_hold_outlasts_another_players_false_slap_and_challenges_it():
    game = two_cards()
    game.down(2, 400 * MS)
    game.down(1, 50 * MS)
    game.up(2, 50 * MS)
    game.up(1, SECOND)
    game.press(3, SECOND)
    game.wait(2 * SECOND)
    assert verdicts(game) == [("false_slap", 2), ("owned_up", 3)]


def test_somebody_who_joins_a_stop_and_lets_go_has_done_nothing():
    game = two_cards()
    game.down(1, 400 * MS)
    game.press(2, 100 * MS)
    game.wait(SECOND + ASKED)
    assert (verdicts(game), game.game.stops_left(2)) == ([], 2)


# The question


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_whoever_slaps_takes_the_cards_within_four_seconds_of_the_stop(seat):
    game = two_cards()
    game.hold(1)
    stopped_at = game.us - HOLD
    game.press(seat, after_us=SECOND, for_us=100 * MS)  # to read the question, and to slap
    game.wait(9 * SECOND)
    assert verdicts(game) == [("owned_up", seat)] and game.last.us - stopped_at <= 4 * SECOND
    assert (game.game.stops_left(1), game.game.phase.is_open) == (2, False)


@pytest.mark.parametrize(("after_us", "expected"), [(1500 * MS, []), (1500 * MS + 1, [("owned_up", 2)])])
def test_a_second_slap_within_a_second_and_a_half_takes_it_back(after_us, expected):
    game = two_cards()
    game.hold(1)
    game.press(2, SECOND)
    game.press(2, after_us, for_us=80 * MS)
    game.wait(2 * SECOND)
    assert verdicts(game) == expected


def test_a_slap_that_is_taken_back_does_not_keep_another_from_owning_up():
    game = two_cards()
    game.hold(1)
    for seat in 3, 2, 3:
        game.press(seat, 700 * MS)
    game.wait(2 * SECOND)
    assert verdicts(game) == [("owned_up", 2)]


@pytest.mark.parametrize(
    ("after_us", "for_us"),
    [(0, 80 * MS), (590 * MS, 900 * MS), (SECOND, 3200 * MS), (SECOND, HOLD)],
    ids=["as the question comes up", "late in its first moment", "a bystander agrees", "a hold"],
)
def test_objecting_too_is_not_owning_up(after_us, for_us):
    game = two_cards()
    game.hold(1)
    game.press(3, after_us, for_us)
    game.wait(3 * SECOND)
    game.wait(max(0, game.of(Challenged)[0].us + ASKED - game.us))
    assert (verdicts(game), game.of(Settled)[0].outcome) == ([], "failed")


def test_a_slap_that_begins_in_time_is_waited_for():
    game = two_cards()
    game.hold(1)
    game.press(2, 3990 * MS, 300 * MS)
    game.wait(2 * SECOND)
    assert verdicts(game) == [("owned_up", 2)]


def test_two_who_slap_and_take_it_back_in_turn_can_not_keep_the_question_open():
    game = two_cards()
    game.hold(1)
    game.wait(SECOND)
    for seat in [2, 3] * 10:
        game.press(seat, 300 * MS)
    assert game.of(Settled)[0].us - game.of(Challenged)[0].us < 7 * SECOND


def test_the_centre_does_not_undo_an_owning_up():
    game = two_cards()
    game.hold(1)
    game.press(2, SECOND)
    game.press(CENTRE)
    game.wait(2 * SECOND)
    assert verdicts(game) == [("owned_up", 2)]


# Nobody slaps


@pytest.mark.parametrize("centre", [False, True])
def test_the_turn_goes_on_from_the_same_card_with_all_its_time(centre):
    game = two_cards()
    game.hold(1, 1900 * MS)
    asked_at = game.last.us
    game.press(CENTRE, SECOND) if centre else game.wait(ASKED)
    game.press(2)  # the count-in takes no presses
    game.wait(1500 * MS)
    settled, resumed = game.events[-2:]
    assert (settled.pays, settled.us - asked_at) == (None, 1001 * MS if centre else 4 * SECOND)
    assert resumed == Resumed(settled.us + 1800 * MS)
    game.press(CENTRE, resumed.us + 2 * SECOND - game.us)
    assert (verdicts(game), game.last.seat, len(game.game.pile)) == ([], 3, 3)


def test_a_card_that_is_laid_right_on_the_count_is_no_double_hit():
    game = two_cards()
    stop_for_nothing(game, 1)
    game.press(CENTRE, 0)
    assert isinstance(game.last, CardLaid)


def test_the_third_stop_for_nothing_is_a_false_slap_but_a_rightful_one_is_always_free():
    game, left = two_cards(), []
    for _ in range(3):
        left.append(game.game.stops_left(1))
        stop_for_nothing(game, 1)
    assert (left, verdicts(game), game.game.stops_left(2)) == ([2, 1, 0], [("false_slap", 1)], 2)
    game.lead()
    game.hold(1)
    game.press(2, SECOND)
    game.wait(2 * SECOND)
    assert verdicts(game)[1:] == [("owned_up", 2)]


def test_a_player_who_moves_takes_their_stops_along():
    game = two_cards()
    stop_for_nothing(game, 1)
    game.wait(REST)
    game.feed(Vacating, seat=1, to=5)
    assert [game.game.stops_left(seat) for seat in (1, 5)] == [2, 1]


def test_the_loser_who_holds_after_a_last_card_is_heard_once_and_the_win_stands():
    game = Playing({1: COWS, 2: "cat-0"})
    game.lead()
    game.lay()
    for _ in range(20):
        game.hold(1)
        game.press(CENTRE, 0)
    assert (len(game.of(Challenged)), game.of(Voided), game.last.seats) == (1, [], (2,))


def test_a_verdict_stands_and_its_challenge_costs_no_stop():
    game = two_cards()
    game.press(1)
    game.hold(1, SECOND)
    game.wait(ASKED)
    assert (verdicts(game), game.game.verdict.takers, game.game.stops_left(1)) == ([("false_slap", 1)], (1,), 2)
    assert isinstance(game.game.phase, Rest) and len(game.of(Challenged)) == 1


@pytest.mark.parametrize("lifts_first", [False, True])
def test_leaning_on_the_button_after_beating_a_robot_changes_nothing(lifts_first):
    game = Playing({1: "cow-1 tarantula +", 2: "+"}, bots=[2])
    game.lead()
    game.lay(2)
    game.down(1, 300 * MS)
    game.press(2, 200 * MS)
    if lifts_first:
        game.up(1)
        game.down(1, 600 * MS)
    game.up(1, 1300 * MS)
    game.wait(9 * SECOND)
    assert verdicts(game) == [("slowest", 2)]


def test_the_centre_waits_for_a_hold_but_not_for_ever():
    game = two_cards()
    game.wait(REST)
    ended_at = game.last.us
    while not game.game.mid_round:
        game.down(1, 10 * MS)
        game.press(CENTRE, 400 * MS)
        game.up(1, 400 * MS)
    assert 6500 * MS <= game.last.us - ended_at < 7500 * MS


def test_a_leader_who_twice_takes_back_only_their_own_card_loses_the_lead():
    game = Playing({1: COWS, 2: COWS})
    for _ in range(6):
        game.lead()
        game.press(1, 0) if game.last.seat == 1 else game.wait(REST)
    assert [laid.seat for laid in game.of(CardLaid)] == [1, 1, 2, 1, 1, 2]
    assert game.replayed() == game.events and game.game.counts == {1: 14, 2: 10}


def test_a_player_who_slaps_at_every_card_can_not_leave_the_other_stuck_with_a_tarantula():
    game = Playing({1: COWS, 2: "tarantula"})
    for _ in range(13):
        game.lead()
        game.press(1, 150 * MS)
        game.press(2, 300 * MS)
    assert (verdicts(game), game.last.seats) == ([("false_slap", 1)] * 2 + [("slowest", 2)] * 10, (2,))


def test_losing_every_race_wins_nothing_while_the_others_play():
    game = Playing({1: COWS, 2: "tarantula " * 60})
    for _ in range(12):
        game.lead()
        game.lay()
        game.press(2, 150 * MS)
        game.press(1, 300 * MS)
    assert verdicts(game) == [("slowest", 1)] * 12 and not game.game.winners


def test_a_lead_that_has_been_passed_on_stays_with_its_new_player():
    game = Playing({1: COWS, 2: COWS, 3: COWS})
    for _ in range(2):
        game.lead()
        game.press(1)
    game.lead()
    game.feed(Void)
    game.lead()
    game.press(2)
    game.lead()
    assert [laid.seat for laid in game.of(CardLaid)] == [1, 1, 2, 2, 2]


@pytest.mark.parametrize(("times", "taker"), [(1, [("owned_up", 2)]), (2, [])])
def test_a_slap_that_is_taken_back_late_leaves_the_others_time_but_only_once(times, taker):
    game = two_cards()
    game.hold(1)
    for after_us in (3500 * MS, 1500 * MS)[:times]:
        game.press(3, after_us)
        game.press(3, SECOND)
    game.press(2, 1500 * MS)
    game.wait(1600 * MS)
    assert verdicts(game) == taker


def test_a_hold_counts_from_the_very_start_of_a_rest():
    game = Playing({1: "cow-1", 2: COWS})
    game.lead()
    game.hold(2, 10 * MS)
    assert isinstance(game.game.stage, Question)


@pytest.mark.parametrize("in_a_rest", [False, True])
def test_a_power_cut_in_a_question_voids_only_a_round_that_was_under_way(in_a_rest):
    game = two_cards()
    game.hold(1, 2600 * MS if in_a_rest else 400 * MS)
    game.feed(Pause)
    assert game.game.mid_round != in_a_rest  # and so the table voids it
    if not in_a_rest:
        game.feed(Void)
    assert game.game.counts == ({1: 11, 2: 11, 3: 14} if in_a_rest else {1: 12, 2: 12, 3: 12})


@pytest.mark.parametrize(("is_answered", "ending"), [(False, Voided), (True, Verdict)])
def test_a_turn_is_void_if_the_centre_may_have_been_hit_unseen(is_answered, ending):
    game = two_cards()
    game.feed(Doubt, 100 * MS, button=Button.CENTRE)
    game.press(CENTRE if is_answered else 3, 100 * MS)
    game.wait(REST)
    assert isinstance(game.last, ending) and game.replayed() == game.events


# The table answers


@pytest.mark.parametrize("has_laid", [False, True])
@pytest.mark.parametrize("players", [2, 3])
def test_a_robots_wrong_call_is_the_tables_to_answer(players, has_laid):
    game = Playing(dict.fromkeys(range(1, players + 1), COWS), bots=[2])
    game.lead()
    game.feed(Miscall, said=("cat",))
    game.lay(has_laid)
    game.hold(1)
    game.press(1, SECOND)  # nobody is asked
    game.wait(2 * SECOND)
    assert verdicts(game) == [("wrong_call", 2)] and game.of(Settled)[0].judge == "table"


def test_a_slap_at_a_robots_wrong_call_can_be_put_right_by_a_hold():
    game = Playing({1: COWS, 2: COWS}, bots=[2])
    game.lead()
    game.feed(Miscall, said=("cat",))
    game.press(1)
    game.hold(1, SECOND)
    game.wait(REST)
    assert verdicts(game) == [("false_slap", 1), ("wrong_call", 2)]


def test_somebody_alone_with_robots_that_were_right_is_told_so_and_is_not_asked():
    game = two_cards(bots=[2, 3])
    game.hold(1)
    game.press(1, SECOND)
    game.wait(3400 * MS)
    assert (verdicts(game), game.of(Settled)[0].judge, game.game.stops_left(1)) == ([], "table", 1)


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("opinion", ["wrong", "suspect", "unsure", "right"])
def test_a_challenged_call_is_wrong_if_the_table_so_much_as_suspects_it(opinion, is_late):
    game = two_cards(ears="on")
    game.down(1, 400 * MS)
    game.feed(Heard, 2 * SECOND if is_late else 0, turn=1, opinion=opinion)
    game.wait(7 * SECOND)
    assert verdicts(game) == ([("wrong_call", 2)] if opinion in ("wrong", "suspect") else [])


def test_whom_the_ears_accuse_in_a_challenge_can_deny_it_twice_at_no_cost_to_the_challenger():
    game = denied_three_times("on", "suspect", challenger=1)
    game.wait(5 * SECOND)
    assert [each.pays for each in game.of(Settled)] == [None, None, 2] and game.game.stops_left(1) == 2


def test_the_challengers_own_call_is_not_held_against_them():
    game = two_cards(ears="on")
    game.feed(Heard, turn=1, opinion="suspect")
    game.hold(2)
    assert isinstance(game.game.stage, Question)


def test_the_four_seconds_begin_when_the_last_turns_have_been_played_back():
    game = two_cards(ears="on")
    game.hold(1)
    question = game.game.stage
    assert question.replay == (REST, REST + 1050 * MS)
    assert question.ends_at == question.since + 1050 * MS + 4 * SECOND


def test_there_is_no_replay_of_what_came_before_the_table_listened():
    game = two_cards()
    game.feed(Listening, 400 * MS, ears="on")
    game.hold(1, 0)
    assert game.game.stage.replay is None


def test_a_turn_that_went_on_is_not_judged_since_its_call_may_have_come_before_the_stop():
    game = two_cards(ears="strict")
    stop_for_nothing(game, 1)
    game.wait(SECOND)  # for the replay
    game.lay(2)
    assert [turn.turn for turn in game.game.turns_to_hear] == [3]


@pytest.mark.parametrize("opinion", ["wrong", "suspect", "unsure"])
@pytest.mark.parametrize("ears", ["on", "strict"])
def test_only_strict_ears_stop_a_round_and_only_when_they_are_sure(ears, opinion):
    game = two_cards(ears=ears)
    game.feed(Heard, 300 * MS, turn=1, opinion=opinion)
    stops = (ears, opinion) == ("strict", "wrong")
    assert game.of(Challenged) == ([Challenged(game.us, None, 2, "wrong_call", ("cow",))] if stops else [])
    game.press(3, SECOND)  # only the caller can take it back
    game.wait(5 * SECOND)
    assert verdicts(game) == [("wrong_call", 2) if stops else ("too_slow", 3)]


def test_what_strict_ears_heard_can_be_taken_back_twice_in_a_game():
    game = denied_three_times("strict", "wrong")
    assert [each.pays for each in game.of(Settled)] == [None, None, 2] and game.game.stops_left(2) == 2


def test_strict_ears_let_a_race_be_run_first_and_then_overturn_it():
    game = Playing({1: COWS, 2: "tarantula +"})
    game.feed(Listening, ears="strict")
    game.lead()
    game.lay()
    game.feed(Heard, 300 * MS, turn=1, opinion="wrong")
    game.press(2, 10 * MS)
    game.press(1, 10 * MS)
    assert isinstance(game.game.stage, Answer)
    game.wait(7 * SECOND)
    assert verdicts(game) == [("slowest", 1), ("wrong_call", 2)]


def test_a_last_card_that_was_heard_wrong_does_not_win():
    game = Playing({1: COWS, 2: "cat-0"})
    game.feed(Listening, ears="strict")
    game.lead()
    game.lay()
    game.feed(Heard, 300 * MS, turn=1, opinion="wrong")
    game.wait(7 * SECOND)
    game.press(CENTRE, PAUSE)
    assert verdicts(game) == [("wrong_call", 2)] and not game.of(Win)
