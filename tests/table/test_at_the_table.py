"""Hands that press twice, drum, or come late."""

import pytest

from pi_table import games
from pi_table.games.abilities import SeatsNewcomers
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import MS, SECOND, Shown
from pi_table.games.tango.events import Joined, Verdict
from pi_table.games.tango.phases import Race, Turn
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay
from tests import tour
from tests.driver import CENTRE, Driver
from tests.table.short_game import win


@pytest.mark.parametrize("presses", [2, 6])
def test_a_quick_run_of_presses_moves_on_one_screen(table, presses):
    table.press(1, 2)
    table.wait(SECOND)
    table.press(*[CENTRE] * presses, after_us=140 * MS)  # 210 ms apart
    assert table.screen == "games"
    table.press(CENTRE)
    assert table.screen == "rules"


@pytest.mark.parametrize("from_s", [0.5, 2.9, 5])
@pytest.mark.parametrize("gap_ms", [100, 700])
@pytest.mark.parametrize("seat", [1, 2])
def test_the_win_is_shown_while_anybody_drums(table, stacked_deck, seat, from_s, gap_ms):
    table.start()
    win(table, 1, 2)
    table.wait(int(from_s * SECOND))
    table.press(*[seat] * 30, after_us=gap_ms * MS)
    assert "Orange wins!" in table.words and "Wins tonight" not in table.words
    table.wait(3 * SECOND)
    assert (table.screen, table.table.people.humans) == ("over", {1, 2}) and "Wins tonight" in table.words


def test_drumming_takes_no_offer(table, stacked_deck):
    table.start()
    table.press(*[4] * 9, after_us=320 * MS)
    assert table.screen == "late"
    table.press(CENTRE)
    win(table, 1, 2)
    table.press(*[1] * 12, after_us=320 * MS)
    table.press(CENTRE, after_us=0)
    table.press(*[1] * 9, after_us=250 * MS)
    assert table.screen == "rung"


@pytest.mark.parametrize(("game", "rules"), [*((game, ()) for game in games.NAMES), ("tango", ("printed",))])
def test_a_slap_on_an_empty_seat_asks_and_a_second_deals_them_in(table, game, rules):
    table.start(game, rules=rules)
    if not isinstance(table.game, SeatsNewcomers):
        pytest.skip("it can't be joined under way")
    table.press(4)
    table.wait(SECOND)
    assert "Want to join, Yellow?" in table.words and "Slap for yes" in table.said and 4 in table.lamps
    table.press(1, 4)
    assert (table.screen, table.game.seats, table.table.people.humans) == ("play", (1, 2, 4), {1, 2, 4})
    assert list(Replay(read_lines(table.record())).events()) == table.events


def test_a_latecomer_waits_for_the_round_and_its_verdict(table):
    table.start()
    tour.lay_until(table, Turn)
    table.press(5)
    assert table.game.mid_round
    table.wait_until(lambda: not table.game.mid_round)
    table.wait(1400 * MS)
    assert "Too slow" in table.words
    table.press(5, after_us=SECOND)
    assert table.last(Joined).stacks[5] == 40


@pytest.mark.parametrize("answer", [(), (CENTRE,)])
def test_a_stray_hand_on_an_empty_seat_stops_the_game_once(table, answer):
    table.start()
    table.press(5, *answer, after_us=SECOND)
    table.wait(11 * SECOND)
    tour.lay_until(table, Turn)
    table.press(5)
    table.wait(5 * SECOND)
    table.press(5)
    assert (table.screen, table.game.seats) == ("play", (1, 2))
    table.press(5, after_us=30 * SECOND)
    assert table.screen == "late"


def test_nobody_is_asked_to_join_after_a_last_card(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { cow-1 = 6 }")
    table.start()
    table.press(*[CENTRE] * 5)
    table.press(5, CENTRE, after_us=tour.REST)
    assert table.screen == "over"


def test_nor_can_the_menu_deal_somebody_into_a_game_that_is_decided(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { cat-1 = 30 }")
    table.start(rules=["cap_minutes"] * 3)
    while not table.game.ending:
        table.press(CENTRE)
        tour.decline_help(table)
        table.wait(15 * SECOND)
    table.hold(CENTRE)
    table.choose("row.seats")
    assert [row.seat for row in table.table.screen.rows()] == [None, 1, 2]


def test_the_limit_beside_the_slaps_is_timed_as_they_are(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { tarantula = 10 }")
    table.start()
    table.deliver = lambda shown: None
    tour.lay_until(table, Race)
    revealed_at = table.table.screen.session.origin + table.game.phase.revealed_at
    table.post(Shown(revealed_at + 42 * MS, 1))
    table.waveforms({1: (2003 * MS, 2030 * MS)}, since=revealed_at)
    table.press(1, after_us=2 * SECOND)
    assert table.last(Verdict).takers == (2,)
    assert "More than 2042 ms" in table.words and "2003 ms" in table.words


def test_a_dilemma_shows_and_says_what_each_button_does_and_the_centre_picks(table):
    table.start("epleslang")
    while table.game.rules.ask.need is not Need.PICK_OR_LEAVE or table.game.animations:
        table.press(CENTRE, after_us=0)
        table.wait(9 * SECOND)
    assert table.said.endswith("Hit the centre to pick, or slap your button to run.")
    assert {"Run", "Pick"} <= set(table.words.split(" | "))
    table.press(CENTRE)
    assert table.recorded()[-2]["choice"] == "pick"
