"""The standings, a restart, and the awards."""

import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_table.app import config
from pi_table.games.inputs import SEATS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import CardLaid
from pi_table.games.tango.phases import Turn
from pi_table.table.scoring.awards import honours
from pi_table.table.scoring.scores import Scores
from tests import tour
from tests.driver import CENTRE, Driver

BOXES = config.load(None).boxes
AWARDS = [f"{game}.{award.name}" for game, box in BOXES.items() for award in box.awards]


@pytest.fixture
def played(table):
    """One short game between seats 1 and 2 and a robot, with its winner on the display."""
    table.start(bots=(4,), rules=["length"])
    tour.play_out(table, Random(1))
    table.wait(4 * SECOND)
    table.save()
    return table


def standings(table):
    table.hold(CENTRE)
    table.choose("row.tonight")
    table.wait(SECOND)
    assert "Wins tonight" in table.words
    said = table.said
    table.press(CENTRE)
    return said


def test_the_standings_can_be_called_up_from_the_lobby_a_game_and_after_a_restart(played):
    leader = f"In the lead tonight: {played.words.split()[0]}"
    played.press(5)
    assert played.screen == "join" and leader in standings(played)
    assert leader in standings(Driver(played.folder))
    played.start(seats=())
    played.press(1)
    assert leader in standings(played) and played.screen == "play"


@pytest.mark.parametrize(("answer", "wins"), [("row.same_evening", 1), ("row.new_evening", 0)])
def test_after_a_restart_the_table_asks_once_whether_it_is_the_same_evening(played, answer, wins):
    again = Driver(played.folder)
    again.press(1, 2, CENTRE)
    again.choose(answer)
    again.choose("row.back")
    again.press(CENTRE)
    again.save()
    scores = Driver(played.folder).table.evening.scores
    assert (again.screen, sum(scores.wins.values()), bool(scores.deeds)) == ("games", wins, bool(wins))


def test_giving_up_a_game_that_was_cut_short_keeps_the_standings(played):
    played.press(CENTRE, 1)
    tour.lay_until(played, Turn)
    played.save()
    again = Driver(played.folder)
    assert again.table.evening.scores.deeds == played.table.evening.scores.deeds
    again.choose("row.new_game")
    assert again.table.evening.scores.wins == played.table.evening.scores.wins != {}


def test_laying_cards_does_not_write_the_scores_again_and_again(tmp_path):
    stored = []
    table = Driver(tmp_path, toml="[tango]\ndeck = { cat-0 = 40 }", subscribers=[stored.append])
    table.start()
    table.press(*[CENTRE] * 10)
    assert sum(isinstance(effect, Scores) for effect in stored) == 1
    assert table.table.evening.scores.deeds[1]["tango.cards"] == 5


def test_the_evening_ends_with_an_award_for_each_person_and_then_the_champion(played):
    champion, bests = played.words.split()[0], played.table.evening.scores.bests
    laid = [event.seat for event in played.events if isinstance(event, CardLaid)]
    assert played.table.evening.scores.deeds[2]["tango.cards"] == laid.count(2)
    assert played.table.evening.scores.leaders == played.last(Win).seats
    played.hold(CENTRE)
    played.choose("row.tonight")
    played.press(1)
    played.choose("row.really_end")
    said = []
    while played.screen == "awards":
        played.wait(2 * SECOND)
        said.append(played.said)
        played.press(CENTRE)
    assert [line.split("!")[0] for line in said[:-1]] == ["An award for Orange", "An award for Blue"]
    assert f"champion is: {champion}" in said[-1]
    played.save()
    scores = Driver(played.folder).table.evening.scores
    assert (played.screen, scores.players, scores.bests) == ("attract", (), bests)


deeds = st.dictionaries(st.sampled_from([*AWARDS, *(f"robot.{key}" for key in AWARDS)]), st.integers(1, 4), max_size=5)


@given(st.dictionaries(st.sampled_from(SEATS), deeds, min_size=1))
def test_everybody_gets_an_award_and_each_is_true(by_seat):
    given = honours(Scores(deeds={seat: {"person": 1, **done} for seat, done in by_seat.items()}), BOXES)
    assert [honour.who for honour in given] == sorted(by_seat)
    for honour in given:
        if honour.award is None:
            assert not set(by_seat[honour.who]) & set(AWARDS)
            continue
        key = f"{honour.game}.{honour.award.name}"
        values = [done[each] for done in by_seat.values() for each in (key, f"robot.{key}") if each in done]
        best = min(values) if honour.award.lower_is_better else max(values)
        assert honour.value == by_seat[honour.who][key]
        assert honour.is_best == (honour.value == best and values.count(best) == 1)


def test_the_sample_with_deeds_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/scores-1-with-deeds.json", tmp_path / "scores.json")
    scores = Driver(tmp_path).table.evening.scores
    given = [(honour.who, honour.award.name, honour.value, honour.is_best) for honour in honours(scores, BOXES)]
    assert (given, scores.robots) == ([(1, "fastest_slap", 312_000, True), (2, "cards", 14, True)], {4})
