"""The rulings that the cases leave out."""

import pytest

from pi_table.games.inputs import MS, SECOND, Pause, Seating, Shown, Void
from pi_table.games.protocol import RuleError, Win
from pi_table.games.tango.events import CardLaid, Next, Voided
from pi_table.games.tango.lines import Miscall
from pi_table.table.record import RecordError, Replay
from tests.games.tango.playing import CENTRE, PAUSE, REST, Playing


def test_last_to_slap_takes_the_cards_and_the_verdict_has_the_times():
    table = Playing({1: "tarantula cat-0", 2: "dog-1"})
    table.lead()
    table.press(2, after_us=231_000)
    table.press(1, after_us=180)
    assert (table.last.takers, table.last.slaps_us, table.last.gap_us) == ((1,), {2: 231_000, 1: 231_180}, 180)


def test_a_slap_exactly_on_either_limit_is_fair():
    table = Playing({1: "tarantula +", 2: "+"})
    table.lead()
    table.press(1, after_us=100 * MS)
    table.press(2, after_us=1900 * MS)
    assert (table.last.reason, table.last.takers) == ("slowest", (2,))


def test_a_tie_is_with_the_last_slap_and_does_not_chain():
    table = Playing({1: "tarantula +", 2: "+", 3: "+"})
    table.lead()
    table.press(1, after_us=300 * MS)
    table.press(2, after_us=80)
    table.press(3, after_us=80)
    assert table.last.takers == (2, 3)


def test_a_taker_who_gets_no_card_is_listed_and_the_layer_comes_last():
    table = Playing({2: "tarantula +", 1: "+", 4: "+"})
    table.lead()
    table.feed(after_us=3 * SECOND)
    assert (table.last.takers, table.last.stacks) == ((4, 1, 2), {1: 3, 2: 3, 4: 4})


def test_several_takers_are_dealt_clockwise_though_a_dog_has_turned_the_game():
    table = Playing({1: "dog-0 +", 2: "tarantula +", 3: "cat-1 +"}, expert=["dog"])
    table.lead()
    table.lay(2)
    table.feed(after_us=3 * SECOND)
    assert table.last.takers == (3, 1, 2)
    assert [table.stack(seat).split()[-1] for seat in (3, 1, 2)] == ["dog-0", "cat-1", "tarantula"]


def test_each_round_starts_clockwise():
    table = Playing({1: "dog-0 cat-0 +", 2: "+", 3: "+"}, expert=["dog"])
    table.lead()
    table.press(1)
    table.lead()
    assert table.last.next == Next(seat=2, side=2, call=())


def test_the_expert_rules_combine():
    table = Playing(
        {1: "dog-2 parrot-0 +", 2: "donkey-1 +", 3: "parrot-double cow-double cat-0 +", 5: "cow-1 parrot-0 +"},
        expert=["donkey", "dog", "cow", "parrot"],
    )
    table.lead()
    table.lay(4)
    assert [event.next for event in table.events] == [
        Next(5, 5, ("dog", "dog")),
        Next(5, 4, ("cow",)),
        Next(3, 3, ("cow",)),
        Next(2, 1, ("cow", "cow")),
        Next(1, 1, ("donkey",)),
    ]


def test_a_record_full_of_double_parrots_does_not_fill_the_memory():
    table = Playing({1: "cat-2 " + "parrot-double " * 50, 2: "parrot-double " * 51}, expert=["parrot"])
    table.lead()
    table.lay(90)
    assert len(table.last.next.call) == 1024


def test_extra_time_is_for_turns_and_a_head_start_for_ranking_only():
    options = {"extra_ms": {"2": 5000}, "head_start_ms": {"2": 500}}
    late = Playing({1: "tarantula +", 2: "+"}, **options)
    late.lead()
    late.press(1)
    late.press(2, after_us=1601 * MS)
    early = Playing({1: "tarantula +", 2: "+"}, **options)
    early.lead()
    early.press(2, after_us=150 * MS)
    assert (late.last.reason, late.last.takers) == ("too_slow", (2,))
    assert isinstance(early.last, CardLaid)


def test_the_race_limit_starts_again_when_the_card_is_shown():
    table = Playing({1: "tarantula +", 2: "+"})
    table.lead()
    table.feed(Shown, 300 * MS, shown=1)
    table.feed(after_us=5 * SECOND)
    assert table.last.us == REST + 2300 * MS


def test_under_steps_the_card_stays_in_the_stack_after_a_wrong_count():
    table = Playing({1: "cat-0 +", 2: "dog-1 +"}, controls="steps")
    table.lead()
    table.lay()
    assert (table.last.reason, table.stack(2)) == ("wrong_place", "dog-1 goat-0 goat-0 goat-0 cat-0")


def test_owning_up_and_voiding_do_nothing_before_a_lead_or_after_a_void():
    table = Playing({1: "cat-1 +", 2: "+"})
    for _ in range(2):
        table.own_up(2)
        table.feed(Void)
        table.lead()
        table.feed(Void)
    assert [type(event) for event in table.events] == [CardLaid, Voided] * 2


def test_a_void_undoes_owning_up_and_returns_the_cards_in_order():
    table = Playing({1: "cat-1 cow-1 dog-0", 2: "goat-2 dog-2"})
    table.lead()
    table.lay(2)
    table.press(1)
    table.own_up(2)
    assert table.last.takers == (2,)
    table.feed(Void)
    assert (table.stack(1), table.stack(2), table.game.leader) == ("dog-0 cat-1 cow-1", "dog-2 goat-2", 1)


def test_a_release_with_no_press_and_two_presses_in_a_row_leave_nothing_held():
    table = Playing({1: "cat-1 +", 2: "+"})
    table.up(CENTRE, SECOND)
    assert table.events == []
    table.lead()
    table.press(1)
    table.down(2, PAUSE)
    table.down(2, 900 * MS)
    table.up(2, 900 * MS)
    table.feed(after_us=9 * SECOND)
    assert table.last.reason == "false_slap"


def test_a_pause_cancels_presses_under_way():
    table = Playing({1: "cat-1 +", 2: "+"})
    table.down(CENTRE)
    table.feed(Pause)
    table.up(CENTRE, 10)
    assert table.events == []


def test_nothing_happens_after_the_win():
    table = Playing({1: "cat-0", 2: "+"})
    table.lead()
    table.lead()
    table.own_up(1)
    table.feed(Void)
    table.lead()
    assert table.events[1:] == [Win(2 * REST, (1,))]


def test_a_newcomer_gets_an_average_stack_and_the_standing_holds():
    table = Playing({1: "cat-0 " * 30, 2: "dog-0 " * 60})
    table.feed(Seating, seat=4, robot=False)
    assert table.game.counts == {1: 20, 2: 40, 4: 30}


def test_a_newcomer_takes_nobodys_last_card_and_can_not_stop_a_win():
    table = Playing({1: "cat-0", 2: "dog-0 " * 8})
    table.feed(Seating, seat=3, robot=False)
    assert table.game.counts == {1: 1, 2: 5, 3: 3}
    table.lead()
    with pytest.raises(RuleError, match="seat 4 can't be dealt in"):
        table.feed(Seating, seat=4, robot=False)


def test_a_long_break_does_not_use_up_the_time_cap():
    table = Playing({1: "+ +", 2: "+ +"}, cap_ms=60_000)
    for _ in range(5):
        assert not table.game.calls_last_round
        table.lead()
        table.feed(Void)
        table.feed(after_us=300 * SECOND)
    assert table.game.calls_last_round


def test_a_handicap_waits_for_its_player_while_a_robot_has_the_seat():
    table = Playing({1: "+", 2: "+"}, head_start_ms={"2": 300})
    table.feed(Seating, seat=2, robot=True)
    assert table.game.options.head_start_ms == {}
    table.feed(Seating, seat=2, robot=False)
    assert table.game.options.head_start_ms == {2: 300}


def test_a_double_hit_and_an_empty_seats_button_leave_nothing_in_the_record():
    table = Playing({1: "+", 2: "+"})
    table.lead()
    table.press(CENTRE, 349 * MS)
    table.press(4, 0)
    table.press(CENTRE, 1 * MS)
    assert table.record.splitlines()[1:] == ['{"us": 3000000, "lead": 1}', '{"us": 3350000, "lay": 2}']


def test_a_miscall_of_no_animal_is_refused():
    table = Playing({1: "cow-1 +", 2: "+"}, bots=[2])
    table.lead()
    with pytest.raises(RuleError, match="must list animals"):
        table.feed(Miscall, said=("duck",))


@pytest.mark.parametrize("printed", [False, True])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"lead": 1', "there can't be a `lead` at this point"),
        ('"missed": [2]', "there can't be a `missed`"),
        ('"resume": true', "there can't be a `resume`"),
        ('"settle": "owned_up", "pays": 2', "there can't be a `settle`"),
        ('"stop": 4', "seat 4 is not in the game"),
        ('"challenge": 6', "Expected `int` <= 5"),
        ('"crowns": [4]', "`crowns` must list"),
        ('"button": "centre", "down": true', "a record of this format holds no presses"),
    ],
)
def test_a_fact_that_can_not_happen_is_refused_with_its_line(line, message, printed):
    table = Playing({1: "+", 2: "+"}, printed)
    table.lead()
    with pytest.raises(RecordError, match=f"line 3: {message}"):
        list(Replay([*table.record.splitlines(), f'{{"us": {table.us}, {line}}}']).events())
