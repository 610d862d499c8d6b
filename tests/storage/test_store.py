import errno
import shutil
from pathlib import Path

import pytest

from pi_table.games.inputs import Line
from pi_table.storage import files
from pi_table.storage.migrations import Scores1
from pi_table.storage.store import InUse, Store
from pi_table.table.people.help import HelpGiven
from pi_table.table.scoring.scores import Best, Scores
from pi_table.table.settings.preferences import Preferences
from tests.driver import CENTRE, Driver

SAMPLES = Path(__file__).parents[1] / "samples"
HEADER = {"format": 2, "game": "tango", "seats": [1, 2], "first": 1, "stacks": {"1": ["cat-0"], "2": ["cat-0"]}}


def stored(folder, *times):
    store = Store(folder)
    store.begin(HEADER)
    for us in times:
        store.append(Line(us))
    store.flush(1)
    return max(folder.glob("records/*.jsonl"))


def test_a_record_cut_at_any_byte_resumes_from_its_last_whole_line_and_is_kept(tmp_path, mocker):
    mocker.patch("os.fsync")
    path = stored(tmp_path, 10, 20)
    data = path.read_bytes()
    for cut in range(len(data)):
        shutil.rmtree(path.parent)
        path.parent.mkdir()
        path.write_bytes(data[:cut])
        store, whole = Store(tmp_path), data[: cut + 1].count(b"\n")
        if replay := store.unfinished():
            store.append(Line(99))
        store.flush(1)
        assert (replay.us if replay else None) == [None, 0, 10, 20][whole]
        if replay:
            assert path.read_bytes().splitlines() == [*data.splitlines()[:whole], b'{"us": 99}']
        if not data[:cut].endswith(b"\n"):
            assert [aside.read_bytes() for aside in path.parent.glob("*.damaged-1")] == [data[:cut]]


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "wins": {"1', b'{"format": 3}', b"\xff" * 9, b"[" * 99_999])
def test_damaged_scores_are_set_aside_and_never_overwritten(tmp_path, damage):
    for _ in range(2):
        (tmp_path / "scores.json").write_bytes(damage)
        store = Store(tmp_path)
        assert store.load("scores", Scores) is None
        store.keep(Scores(counted=2))
        store.flush(1)
    assert [path.read_bytes() for path in tmp_path.glob("*.damaged-*")] == [damage, damage]
    assert Store(tmp_path).load("scores", Scores).counted == 2


def test_choices_and_scores_of_format_1_still_open():
    store = Store(SAMPLES)
    assert store.load("choices-1", Preferences) == Preferences(calm=True, game="tango", rules={"tango.parrot": True})
    assert store.load("scores-1", Scores1).bests["tango"]["closest_race"] == Best(250, (1, 2))


def test_help_of_format_1_still_opens():
    given = Store(SAMPLES).load("help-1", HelpGiven)
    assert given.handicaps[1989396043] == {"tango": {"fitted": True}}
    assert given.paces[1989396043]["tango"].slaps_ms == [655]


def test_the_latest_game_is_resumed_though_the_date_has_jumped_back(tmp_path, mocker):
    mocker.patch("time.strftime", side_effect=["2031-01-01", "1970-01-01"])
    stored(tmp_path, 10)
    stored(tmp_path, 20)
    assert Store(tmp_path).unfinished().us == 20


def test_nothing_is_lost_or_doubled_when_a_full_disk_has_room_again(tmp_path, mocker):
    store = Store(tmp_path)
    store.begin(HEADER)
    store.flush(1)
    store.append(Line(10))
    full = mocker.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(OSError, match="No space"):
        store.flush(1)
    mocker.stop(full)
    store.append(Line(20))
    store.flush(1)
    assert max(tmp_path.glob("records/*")).read_text().splitlines()[1:] == ['{"us": 10}', '{"us": 20}']


def test_the_game_goes_on_with_no_folder_to_save_in(tmp_path):
    (tmp_path / "file").touch()
    table = Driver(tmp_path / "file" / "state")
    table.store.claim()
    table.start()
    with pytest.raises(OSError):
        table.save()
    table.alert("warning.cannot_save")
    table.press(CENTRE, 1)
    table.wait_until(lambda: "can’t save" in table.words)


def test_many_lines_are_one_write_and_no_lines_none(tmp_path, mocker):
    store = Store(tmp_path)
    store.begin(HEADER)
    store.flush(1)
    writes = mocker.spy(files, "write_from")
    for us in range(50):
        store.append(Line(us))
    store.flush(1)
    store.flush(1)
    assert writes.call_count == 1


def test_with_no_cap_no_record_is_deleted(table):
    (table.folder / "records").mkdir()
    with (table.folder / "records/000001-2031-01-01-tango.jsonl").open("wb") as old:
        old.truncate(50_000_000)
    table.store.latest = 1
    table.start()
    table.save()
    assert len(list(table.folder.glob("records/*"))) == 2


def test_under_a_cap_the_oldest_records_are_pruned_and_other_files_left(tmp_path):
    (tmp_path / "records").mkdir()
    own = [f"00000{number}-2031-01-01-tango.jsonl" for number in (1, 2, 3)]
    for name in (*own, f"{own[0]}.damaged-1", "2031-party.jsonl"):
        (tmp_path / "records" / name).write_bytes(b" " * 400_000)
    stored(tmp_path)
    left = sorted(path.name[:6] + path.suffix for path in tmp_path.glob("records/*"))
    assert left == ["000001.damaged-1", "000002.jsonl", "000003.jsonl", "000004.jsonl", "2031-p.jsonl"]


def test_a_second_copy_is_refused(tmp_path):
    first = Store(tmp_path)
    first.claim()
    with pytest.raises(InUse):
        Store(tmp_path).claim()
    first.release()
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_can_not_be_read_does_not_block_saving(tmp_path):
    (tmp_path / "scores.json").mkdir()
    store = Store(tmp_path)
    store.load("scores", Scores)
    store.keep(Scores(counted=2))
    store.flush(1)
    assert store.load("scores", Scores).counted == 2
