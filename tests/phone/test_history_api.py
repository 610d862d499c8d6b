"""History over HTTP. What it says of a game is in test_history.py."""

from pathlib import Path

import pytest

SAMPLE = (Path(__file__).parents[1] / "samples/tango-1.jsonl").read_bytes()


@pytest.fixture
def records(folder):
    """Two finished games, and one under way."""
    (records := folder / "records").mkdir()
    for number, text in enumerate([SAMPLE, SAMPLE + b"\n" * 100_000, SAMPLE.splitlines(keepends=True)[0]], 1):
        (records / f"{number:06}-2026-12-27-tango.jsonl").write_bytes(text)
    return records


def test_past_games_are_listed_told_and_downloaded(records, phone):
    assert [game["number"] for game in phone.get("/api/history").json["games"]] == [2, 1]
    assert [game["number"] for game in phone.get("/api/history?before=2").json["games"]] == [1]
    english, norwegian = phone.get("/api/history/1").json, phone.get("/api/history/1?language=nb").json
    assert english["summary"] == norwegian["summary"] and english["rounds"] != norwegian["rounds"]
    name, file = "000002-2026-12-27-tango.jsonl", phone.get("/api/history/2/record")
    assert file.headers["Content-Disposition"] == f'attachment; filename="{name}"'
    assert file.body == (records / name).read_bytes()


def test_the_game_under_way_is_kept_back(records, phone):
    for path in "3", "0003", "3/record":
        assert phone.get(f"/api/history/{path}").refusal == (409, "game_under_way")


def test_a_game_that_is_not_there_is_not_found(records, phone):
    (records / "000001-2026-12-27-tango.jsonl").unlink()
    (records / "000001-2026-12-27-tango.jsonl").symlink_to("000003-2026-12-27-tango.jsonl")
    for number in "0", "1", "4", "-1", "9" * 18, "9" * 2000, "%D9%A2", "2.0":
        for path in number, f"{number}/record":
            assert phone.get(f"/api/history/{path}").refusal == (404, "not_found")


def test_a_bad_query_is_named(records, phone):
    for query in "?before=x", "?before=-1", "?before=" + "9" * 2000, "/1?language=de", "/1?language=../en":
        assert phone.get(f"/api/history{query}").refusal == (400, "bad_request")
