"""The stored wins and bests agree with the records, wherever the power is cut."""

import json
import os
import re
import shutil
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import ANY

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import Verdict, Voided
from pi_table.games.tango.phases import Race
from pi_table.storage.files import read_lines
from pi_table.storage.store import Store
from pi_table.table.people.players import Names
from pi_table.table.record import Replay
from pi_table.table.scoring.scores import Best, Scores
from pi_table.table.scoring.totals import add_up
from pi_table.views.lobby.standings import PODIUM_US
from tests import tour
from tests.cuts import every_cut, laid_out
from tests.driver import CENTRE, Driver

SAMPLES = Path(__file__).parents[1] / "samples"
SHORT = '[tango]\ndeck = { tarantula = 4, cat-0 = 6 }\n[epleslang]\ngarden = "small.toml"'
GARDEN = (Path(__file__).parents[2] / "pi_table/games/epleslang/garden.toml").read_text()
HOUR = 3600 * SECOND


def small_table(folder, **options):
    folder.mkdir(exist_ok=True)
    (folder / "small.toml").write_text(re.sub(r"(?m)^apples = \d+", "apples = 1", GARDEN))
    return Driver(folder, toml=SHORT, **options)


def win_at_tango(table, first_us=300 * MS, gap_us=10 * MS):
    for _ in range(100):
        if table.screen == "over":
            return table.wait(4 * SECOND)
        tour.decline_help(table)
        if isinstance(table.game.phase, Race):
            tour.race(table, first_us, gap_us)
        else:
            table.press(CENTRE, after_us=500 * MS if table.table.screen.mid_round else tour.REST)
    raise AssertionError("nobody wins")


def undo(table):
    table.hold(CENTRE, after_us=tour.REST)
    table.choose("row.void")


def by_the_records(folder):
    """The wins and the bests, worked out here with none of the table's scoring."""
    wins, found = Counter(), {"fastest_slap": [], "closest_race": [], "haul": []}
    for path in folder.glob("records/*.jsonl"):
        if path.read_bytes().count(b"\n"):
            events = list(Replay(read_lines(path)).events())
            for event, following in zip(events, [*events[1:], None], strict=False):
                if isinstance(event, Verdict) and not isinstance(following, Voided):
                    found["fastest_slap"] += event.slaps_us.values()
                    found["closest_race"] += [event.gap_us] * (event.gap_us is not None)
                if isinstance(event, Win):
                    wins.update(event.seats)
                    found["haul"] += filter(None, getattr(event, "apples", {}).values())
    return dict(wins), {name: (max if name == "haul" else min)(values) for name, values in found.items() if values}


def as_stored(table):
    table.save()
    scores = Store(table.folder).load("scores", Scores)
    totals, wins = add_up(scores, Names(), table.table.settings.boxes), Counter()
    for part in totals.tonight.values():
        wins[part.player.seat] += part.wins
    return dict(+wins), {name: best.value for bests in totals.bests.values() for name, best in bests.items()}


def play_four_games(folder, saves_every):
    frames = count()
    table = small_table(folder, seed=2, on_frame=lambda table: next(frames) % saves_every or table.save())
    table.start()
    tour.race(table, 150 * MS, 500)
    undo(table)
    win_at_tango(table)
    table.play()
    win_at_tango(table, 250 * MS, 20 * MS)
    table.play(youngest=2)
    tour.race(table, 400 * MS, 2 * MS)
    table.hold(CENTRE)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.start("epleslang", seats=())
    table.press(1)
    tour.play_out(table, Random(1))
    assert as_stored(table) == by_the_records(folder) == (table.wins, ANY)
    assert sum(table.wins.values()) >= 3


@pytest.mark.parametrize("saves_every", [3, 97])
def test_each_win_and_record_counts_once_wherever_in_an_evening_the_power_is_cut(tmp_path, mocker, saves_every):
    (tmp_path / "evening").mkdir()
    with every_cut(tmp_path / "evening") as states:
        play_four_games(tmp_path / "evening", saves_every)
    mocker.patch("os.fsync")
    screens, played_on = Counter(), set()
    for number, state in enumerate(states):
        folder = laid_out(state, tmp_path / str(number))
        table = small_table(folder)
        screens[table.screen] += 1
        stored, (wins, bests) = as_stored(table), by_the_records(folder)
        assert stored == (wins, bests)
        recovered = tuple(path.read_bytes() for kind in ("*.json", "*/*.jsonl") for path in sorted(folder.glob(kind)))
        if table.table.dealer.under_way == "tango" and recovered not in played_on:  # many cuts recover to one state
            played_on.add(recovered)
            table.choose("row.resume")
            win_at_tango(table, 500 * MS, 50 * MS)
            assert as_stored(table) == by_the_records(folder)
    assert set(screens) == {"attract", "resume", "over"}
    assert len(states) > 750 // saves_every


def test_a_win_counts_once_though_its_line_is_lost_after_the_scores_were_written(tmp_path):
    table = small_table(tmp_path)
    table.start()
    win_at_tango(table)
    path = table.record()
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-2]))
    again = small_table(tmp_path)
    again.choose("row.resume")
    win_at_tango(again)
    assert as_stored(again)[0] == {1: 1}


def test_a_winner_whom_the_power_cut_kept_off_the_display_is_shown_once(tmp_path):
    class Cut(Exception):
        pass

    def cut_at_the_win(effect):
        if isinstance(effect, Win):
            raise Cut

    table = small_table(tmp_path, subscribers=[cut_at_the_win])
    table.start()
    table.hold(CENTRE)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.start("epleslang", seats=())
    table.press(1)
    with pytest.raises(Cut):
        tour.play_out(table, Random(1))
    table.save()
    again = small_table(tmp_path)
    again.wait(PODIUM_US + SECOND)
    assert again.table.screen.winners == table.last(Win).seats and "Wins tonight" in again.words
    assert as_stored(again)[0] == dict.fromkeys(table.last(Win).seats, 1)
    assert small_table(tmp_path).screen == "attract"


def test_undoing_a_round_takes_back_its_records_and_no_others(tmp_path):
    table = small_table(tmp_path)
    table.start()
    tour.race(table, 300 * MS, 9 * MS)
    tour.race(table, 120 * MS, 200)
    table.hold(2)
    table.hold(1)  # owning up changes the verdict, and the slaps still count
    assert as_stored(table)[1]["closest_race"] == 200
    again = small_table(tmp_path)
    again.choose("row.resume")
    undo(again)
    assert as_stored(again)[1] == {"fastest_slap": 370 * MS, "closest_race": 9 * MS}


@pytest.mark.parametrize(
    "name",
    [
        "20261225-notes.txt",
        "20261225-tango.jsonl",
        "000009-notes.jsonl",
        "000009-2031-01-01-tango - Copy.jsonl",
        "._000009-2031-01-01-tango.jsonl",
    ],
)
def test_a_file_that_the_table_did_not_write_is_left_alone(table, name):
    table.start()
    table.save()
    (table.folder / "records" / name).write_bytes(b"mine" * 300_000)
    again = Driver(table.folder, toml="[table]\nrecords_mb = 1")
    again.choose("row.new_game")
    again.start()
    again.save()
    assert {path.name[:6] for path in table.folder.glob("records/*")} == {"000001", "000002", name[:6]}
    assert (table.folder / "records" / name).stat().st_size == 1_200_000


def test_a_record_that_an_earlier_release_numbered_after_such_a_file_is_resumed(table):
    table.start()
    table.record().rename(table.folder / "records/20261226-2026-12-25-tango.jsonl")
    assert Driver(table.folder).screen == "resume"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_best_from_another_release_is_kept_and_not_shown(tmp_path, encoding):
    bests = {"tango": {"longest:round": {"value": 7, "seats": [1]}}, "chess": {"mate": {"value": 1, "seats": []}}}
    (tmp_path / "scores.json").write_text(json.dumps({"format": 1, "bests": bests}), encoding=encoding)
    table = small_table(tmp_path)
    table.start()
    win_at_tango(table)
    table.wait(PODIUM_US)
    assert "Fastest slap" in table.words
    assert as_stored(table)[1].items() >= {"longest:round": 7, "mate": 1}.items()


@pytest.mark.parametrize("value", [10**400, -1])
def test_an_impossible_best_is_set_aside(tmp_path, value):
    text = json.dumps({"bests": {"epleslang": {"haul": {"value": value, "seats": [1]}}}})
    (tmp_path / "scores.json").write_text(text)
    table = small_table(tmp_path)
    table.start()
    win_at_tango(table)
    assert "haul" not in as_stored(table)[1]
    assert (tmp_path / "scores.json.damaged-1").read_text() == text


@pytest.mark.parametrize("sample", ["scores-1.json", "scores-1-with-before.json"])
@pytest.mark.parametrize("unfinished", [False, True])
def test_stored_scores_open_whole_beside_a_record(tmp_path, sample, unfinished):
    shutil.copy(SAMPLES / sample, tmp_path / "scores.json")
    (tmp_path / "records").mkdir()
    lines = (SAMPLES / "tango-1.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "records/000001-2031-01-01-tango.jsonl").write_text("".join(lines[:3] if unfinished else lines))
    table = Driver(tmp_path)
    assert table.screen == ("resume" if unfinished else "attract")
    assert table.wins == {1: 1}
    assert table.table.scoreboard.totals.bests["tango"]["closest_race"] == Best(250, (1, 2))


@pytest.mark.parametrize("deleted", ["scores.json", "records"])
def test_deleting_the_scores_clears_them_and_deleting_the_records_does_not(tmp_path, deleted):
    table = small_table(tmp_path)
    table.start()
    win_at_tango(table)
    before = as_stored(table)[1]
    (os.remove if deleted == "scores.json" else shutil.rmtree)(tmp_path / deleted)
    again = small_table(tmp_path)
    assert as_stored(again)[1] == ({} if deleted == "scores.json" else before)
    again.start()
    tour.race(again, 200 * MS, 400)
    again.save()
    assert as_stored(small_table(tmp_path))[1]["closest_race"] == 400


def test_a_nights_sleep_in_mid_game_clears_the_wins_for_good_and_keeps_the_game(tmp_path):
    table = small_table(tmp_path)
    table.start()
    win_at_tango(table)
    table.play()
    tour.race(table, 300 * MS, 10 * MS)
    table.wait(48 * HOUR)
    table.press(1)
    undo(table)
    assert (table.screen, as_stored(table)[0], as_stored(small_table(tmp_path))[0]) == ("play", {}, {})


@pytest.mark.parametrize("game", ["tango", "epleslang"])
def test_robots_left_to_themselves_do_not_keep_the_table_awake(tmp_path, game):
    table = Driver(tmp_path, toml="[table]\nsleep_minutes = 1\n[tango]\ndeck = { tarantula = 100 }")
    table.start(game, seats=(1,))
    table.hold(CENTRE)
    table.choose("row.seats")
    table.choose("seat.1")
    table.choose("row.done")
    table.wait(59 * SECOND)
    assert table.screen == "play"
    table.wait(2 * SECOND)
    assert table.screen == "asleep" and table.wake_at > table.now + 5 * HOUR
    events = len(table.events)
    table.press(2)
    table.wait(10 * SECOND)
    assert len(table.events) > events
