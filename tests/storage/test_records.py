"""The index saves listing the folder, and is never believed when the folder has changed."""

import os

import pytest

from pi_table.phone.history import History
from pi_table.storage import records
from pi_table.storage.records import Records
from pi_table.table.people.players import Names
from tests.driver import Driver
from tests.phone.test_history import WON

GAMES = records.INDEXED + 8


def name(number):
    return f"{number:06}-2020-01-01-tango.jsonl"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "records").mkdir()
    for number in range(1, GAMES + 1):
        (tmp_path / "records" / name(number)).write_bytes(WON)
    Driver(tmp_path).save()
    return tmp_path


def test_neither_a_start_nor_a_new_game_nor_the_first_page_of_history_lists_the_folder(folder, mocker):
    listings = mocker.spy(os, "scandir")
    table = Driver(folder)
    table.start()
    table.save()
    assert Driver(folder).screen == "resume"
    assert History(folder).page(None, Names()).games[0].number == GAMES
    assert [call for call in listings.call_args_list if call.args == (folder / "records",)] == []
    assert list(Records(folder).since(0)) == list(range(1, GAMES + 2))


def test_files_that_are_added_or_deleted_by_hand_are_seen_at_once(folder):
    (folder / "records" / name(GAMES)).unlink()
    assert Records(folder).latest == GAMES - 1
    Driver(folder).save()
    (folder / "records" / name(99)).write_bytes(WON)
    assert list(Records(folder).since(GAMES - 1)) == [GAMES - 1, 99]


@pytest.mark.parametrize("damage", [(b"{", b"["), (b"000040-2020", b"../000040-2020")])
def test_a_damaged_index_is_passed_over(folder, damage):
    (folder / records.INDEX).write_bytes((folder / records.INDEX).read_bytes().replace(*damage))
    assert next(Records(folder).newest_first()) == folder / "records" / name(GAMES)
