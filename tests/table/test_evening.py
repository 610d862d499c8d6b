"""The standings, a restart, and the awards."""

import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pi_table.app import config
from pi_table.games.inputs import SEATS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import CardLaid
from pi_table.games.tango.phases import Turn
from pi_table.table.people.players import Player
from pi_table.table.scoring.awards import awards
from pi_table.table.scoring.scores import Part, Scores
from pi_table.views.lobby.standings import PODIUM_US
from tests import tour
from tests.driver import CENTRE, Driver

BOXES = config.load(None).boxes
AWARDS = [f"{game}.{award.name}" for game, box in BOXES.items() for award in box.awards]


@pytest.fixture
def played(table):
    """One short game between seats 1 and 2 and a robot, with its winner on the display."""
    table.start(bots=(4,), rules=["length"])
    tour.play_out(table, Random(1))
    table.wait(PODIUM_US)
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
    played.wait(SECOND)
    assert played.screen == "join" and leader in standings(played)
    assert "In the lead tonight: The fox" in standings(Driver(played.folder))  # who has no seat yet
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
    totals = Driver(played.folder).table.scoreboard.totals
    assert (again.screen, sum(totals.wins.values()), bool(totals.tonight)) == ("games", wins, bool(wins))


def test_giving_up_a_game_that_was_cut_short_keeps_the_standings(played):
    played.play()
    tour.lay_until(played, Turn)
    played.save()
    again = Driver(played.folder)
    assert again.table.scoreboard.totals == played.table.scoreboard.totals
    again.choose("row.new_game")
    assert again.wins == played.wins != {}


def test_laying_cards_does_not_write_the_scores_again_and_again(tmp_path):
    stored = []
    table = Driver(tmp_path, toml="[tango]\ndeck = { cat-0 = 40 }", subscribers=[stored.append])
    table.start()
    table.press(*[CENTRE] * 10)
    assert sum(isinstance(effect, Scores) for effect in stored) == 1
    assert table.table.dealer.tally.result(is_over=True).parts[0].counts == {"tango.cards": 5}


def test_the_evening_ends_with_an_award_for_each_person_and_then_the_champion(played):
    champion, bests = played.words.split()[0], played.table.scoreboard.totals.bests
    laid = [event.seat for event in played.events if isinstance(event, CardLaid)]
    totals, people = played.table.scoreboard.totals, played.table.people
    assert totals.tonight[people[2].who].counts["tango.cards"] == laid.count(2)
    assert totals.leaders == tuple(people[seat].who for seat in played.last(Win).seats)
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
    totals = Driver(played.folder).table.scoreboard.totals
    assert (played.screen, totals.tonight, totals.bests) == ("attract", {}, bests)


counts = st.dictionaries(st.sampled_from(AWARDS), st.integers(1, 4), max_size=5)


@given(st.dictionaries(st.sampled_from(SEATS), counts, min_size=1), counts)
def test_everybody_gets_an_award_and_each_is_true(by_seat, robots):
    tonight = {1000 + seat: Part(Player(1000 + seat, seat), counts=done) for seat, done in by_seat.items()}
    given = awards(tonight | {2000: Part(Player(2000, 1, robot=True), counts=robots)}, BOXES)
    assert [awarded.who for awarded in given] == sorted(tonight)
    for awarded in given:
        if awarded.award is None:
            assert not tonight[awarded.who].counts
            continue
        key = f"{awarded.game}.{awarded.award.name}"
        values = [done[key] for done in (*by_seat.values(), robots) if key in done]
        best = min(values) if awarded.award.lower_is_better else max(values)
        assert awarded.value == tonight[awarded.who].counts[key]
        assert awarded.is_best == (awarded.value == best and values.count(best) == 1)


def test_the_sample_with_deeds_opens_whole(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/scores-1-with-deeds.json", tmp_path / "scores.json")
    tonight = Driver(tmp_path).table.scoreboard.totals.tonight
    given = [
        (tonight[each.who].player.seat, each.award.name, each.value, each.is_best) for each in awards(tonight, BOXES)
    ]
    assert given == [(1, "fastest_slap", 312_000, True), (2, "cards", 14, True)]
    assert [part.player.seat for part in tonight.values() if part.player.robot] == [4]


def test_an_evening_that_never_ends_keeps_its_sums_and_stays_small(played, monkeypatch):
    monkeypatch.setattr("pi_table.table.scoring.scoreboard.MOST_RESULTS", 4)
    person, scoreboard = played.enrol("Åse", seat=1), played.table.scoreboard
    (result,), once = scoreboard.scores.tonight, played.wins
    for record in range(2, 21):
        scoreboard.post(replace(result, record=record))
    assert len(scoreboard.scores.tonight) <= 5
    assert played.wins == {who: 20 * wins for who, wins in once.items()}
    assert scoreboard.totals.careers[person].games == {"tango": 20}
