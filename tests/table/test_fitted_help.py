"""Help that follows a player's own pace."""

import json

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import FITTED, Pace
from pi_table.games.tango import fitting
from pi_table.games.tango.events import Helped, Verdict
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Turn
from pi_table.storage.files import read_lines
from pi_table.table.people.help import HelpGiven
from pi_table.table.record import Replay
from pi_table.table.requests import DeletePlayer, SeatPlayer, SetHelp
from pi_table.views.kit.scene import Picture
from tests import tour
from tests.driver import CENTRE, Driver
from tests.table.short_game import race

COWS = "[tango]\ndeck = { cow-1 = 100, cat-1 = 100 }"


def asking_for_help(table, *seats):
    table.press(1, 2, CENTRE)
    table.press(*[CENTRE] * (2 + (table.screen in ("who", "sameevening"))), 2)
    table.know_the_game()
    table.press(*seats, CENTRE, after_us=SECOND)
    return table


def play_a_round(table, turn_ms, turns=30):
    """Blue takes this long, and Orange a second. In the end Orange slaps for nothing."""
    table.press(CENTRE, after_us=tour.REST)
    table.press(*[CENTRE] * (not table.game.mid_round))
    for _ in range(turns):
        table.press(CENTRE, after_us=(turn_ms if table.game.phase.owed.seat == 2 else 1000) * MS - 70 * MS)
    table.press(*[CENTRE] * (table.game.phase.owed.seat == 1), 1)


def hearts(table):
    return sum(isinstance(shape, Picture) and shape.name == "heart" for shape in table.frame.scene.shapes)


def pace(turn_ms, slap_ms):
    return Pace([turn_ms] * 30, [slap_ms] * 10)


def test_one_slap_at_the_start_asks_for_it_and_everybody_sees_it(tmp_path):
    table = asking_for_help(Driver(tmp_path, toml=COWS), 2, 1, 1)
    assert (table.help_level(1), table.help_level(2), table.game.counts) == (0, FITTED, {1: 100, 2: 90})
    assert "+0.9 s −200 ms −10%" in table.words and hearts(table) == 1
    table.press(CENTRE)  # Blue leads
    assert (table.game.phase.limit_us, hearts(table)) == (2 * SECOND, 1)
    table.press(CENTRE)
    assert table.game.phase.limit_us == 2900 * MS and ("moo" in table.words or "meow" in table.words)


def test_without_help_the_rules_are_the_boxes(tmp_path):
    table = asking_for_help(Driver(tmp_path, toml=COWS))
    for _ in range(3):
        play_a_round(table, 1900, turns=6)
    assert table.game.options == Options(cap_ms=900_000) and not any(isinstance(e, Helped) for e in table.events)


def test_it_follows_their_pace_only_between_rounds_and_is_in_the_record(tmp_path):
    table, limits = asking_for_help(Driver(tmp_path, toml=COWS), 2), []
    table.on_frame = lambda table: isinstance(table.game.phase, Turn) and limits.append(table.game.options.extra_ms)
    play_a_round(table, 2500)
    assert {each[2] for each in limits} == {900}
    limits.clear()
    play_a_round(table, 2500, turns=2)
    assert {each[2] for each in limits} == {2800}
    assert [line["rules"]["extra_ms"] for line in table.recorded() if "helps" in line] == [900, 2800]
    assert list(Replay(read_lines(table.record())).events()) == table.events


def test_cards_never_change_unseen(tmp_path):
    table = asking_for_help(Driver(tmp_path, toml=COWS), 2)
    play_a_round(table, 1000)
    before = table.game.counts[2]
    table.press(CENTRE, after_us=tour.REST)
    assert not table.game.mid_round and table.game.counts[2] == round(before / 0.9)
    assert str(table.game.counts[2]) in table.words and table.said.startswith("Blue Your help has changed.")


def test_it_shrinks_as_a_named_player_improves_and_their_pace_goes_when_they_are_deleted(tmp_path):
    given = []
    for turn_ms in 2000, 1400, 1400, 1000:
        table = Driver(tmp_path, toml=COWS)
        if not given:
            mia = table.enrol("Mia")
            table.ask(SetHelp("tango", mia, FITTED))
        table.start(named=(2,))
        given.append((table.game.options.extra_ms.get(2), table.game.options.hint.get(2)))
        play_a_round(table, turn_ms, turns=80)
        table.hold(CENTRE, tour.REST)
        table.choose("row.quit")
        table.choose("row.really_quit")
        table.save()
    assert given == [(900, True), (1800, True), (700, None), (700, None)]
    table.ask(DeletePlayer(mia))
    table.save()
    assert json.loads((tmp_path / "help.json").read_text())["paces"] == {}


@pytest.mark.parametrize("level", [FITTED, 2])
def test_somebody_who_has_help_and_slaps_for_it_keeps_it(table, level):
    table.ask(SetHelp("tango", 2, level))
    assert asking_for_help(table, 2).help_level(2) == level


def test_a_pace_is_taken_up_and_added_to_when_its_player_is_named_in_mid_game(tmp_path):
    table = Driver(tmp_path, toml=COWS)
    mia = table.enrol("Mia")
    table.table.help.given = HelpGiven(paces={mia: {"tango": Pace([2400] * 9)}})
    table.start()
    play_a_round(table, 1500, turns=4)
    table.ask(SeatPlayer(2, mia))
    table.table.dealer.quit()
    assert table.table.help.given.paces[mia]["tango"].turns_ms == [2400] * 9 + [pytest.approx(1500, abs=50)] * 2


def test_after_a_power_cut_it_holds_until_more_is_measured(tmp_path):
    table = asking_for_help(Driver(tmp_path, toml=COWS), 2)
    play_a_round(table, 2500)
    play_a_round(table, 2500, turns=2)
    table.save()
    again = Driver(tmp_path)
    again.choose("row.resume")
    again.press(CENTRE, after_us=tour.REST)
    assert again.game.mid_round and again.game.options == table.game.options


def test_lost_races_bring_the_offer_but_not_close_ones(tmp_path):
    for slap_ms, is_offered in (650, True), (480, False):
        (tmp_path / str(slap_ms)).mkdir()
        table = Driver(tmp_path / str(slap_ms), toml="[tango]\ndeck = { tarantula = 20 }")
        table.start()
        for _ in range(3):
            race(table, s1=450, s2=slap_ms)
        assert table.last(Verdict).takers == (2,)
        table.press(CENTRE, after_us=tour.REST)
        assert (table.screen == "help") == is_offered


@pytest.mark.parametrize(
    ("paces", "helped", "handicap"),
    [
        ([(1550, 650), (1050, 450)], [1], (900, 200, 10, True)),
        ([(1550, 650), *[(1050, 450)] * 4], [1], (900, 200, 20, True)),
        ([(1050, 450), (1050, 450)], [1], (0, 0, 0, False)),
        ([(900, 350), (1550, 650)], [1], (0, 0, 0, False)),
        ([(1550, 650), (1350, 620)], [1, 2], (900, 30, 0, True)),
        ([(60_000, 2000), (1050, 450)], [1], (3000, 500, 10, True)),
    ],
    ids=["a child", "among five", "an adult", "the quickest", "all helped", "somebody who shams"],
)
def test_what_a_pace_is_given(paces, helped, handicap):
    by_seat = {seat: pace(*each) for seat, each in enumerate(paces, 1)}
    fitted = fitting.fitted(1, by_seat, Options(fitted=dict.fromkeys(helped, True)))
    assert tuple(fitted[key] for key in ("extra_ms", "head_start_ms", "fewer_percent", "hint")) == handicap
