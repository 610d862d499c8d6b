"""What every registered game must pass."""

import json
from pathlib import Path
from random import Random

import pytest

from benchmarks import waveforms
from pi_table import games
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.games.protocol import Win
from pi_table.storage.files import read_lines
from pi_table.table.flow.screen import Go, act
from pi_table.table.record import RecordError, Replay
from tests import tour
from tests.driver import CENTRE, Driver

pytestmark = pytest.mark.parametrize("game", games.NAMES)
SAMPLES = Path(__file__).parents[1] / "samples"


def replayed(path):
    replay = Replay(read_lines(path))
    events = list(replay.events())
    if replay.unknown_from:
        line = path.read_text().splitlines()[replay.unknown_from - 1]
        pytest.fail(f"A replay passes over {line}. Add its kind to the box's `lines`.")
    return events


def sample(game, version, tmp_path):
    """If there is none, a game is played that could become it."""
    path = SAMPLES / f"{game}-{version}.jsonl"
    if not path.exists():
        table = Driver(tmp_path)
        table.start(game)
        tour.play_out(table, Random(1))
        pytest.fail(f"Keep a finished record of format {version}. For today's format: cp {table.record()} {path}")
    return path


@pytest.mark.parametrize("seed", range(8))
def test_any_presses_are_survived_and_the_replay_gives_the_same_events(tmp_path, game, seed):
    rng, table = Random(seed), Driver(tmp_path, seed)
    seats = tuple(rng.sample(SEATS, rng.randint(2, 5)))
    rules = [setting.key for setting in games.BOXES[game].settings if not setting.per_seat and rng.random() < 0.3]
    table.start(game, seats, bots=[seat for seat in SEATS if seat not in seats][: seed % 2], rules=rules)
    for _ in range(400):
        if table.screen in ("over", "join"):
            break
        if table.screen == "menu" and rng.random() < 0.8:  # or most of the presses would go to the menus
            table.choose("row.carry_on")
        held = rng.choice([1 * MS, 15 * MS, 80 * MS, 80 * MS, 80 * MS, 1100 * MS])
        table.press(rng.choice([CENTRE] * 6 + list(SEATS)), after_us=rng.randrange(1800 * MS), for_us=held)
    assert len(table.events) > 5 or isinstance(table.events[-1], Win)
    assert replayed(table.record()) == table.events


@pytest.mark.parametrize("seed", range(3))
def test_any_faults_are_survived_and_the_replay_gives_the_same_events(tmp_path, game, seed):
    rng, table = Random(seed), Driver(tmp_path, seed)
    rules = [setting.key for setting in games.BOXES[game].settings if not setting.per_seat and rng.random() < 0.2]
    table.start(game, tuple(rng.sample(SEATS, rng.randint(2, 4))), rules=rules)
    for _ in range(120):
        button, luck = rng.choice([CENTRE] * 4 + list(SEATS)), rng.random()
        if table.screen == "fault" and table.table.screen.button.seat:
            table.table.navigator.follow(act(rng.choice(table.table.screen.rows()[:-1]).action))
        elif table.screen == "menu":
            table.table.navigator.follow(Go.BACK)
        elif table.screen not in ("play", "fault", "late", "help"):
            break
        if luck < 0.1:
            closed, gaps = (1, waveforms.between(rng, 20, 4 * MS)), (1, waveforms.between(rng, 1 * MS, 9 * MS))
            table.waveforms({button: waveforms.ragged(rng, 0, waveforms.between(rng, 20 * MS, SECOND), closed, gaps)})
        elif luck < 0.14:
            table.edge(button, True)
            table.wait(rng.randrange(14 * SECOND))
        else:
            table.press(button, after_us=rng.randrange(1800 * MS))
    assert len(table.events) > 3
    assert replayed(table.record()) == table.events
    assert Driver(tmp_path).table.scoreboard.totals.bests == table.table.scoreboard.totals.bests


@pytest.mark.parametrize("players", [2, 5])
def test_a_game_runs_from_power_on_to_a_winner_and_offers_another(table, game, players):
    table.start(game, SEATS[:players])
    tour.play_out(table, Random(players))
    assert (table.screen, table.table.screen.winners) == ("over", table.last(Win).seats)
    table.play(youngest=2)
    assert table.screen == "play"
    assert table.recorded()[0]["first"] == 2


def test_holding_the_centre_opens_the_menu_and_a_short_press_does_not(table, game):
    table.start(game)
    table.hold(CENTRE)
    assert table.screen == "menu", "the game must set `menu_at` when the centre goes down"
    table.choose("row.carry_on")
    table.press(CENTRE)
    table.wait(1500 * MS)
    assert table.screen == "play", "the game must clear `menu_at` when the centre comes up, and at a `Pause`"


def test_simulated_games_repeat_by_seed_and_each_has_a_start_and_a_win(cli, game):
    arguments = ("simulate", game, "--games", 3, "--players", 4, "--seed", 7)
    printed = cli(*arguments, "--json").stdout
    kinds = [json.loads(line)["event"] for line in printed.splitlines()]
    assert [kind for kind in kinds if kind in ("start", "win")] == ["start", "win"] * 3
    assert printed == cli(*arguments, "--json").stdout != cli(*arguments[:-1], 8, "--json").stdout
    assert "3, with 4 players" in cli(*arguments).stdout


def test_a_record_of_each_format_still_opens_whole(tmp_path, game):
    for version in range(1, games.BOXES[game].record_format + 1):
        replay = Replay(read_lines(sample(game, version, tmp_path)))
        assert isinstance(list(replay.events())[-1], Win)
        assert (replay.ended, replay.torn_from, replay.unknown_from) == (True, None, None)


def test_a_record_cut_off_at_any_byte_gives_all_that_was_whole(tmp_path, game):
    lines = sample(game, 1, tmp_path).read_text().splitlines(keepends=True)[:40]
    text = "".join(lines)
    by_whole_lines = {count: list(Replay(lines[:count]).events()) for count in range(1, len(lines) + 1)}
    assert len(by_whole_lines[len(lines)]) > 8
    for cut in range(len(text)):
        whole = text[: cut + 1].count("\n")  # a line that lacks only its newline is whole
        if whole:
            assert list(Replay(text[:cut].splitlines()).events()) == by_whole_lines[whole]
        else:
            with pytest.raises(RecordError, match="line 1"):
                Replay(text[:cut].splitlines())


def test_after_a_power_cut_the_game_goes_on_to_its_end_in_the_same_record(tmp_path, game):
    for turns in 12, 6, 3, 1:  # as many as the game outlasts
        (folder := tmp_path / str(turns)).mkdir()
        before = Driver(folder)
        before.start(game, (1,))
        before.press(*[1, CENTRE] * turns, after_us=900 * MS)
        if not any(isinstance(event, Win) for event in before.events):
            break
    path = before.record()
    after = Driver(folder, seed=1)
    after.choose("row.resume")
    assert after.table.people.robots == {3}
    tour.play_out(after, Random(2))
    assert after.record() == path
    assert replayed(path) == before.events + after.events
    assert Driver(folder).screen == "attract"
