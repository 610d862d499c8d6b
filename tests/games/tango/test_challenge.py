"""Every way that a challenge can end, with two to five players."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_table.games.inputs import MS, SECOND, Heard, Listening, Pause, Seating, Void
from pi_table.games.protocol import RuleError, Win
from pi_table.games.tango.cards import ANIMALS
from pi_table.games.tango.challenge import Challenge
from pi_table.games.tango.events import Challenged, RaceRun, Settled, Verdict, Voided
from pi_table.games.tango.lines import Miscall
from pi_table.games.tango.robot import BY_STRENGTH
from tests.driver import CENTRE
from tests.games.tango.playing import Playing

ANY_NUMBER = pytest.mark.parametrize("players", [2, 3, 4, 5])
WITH_VOTERS = pytest.mark.parametrize("players", [3, 4, 5])


class Challenging(Playing):
    def hold(self, seat, after_us=400 * MS, for_us=1100 * MS):
        self.press(seat, after_us, for_us)

    def hear(self, opinion, turn=1):
        self.feed(Heard, 250 * MS, turn=turn, opinion=opinion)

    def until(self, stage=None):
        while isinstance(self.game.phase, Challenge) and self.game.phase.stage != stage:
            self.feed(after_us=self.game.deadline + 1 - self.us)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def ending(self):
        self.until()
        (settled,) = self.of(Settled)
        return settled.outcome, settled.judge, settled.pays

    @property
    def verdict(self):
        return self.game.verdict and (self.game.verdict.reason, *self.game.verdict.takers)


class Round(Challenging):
    """Seat 1 leads a cow, and seat 2, who owes "moo", lays a cat."""

    def __init__(self, players, stacks=(), ears="off", **options):
        others = dict.fromkeys(range(3, players + 1), "goat-0 +")
        super().__init__({1: "cow-1 +", 2: "cat-1 +", **others, **dict(stacks)}, challenges=True, **options)
        self.others = list(others)
        self.feed(Listening, ears=ears)
        self.lead()
        if options.get("controls") == "steps":
            self.press(2)
        self.lay()


@ANY_NUMBER
def test_a_hold_names_the_last_turn_and_what_was_owed_and_blames_nobody(players):
    game = Round(players)
    game.hold(1)
    assert game.last == Challenged(game.us - 100 * MS, by=1, seat=2, fault="wrong_call", owed=("cow",))
    assert game.verdict is None


@ANY_NUMBER
@pytest.mark.parametrize("opinion", ["right", "wrong", "unsure"])
def test_owning_up_comes_before_all_else(players, opinion):
    game = Round(players)
    game.hear(opinion)
    game.hold(1)
    game.hold(2)
    assert (game.ending, game.verdict) == (("owned_up", "player", 2), ("owned_up", 2))


@ANY_NUMBER
@pytest.mark.parametrize(
    ("opinion", "outcome", "verdict"),
    [("wrong", "wrong_call", ("wrong_call", 2)), ("right", "failed", ("false_slap", 1))],
)
def test_the_table_settles_it_when_it_is_sure_five_seconds_after_the_slap(players, opinion, outcome, verdict):
    game = Round(players)
    game.hear(opinion)
    slapped_at = game.us + 400 * MS
    game.hold(1)
    assert (game.ending, game.verdict) == ((outcome, "table", verdict[1]), verdict)
    assert game.last.us - slapped_at == 5 * SECOND


@WITH_VOTERS
@pytest.mark.parametrize(("for_us", "outcome", "pays"), [(1100 * MS, "wrong_call", 2), (50 * MS, "failed", 1)])
def test_else_the_others_vote_and_a_majority_ends_it_at_once(players, for_us, outcome, pays):
    game = Round(players)
    game.hold(1)
    game.until("voting")
    for seat in game.others[: len(game.others) // 2 + 1]:
        assert not game.of(Settled)
        game.press(seat, for_us=for_us)
    assert not game.game.mid_round and game.ending == (outcome, "vote", pays)


@WITH_VOTERS
def test_the_two_who_are_involved_have_no_vote(players):
    game = Round(players)
    game.hold(1)
    game.until("voting")
    game.hold(1)
    game.press(2)
    assert game.ending == ("undecided", None, None)


@WITH_VOTERS
def test_the_accused_can_still_own_up_during_the_vote(players):
    game = Round(players)
    game.hold(1)
    game.until("voting")
    game.hold(2)
    assert game.ending == ("owned_up", "player", 2)


def test_those_who_vote_decide_and_nobody_votes_twice():
    game = Round(5)
    game.hold(1)
    game.until("voting")
    game.hold(3)
    game.press(3)
    game.press(3)
    assert game.ending == ("wrong_call", "vote", 2) and game.of(Settled)[0].votes == {3: True}


@ANY_NUMBER
def test_with_no_vote_or_a_tied_one_the_round_is_void(players):
    game = Round(players)
    game.hold(1)
    game.until("voting")
    if players > 3:
        game.hold(3)
        game.press(4)
    assert game.ending == ("undecided", None, None)
    assert game.last == Voided(game.last.us, dict.fromkeys(range(1, players + 1), 4))


@ANY_NUMBER
def test_a_slap_that_no_hold_follows_is_a_false_slap(players):
    game = Round(players)
    game.press(1)
    assert game.verdict is None
    game.until()
    assert game.verdict == ("false_slap", 1) and not game.of(Challenged)


@ANY_NUMBER
def test_a_slap_can_be_made_a_challenge_afterwards(players):
    game = Round(players)
    game.press(1)
    game.hold(1, after_us=3 * SECOND)
    assert game.last.seat == 2


def test_a_slap_with_nothing_to_challenge_is_false_at_once():
    game = Playing({1: "cow-1 +", 2: "+"}, challenges=True)
    game.lead()
    game.press(2)
    assert (game.last.reason, game.last.takers) == ("false_slap", (2,))


def test_a_tap_turns_to_the_turn_before_then_to_the_one_under_way_then_to_laying_out_of_turn():
    game = Round(5)
    game.lay()
    game.hold(1)
    for _ in range(9):
        game.press(1, after_us=SECOND)
    calls = [(3, "wrong_call"), (2, "wrong_call"), (4, "wrong_call")]
    charges = [*calls, *((seat, "out_of_turn") for seat in (2, 3, 4, 5)), calls[0]]
    assert [(each.seat, each.fault) for each in game.of(Challenged)] == charges


def test_a_turn_before_the_last_two_cannot_be_challenged():
    game = Round(5)
    game.hear("wrong")
    game.lay(2)
    game.hold(1)
    assert 2 not in [charge.seat for charge in game.game.phase.charges if charge.fault == "wrong_call"]


def test_the_turn_that_the_table_heard_wrong_is_named_first():
    game = Round(4)
    game.hear("wrong")
    game.lay()
    game.hold(1)
    assert game.ending == ("wrong_call", "table", 2)


@pytest.mark.parametrize(("after_us", "named"), [(300 * MS, 2), (1300 * MS, 3)])
def test_after_a_turn_that_was_heard_right_a_late_objection_is_to_the_call_under_way(after_us, named):
    game = Round(3)
    game.hear("right")
    game.hold(1, after_us)
    assert game.last.seat == named


@WITH_VOTERS
def test_laying_out_of_turn_is_for_people_to_settle_whatever_was_heard(players):
    game = Round(players)
    game.hear("right")
    game.hold(1)
    while (game.last.seat, game.last.fault) != (3, "out_of_turn"):
        game.press(1, after_us=SECOND)
    game.until("voting")
    for seat in game.game.phase.voters[:2]:
        game.hold(seat)
    assert (game.ending, game.verdict) == (("out_of_turn", "vote", 3), ("out_of_turn", 3))


def test_two_who_object_together_are_not_taken_to_own_up():
    game = Round(4)
    game.down(1, 400 * MS)
    game.down(4, 300 * MS)
    game.feed(after_us=2 * SECOND)
    assert (game.last.by, game.verdict) == (1, None)


@pytest.mark.parametrize(("for_us", "verdict"), [(2 * SECOND, None), (3 * SECOND, ("owned_up", 2))])
def test_an_accused_who_was_objecting_too_owns_up_only_by_holding_on(for_us, verdict):
    game = Round(4)
    game.down(1, 400 * MS)
    game.hold(2, after_us=300 * MS, for_us=for_us)
    assert game.verdict == verdict


def test_a_tap_that_was_on_its_way_when_the_table_stopped_the_round_is_no_appeal():
    game = Round(3, ears="strict")
    game.hear("wrong")
    game.press(2, after_us=100 * MS, for_us=50 * MS)
    assert game.game.phase.stage == "owning_up"


def test_a_long_hold_begun_a_second_after_the_stop_owns_up():
    game = Round(4)
    game.press(1)
    game.hold(4, after_us=SECOND, for_us=5 * SECOND)
    assert game.verdict == ("owned_up", 4)


@pytest.mark.parametrize("first_holds", [False, True])
def test_somebody_who_joins_in_late_backs_the_challenge_and_does_not_own_up(first_holds):
    game = Round(4)
    game.down(1, 400 * MS) if first_holds else game.press(1)
    game.hold(4, after_us=900 * MS, for_us=2 * SECOND)
    assert (game.last.by, game.last.seat, game.verdict) == (1, 2, None)


def test_the_caller_can_own_up_as_soon_as_the_round_is_stopped():
    game = Round(4)
    game.press(1)
    game.hold(2, after_us=SECOND)
    assert game.verdict == ("owned_up", 2)


@pytest.mark.parametrize(("seat", "for_us", "verdict"), [(1, 3100, ("owned_up", 1)), (4, 2900, None), (1, 2900, None)])
def test_whoever_is_not_named_owns_up_only_by_a_long_new_hold(seat, for_us, verdict):
    game = Round(4)
    game.hold(1)
    game.hold(seat, after_us=SECOND, for_us=for_us * MS)
    assert game.verdict == verdict and len(game.of(Challenged)) == 1


def test_a_voter_who_comes_early_votes():
    game = Round(3)
    game.hold(1)
    game.hold(3, after_us=5600 * MS, for_us=5 * SECOND)
    assert game.ending == ("wrong_call", "vote", 2)


def test_a_slap_at_the_tarantula_as_strict_ears_stop_the_round_is_no_confession():
    game = Round(3, {2: "tarantula +"}, "strict")
    game.hear("wrong")
    game.hold(2, after_us=150 * MS)
    assert game.game.phase.stage == "owning_up"


def test_under_steps_a_hold_outlasts_another_players_slap():
    game = Round(3, controls="steps")
    game.down(3, 400 * MS)
    game.press(1, after_us=500 * MS)
    game.feed(after_us=600 * MS)
    assert game.last.by == 3


def test_who_may_object_follows_a_change_of_players():
    game = Round(2)
    game.feed(after_us=2001 * MS)
    game.feed(Seating, seat=1, robot=True)
    game.hold(2)
    assert not game.game.mid_round
    game.feed(Seating, seat=1, robot=False)
    game.hold(1)
    assert game.last.by == 1


@pytest.mark.parametrize(("for_us", "ending"), [(100 * MS, RaceRun), (3 * SECOND, RaceRun), (9 * SECOND, Challenged)])
def test_with_the_printed_deck_hands_left_down_in_a_race_own_up_to_nothing(for_us, ending):
    game = Round(3, printed=True)
    game.down(2, 400 * MS)
    game.press(1, after_us=50 * MS, for_us=for_us)
    game.up(2)
    game.feed(after_us=max(0, 9 * SECOND - for_us))
    assert [type(event) for event in game.events] == [ending]


def test_a_hold_under_way_when_the_time_runs_out_is_waited_for():
    game = Round(2)
    game.hear("right")
    game.hold(1)
    game.hold(2, after_us=3800 * MS)
    assert game.verdict == ("owned_up", 2)


def test_a_bystander_who_leans_on_a_button_changes_nothing_that_is_settled():
    game = Round(4)
    game.hold(1)
    game.hold(2)
    game.hold(3, after_us=2 * SECOND, for_us=1200 * MS)
    assert (game.verdict, game.game.mid_round) == (("owned_up", 2), False)


def test_there_is_time_to_object_to_a_verdict():
    game = Round(3)
    game.feed(after_us=2001 * MS)
    assert game.verdict == ("too_slow", 3)
    game.press(CENTRE, after_us=1500 * MS)
    game.down(3, 1200 * MS)
    game.press(CENTRE, after_us=600 * MS)
    game.up(3, 500 * MS)
    game.hold(2)
    assert game.verdict == ("owned_up", 2)


def test_a_verdict_stands_if_the_challenge_after_it_is_undecided():
    game = Round(2)
    game.feed(after_us=2001 * MS)
    game.hold(1)
    assert (game.ending, game.verdict) == (("undecided", None, None), ("too_slow", 1))


@ANY_NUMBER
def test_a_last_card_can_be_challenged_before_the_win(players):
    game = Round(players, {2: "cat-1"})
    game.hear("wrong")
    game.press(CENTRE, after_us=1600 * MS)
    game.hold(1, after_us=SECOND)
    assert game.ending == ("wrong_call", "table", 2)
    game.press(CENTRE, after_us=3 * SECOND)
    assert not game.of(Win) and game.game.mid_round


def test_a_last_card_that_was_right_still_wins_after_a_challenge():
    game = Round(2, {2: "cat-1"})
    game.hear("right")
    game.hold(1)
    game.until()
    game.press(CENTRE, after_us=3 * SECOND)
    assert game.last.seats == (2,)


def test_whoever_laid_the_last_card_can_own_up_unasked():
    game = Round(2, {2: "cat-1"})
    game.hold(2, after_us=SECOND)
    assert game.verdict == ("owned_up", 2)


def test_under_steps_the_next_player_can_challenge_and_a_tap_is_still_a_side():
    game = Round(3, controls="steps")
    game.hold(3, after_us=1900 * MS)
    assert (game.last.by, game.last.seat) == (3, 2)
    tapping = Round(3, controls="steps")
    tapping.press(3, for_us=200 * MS)
    tapping.lay()
    assert tapping.last.seat == 3 and not tapping.of(Verdict)


def test_under_steps_a_tap_that_lingers_buys_no_time():
    game = Round(3, controls="steps")
    game.down(3, 1900 * MS)
    game.press(CENTRE, after_us=500 * MS)
    assert game.verdict == ("too_slow", 3)


@ANY_NUMBER
@pytest.mark.parametrize(("ears", "opinion"), [("on", "wrong"), ("strict", "unsure"), ("strict", "right")])
def test_only_strict_ears_stop_a_round_and_only_when_they_are_sure(players, ears, opinion):
    game = Round(players, ears=ears)
    game.hear(opinion)
    assert not isinstance(game.game.phase, Challenge)


@ANY_NUMBER
def test_strict_ears_stop_the_round_and_the_caller_pays(players):
    game = Round(players, ears="strict")
    game.hear("wrong")
    assert (game.last.by, game.last.seat) == (None, 2)
    assert game.ending == ("wrong_call", "table", 2)


@ANY_NUMBER
@pytest.mark.parametrize(
    ("for_us", "ending"),
    [(1100 * MS, ("wrong_call", "vote", 2)), (50 * MS, ("failed", "vote", None)), (None, ("undecided", None, None))],
)
def test_an_appeal_goes_to_a_vote_and_nobody_pays_for_the_tables_mistake(players, for_us, ending):
    game = Round(players, ears="strict")
    game.hear("wrong")
    game.press(2, after_us=SECOND)
    for seat in [1, *game.others][: (players + 1) // 2] if for_us else ():
        game.press(seat, for_us=for_us)
    assert game.ending == ending and isinstance(game.last, Verdict if ending[2] else Voided)


def test_the_replay_is_that_turn_and_the_challenge_waits_for_it():
    game = Round(2, ears="on")
    game.hold(1)
    challenge = game.game.phase
    assert challenge.replay == (1500 * MS, 2150 * MS)
    assert challenge.stage_ends_at - challenge.stage_since == 6650 * MS


def test_there_is_no_replay_of_what_came_before_the_table_listened():
    game = Round(2)
    game.feed(Listening, 100 * MS, ears="on")
    game.hold(1)
    assert game.game.phase.replay is None and game.game.turns_to_hear == []


@pytest.mark.parametrize(("said", "ending"), [(("dog",), ("wrong_call", "table", 2)), (None, ("failed", "table", 1))])
def test_a_robot_can_be_challenged_with_no_microphone(said, ending):
    game = Challenging({1: "cow-1 +", 2: "cat-1 +"}, challenges=True, bots=[2])
    game.lead()
    if said:
        game.feed(Miscall, said=said)
    game.lay()
    game.hold(1)
    assert game.ending == ending


def test_a_miscall_of_no_animal_is_refused():
    game = Playing({1: "cow-1 +", 2: "+"}, challenges=True, bots=[2])
    game.lead()
    with pytest.raises(RuleError, match="must list animals"):
        game.feed(Miscall, said=("duck",))


def test_easier_robots_call_wrongly_more_often_and_always_audibly():
    rng, turns_to_hear = Random(1), [(animal,) * times for animal in ANIMALS for times in range(3)] * 200
    wrong = Counter()
    for strength, robot in BY_STRENGTH.items():
        for owed in turns_to_hear:
            said = robot.miscall(owed, "cow", rng)
            assert said != owed
            wrong[strength] += said is not None
    assert [round(100 * count / len(turns_to_hear)) for count in wrong.values()] == pytest.approx([15, 5, 1.5], abs=1)


def test_under_the_old_rules_a_slap_is_false_at_once_and_a_hold_owns_up():
    game = Playing({1: "cow-1 +", 2: "cat-1 +"})
    game.lead()
    game.lay()
    game.press(1)
    game.own_up(2)
    assert [event.reason for event in game.events[2:]] == ["false_slap", "owned_up"]


@ANY_NUMBER
def test_with_the_printed_deck_a_hold_challenges_the_player_before_and_a_tap_another(players):
    game = Round(players, printed=True, ears="on")
    game.hold(2, for_us=2100 * MS)
    game.press(2, after_us=SECOND)
    assert [(each.seat, each.owed) for each in game.of(Challenged)] == [(1, None), (players, None)][: players - 1]
    assert game.game.phase.replay == (1500 * MS, 2550 * MS)
    game.hold(named := game.last.seat)
    assert game.ending == ("owned_up", "player", named) and not game.of(RaceRun)


@pytest.mark.parametrize(("for_us", "pays"), [(1100 * MS, 1), (50 * MS, 2), (None, None)])
def test_with_the_printed_deck_the_others_vote(for_us, pays):
    game = Round(3, printed=True)
    game.hold(2, for_us=2100 * MS)
    game.until("voting")
    if for_us:
        game.press(3, for_us=for_us)
    assert game.ending[2] == pays and bool(game.of(Voided)) == (pays is None)


@pytest.mark.parametrize(("slaps", "last"), [((1, 2), ()), ((1, 2, 3), (4, 5)), ((1, 2, 3, 4), (5,))])
def test_with_the_printed_deck_it_is_a_race_only_if_most_slapped(slaps, last):
    game = Round(5, printed=True)
    for seat in slaps:
        game.press(seat, after_us=100 * MS)
    game.feed(after_us=10 * SECOND)
    assert game.last.last == last


MOVES = st.lists(st.tuples(st.integers(0, 8), st.sampled_from([0, 100, 500, 1100, 3100])), max_size=60)


@settings(max_examples=150)
@given(st.integers(2, 5), st.booleans(), st.sampled_from(["centre", "steps"]), MOVES)
def test_whatever_is_pressed_a_challenge_ends_and_no_card_is_lost(players, printed, controls, moves):
    game, down = Round(players, {1: "cow-1 tarantula"}, "strict", printed=printed, controls=controls), set()
    for move, after_ms in moves:
        if move <= 5:
            (game.up if move in down else game.down)(move, after_ms * MS)
            down ^= {move}
        elif move == 6:
            game.press(CENTRE, after_ms * MS)
        elif move == 7:
            game.hear("wrong", getattr(game.game, "reveals", 1) - 1)
        elif after_ms == 0:
            game.feed(Void)
        elif not (printed or game.game.mid_round):
            game.feed(Pause)
            game.feed(Seating, seat=1, robot=after_ms < 1000)
    game.feed(after_us=30 * SECOND)
    assert not game.game.mid_round
    assert [event.us for event in game.events] == sorted(event.us for event in game.events)
    if not printed:
        on_the_table = 0 if game.game.verdict else len(game.game.pile)
        assert sum(game.game.counts.values()) + on_the_table == 4 * players - 2
