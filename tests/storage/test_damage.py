"""A damaged file is kept and named, and what can be had again is."""

import json
import shutil
import threading
from random import Random

import pytest

from pi_table.app.saver import Recounter
from pi_table.games.inputs import MS
from pi_table.storage.recount import count_past
from pi_table.table.requests import DeletePlayer, EditPlayer
from tests import tour
from tests.cuts import contents, every_cut, laid_out
from tests.driver import CENTRE
from tests.storage.test_results import HOUR, small_table, win_at_tango

NAMES = "Åse {0}", 'Bjørn "B"'


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    """Two, with the fastest slap in the first and the closest race in the second."""
    table = small_table(tmp_path_factory.mktemp("evenings"))
    for name in NAMES:
        table.enrol(name)
    table.start(named=(1, 2))
    win_at_tango(table, 200 * MS, 9 * MS)
    table.press(1)
    table.wait(2_000_000)
    table.start("epleslang", seats=())
    tour.play_out(table, Random(1))
    table.wait(9 * HOUR)
    table.press(1)
    table.start(named=(1, 2))
    win_at_tango(table, 300 * MS, 2 * MS)
    table.save()
    return contents(table.folder), table.table.scoreboard.totals, table.table.people.roster


def damaged(evenings, folder, name, damage=lambda data: data[: len(data) // 2]):
    path = laid_out(evenings[0], folder) / name
    path.write_bytes(damage(path.read_bytes()))
    return small_table(folder)


def count_the_past(table):
    Recounter(table.table, table.store, table.inbox).present(None, None, True)
    for thread in threading.enumerate():
        if thread.name == "recount":
            thread.join()
    table.post()


def test_damaged_scores_are_counted_again_tonight_at_once_and_the_rest_meanwhile(evenings, tmp_path):
    table, totals = damaged(evenings, tmp_path / "table", "scores.json"), evenings[1]
    assert table.screen == "attract" and table.table.scoreboard.totals.tonight == totals.tonight
    assert table.table.scoreboard.totals.careers != totals.careers
    count_the_past(table)
    table.save()
    assert table.table.scoreboard.totals == small_table(table.folder).table.scoreboard.totals == totals
    assert {name for bests in totals.bests.values() for name in bests} >= {"fastest_slap", "closest_race"}


def test_the_recount_goes_on_wherever_the_power_is_cut(evenings, tmp_path):
    table = damaged(evenings, tmp_path / "table", "scores.json")
    with every_cut(table.folder) as states:
        table.save()
        count_the_past(table)
        table.save()
    for at, state in enumerate(states):
        count_the_past(again := small_table(laid_out(state, tmp_path / str(at))))
        assert again.table.scoreboard.totals == evenings[1]


def test_a_game_that_is_played_during_the_recount_sets_no_false_record(evenings, tmp_path):
    table = damaged(evenings, tmp_path / "table", "scores.json")
    board = table.table.scoreboard
    past = count_past(list(table.store.records(since=0).values())[:2], {}, board.boxes)
    table.start(named=(1, 2))
    table.post(past)
    win_at_tango(table, 250 * MS, 30 * MS)
    assert board.totals.bests == evenings[1].bests
    assert [career.games for career in board.totals.careers.values()] == [{"tango": 3, "epleslang": 1}] * 2


def test_of_damaged_players_the_whole_names_stay_and_the_others_keep_their_careers(evenings, tmp_path):
    table = damaged(evenings, tmp_path / "table", "players.json", lambda data: data[: data.index(b"Bj") + 2])
    table.save()
    again = small_table(table.folder)
    people = again.table.people.roster.people
    assert {who: person.name for who, person in people.items()} == dict(
        zip(evenings[2].people, (NAMES[0], "#1"), strict=True)
    )
    assert again.ask(EditPlayer(list(people)[1], NAMES[1], "fox")).refusal is None
    assert again.table.scoreboard.totals == evenings[1]


def test_with_both_damaged_the_careers_come_back_under_numbers(evenings, tmp_path):
    laid_out(evenings[0], tmp_path / "table")
    for name in "players", "scores", "guests":
        (tmp_path / f"table/{name}.json").write_bytes(bytes(99))
    count_the_past(table := small_table(tmp_path / "table"))
    assert [person.name for person in table.table.people.roster.people.values()] == ["#1", "#2"]
    assert table.table.scoreboard.totals.careers == evenings[1].careers


def test_a_name_from_before_a_rename_goes_with_its_player(table):
    person = table.enrol("Asmund")
    table.save()
    copy = shutil.copy(table.folder / "players.json", table.folder / "players.json.damaged-1")
    table.ask(EditPlayer(person, "Bo", "owl")), table.ask(DeletePlayer(person))
    table.save()
    assert "Asmund" not in copy.read_text()


@pytest.mark.parametrize("copy", ["players.json.damaged-1", "replaced-1/players.json"])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_deleted_name_is_in_no_file(table, copy, ascii_only):
    people = {"1001": "Åsmund", "1002": "Mia", "1003": "ÅSMUND"}
    text = json.dumps({who: {"name": name, "picture": "owl"} for who, name in people.items()}, ensure_ascii=ascii_only)
    (table.folder / copy).parent.mkdir(exist_ok=True)
    (table.folder / copy).write_text(f'{{"people": {text[:-25]}')
    person = table.enrol("Åsmund")
    table.start(named=(1,))
    table.press(CENTRE)
    table.save()
    table.wait(5_000_000)
    table.ask(DeletePlayer(person))
    table.save()
    everything = b"".join(filter(None, contents(table.folder).values())).lower()
    assert b"smun" not in everything and b'"mia"' in everything
