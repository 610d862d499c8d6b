"""How long a rest lasts, the last round, and the tarantula that settles a tie."""

import pytest

from pi_table.games.inputs import MS, SECOND, Button, Crowning, Doubt, Void
from pi_table.games.protocol import RuleError, Win
from pi_table.games.tango.events import CardLaid, Decided, Verdict, Voided
from pi_table.games.tango.lines import Decide
from pi_table.games.tango.phases import Decider
from tests.driver import CENTRE
from tests.games.tango.playing import PAUSE, REST, Playing


def test_the_next_round_can_begin_within_two_seconds_of_a_verdict():
    table = Playing({1: "+", 2: "+"})
    table.lead()
    table.press(1)
    table.press(CENTRE, PAUSE - MS)
    assert isinstance(table.last, Verdict)
    table.press(CENTRE, MS)
    assert isinstance(table.last, CardLaid)


@pytest.mark.parametrize("last", ["cat-0", "tarantula"])
def test_only_a_last_card_waits_longer(last):
    table = Playing({1: last, 2: "+"})
    table.lead()
    if last == "tarantula":
        table.press(1)
        table.press(2)
    table.press(CENTRE, REST - MS)
    assert not table.game.winners
    table.press(CENTRE, MS)
    assert table.game.winners == (1,)


def in_overtime(**options):
    """Seat 2 has taken a card of seat 1's, and leads the last round."""
    table = Playing({1: "+ +", 2: "+ +", 3: "+ +"}, cap_ms=2000, **options)
    table.lead()
    table.wait(3 * SECOND)
    assert table.game.calls_last_round and table.game.counts == {1: 5, 2: 7, 3: 6}
    return table


def test_when_the_time_is_up_one_more_round_is_played_and_the_fewest_cards_win():
    table = in_overtime()
    table.lead()
    table.wait(3 * SECOND)
    assert (table.game.ending, table.game.calls_last_round) == ("time_cap", False)
    table.lead()
    assert table.last == Win(table.us, (1,)) and table.replayed() == table.events


def test_a_last_round_that_is_void_is_played_again():
    table = in_overtime()
    table.lead()
    table.feed(Void)
    assert table.game.calls_last_round and not table.game.ending


def test_a_record_from_before_there_was_a_last_round_ends_as_it_did():
    table = in_overtime()
    assert table.game.apply(Crowning(table.us, (1,))) == [Win(table.us, (1,))]
    with pytest.raises(RuleError, match="decide"):
        in_overtime().game.apply(Decide(table.us, (1, 3)))


def tied(**options):
    """Between seats 1 and 3, who wait for the tarantula."""
    table = in_overtime(**options)
    table.lead()
    table.lay()
    table.press(2)
    assert table.game.is_tied and table.game.ahead == (1, 3)
    table.lead()
    assert isinstance(table.game.phase, Decider)
    return table


@pytest.mark.parametrize(
    ("slaps_ms", "options", "winners"),
    [
        ({3: 300, 1: 301}, {}, (3,)),
        ({2: 200, 1: 300, 3: 400}, {}, (1,)),
        ({1: 300, 3: 400}, {"head_start_ms": {"3": 200}}, (3,)),
        ({3: 900}, {}, (3,)),
        ({1: -500, 3: 900}, {}, (3,)),
        ({1: 50}, {}, (3,)),
        ({1: 300, 3: 300}, {}, (1, 3)),
        ({}, {}, (1, 3)),
    ],
    ids=["first", "a bystander", "head start", "alone", "before it", "a guess", "dead heat", "nobody"],
)
def test_one_tarantula_settles_a_tie(slaps_ms, options, winners):
    table = tied(**options)
    revealed_at = table.game.phase.revealed_at
    for seat, ms in slaps_ms.items():
        table.press(seat, revealed_at + ms * MS - table.us)
    table.wait(9 * SECOND)
    table.lead()
    assert table.of(Decided)[0].seats == table.last.seats == winners and table.replayed() == table.events


@pytest.mark.parametrize("spoiler", [Void, Doubt])
def test_a_deciding_race_that_is_spoilt_is_run_again(spoiler):
    table = tied()
    table.wait(table.game.phase.revealed_at + 200 * MS - table.us)
    table.feed(spoiler, **{"button": Button.SEAT1} if spoiler is Doubt else {})
    table.press(3, 100 * MS)
    table.press(1, 100 * MS)
    assert isinstance(table.last, Voided) and table.game.is_tied
    table.lead()
    assert isinstance(table.game.phase, Decider)


def test_with_the_printed_deck_the_last_round_is_called_and_the_table_then_asks_who_has_fewest():
    table = Playing({1: "", 2: ""}, printed=True, cap_ms=2000)
    for is_over in False, True:
        table.lead()
        table.press(1)
        table.press(2)
        assert (table.game.calls_last_round, table.game.asks_who_won) == (not is_over, is_over)
    table.press(2, REST)
    table.lead()
    assert table.game.winners == (2,)
