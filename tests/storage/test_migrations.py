"""State folders that the releases really left: one game won by the robot in seat 4, and the next cut short."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from pi_table.storage.files import read_lines
from pi_table.table.record import Replay, encode
from pi_table.table.scoring.scores import Best
from tests import tour
from tests.cuts import every_cut, laid_out
from tests.driver import Driver

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASES = "ac5b9a7", "5d36ec1"
FIRST, SECOND = 511026150, 631127651


def opened(release, folder):
    shutil.copytree(SAMPLES / f"state-{release}", folder, dirs_exist_ok=True)
    return Driver(folder)


def as_it_stands(table):
    return (
        table.table.scoreboard.totals,
        table.table.help.given,
        table.table.people.guests,
        table.table.settings.preferences,
    )


@pytest.mark.parametrize("release", RELEASES)
def test_the_records_replay_to_the_events_that_they_had(release):
    folder = SAMPLES / f"state-{release}"
    events = (event for path in sorted(folder.glob("records/*")) for event in Replay(read_lines(path)).events())
    assert b"".join(map(encode, events)) == (folder / "events.jsonl").read_bytes()


def test_what_the_first_release_stored_opens_whole(tmp_path):
    table = opened("ac5b9a7", tmp_path)
    assert (table.wins, table.table.settings.preferences.volume) == ({4: 1}, 2)
    assert table.table.scoreboard.totals.bests == {"tango": {"fastest_slap": Best(250_000, (2,))}}
    table.choose("row.resume")
    assert (table.game.options.extra_ms, table.help_level(2), table.table.notices.waiting) == ({2: 1000}, 2, [])


def test_what_the_second_release_stored_opens_whole(tmp_path):
    table = opened("5d36ec1", tmp_path)
    table.choose("row.resume")
    totals, help = table.table.scoreboard.totals, table.table.help
    assert (table.names, table.wins, table.table.notices.waiting) == ({1: "Åse", 2: "Bjørn"}, {4: 1}, [])
    assert totals.tonight[table.table.people[4].id].wins == 1  # the robot that is playing on
    assert totals.bests == {"tango": {"fastest_slap": Best(250_000, (2,), {2: SECOND})}}
    assert totals.tonight[FIRST].counts == {"tango.cards": 2, "tango.races": 3, "tango.fastest_slap": 370_000}
    assert (totals.careers[FIRST].games, totals.places) == ({"tango": 1}, {FIRST: 1, SECOND: 2})
    assert [help.level(game, who) for game in ("tango", "epleslang") for who in (FIRST, SECOND)] == [1, 1, 0, 3]


@pytest.mark.parametrize("release", RELEASES)
def test_the_game_that_was_cut_short_is_played_out_and_counts_once(tmp_path, release):
    table = opened(release, tmp_path)
    table.choose("row.resume")
    tour.play_out(table, Random(1))
    table.save()
    assert sum(table.wins.values()) == 2 and Driver(tmp_path).wins == table.wins
    assert json.loads((tmp_path / "scores.json").read_text())["format"] == 2
    assert not list(tmp_path.rglob("*.damaged-*"))


@pytest.mark.parametrize("release", RELEASES)
def test_a_power_cut_at_any_write_of_a_migration_loses_nothing(tmp_path, release):
    whole = opened(release, tmp_path / "whole")
    with every_cut(whole.folder) as states:
        whole.save()
    assert len(states) > 12
    for at, state in enumerate(states):
        table = Driver(laid_out(state, tmp_path / str(at)))
        assert as_it_stands(table) == as_it_stands(whole) and table.recorded() == whole.recorded()
        (copy,) = table.folder.glob("records/*.as-it-was")
        assert copy.read_bytes() == (SAMPLES / f"state-{release}/records" / copy.stem).read_bytes()


def test_the_samples_of_todays_formats_open_whole(tmp_path):
    shutil.copy(SAMPLES / "state-5d36ec1/players.json", tmp_path)
    for name, version in ("scores", 2), ("guests", 1), ("help", 1):
        shutil.copy(SAMPLES / f"{name}-{version}.json", tmp_path / f"{name}.json")
    table = Driver(tmp_path)
    table.press(3)
    assert (table.players, table.help_level(3)) == ((FIRST, SECOND, 4), 2)
    assert (sum(table.wins.values()), table.table.scoreboard.totals.careers[FIRST].games) == (2, {"tango": 2})


def test_the_sample_of_what_waits_opens_whole(tmp_path):
    shutil.copytree(SAMPLES / "state-5d36ec1", tmp_path, dirs_exist_ok=True)
    shutil.copy(SAMPLES / "waiting-1.json", tmp_path / "waiting.json")
    table = Driver(tmp_path)
    table.choose("row.resume")
    assert (table.names, table.table.settings.preferences.volume) == ({1: "Åse"}, 5)
    assert [notice.label for notice in table.table.notices.of_rules.values()] == ["tango:house.tie_us"]
