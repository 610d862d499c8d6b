import json
import tomllib
from pathlib import Path
from random import Random

import msgspec
import pytest

from pi_table.games.epleslang import BOX, events
from pi_table.games.epleslang.lines import Chosen, Drawn, Rolled
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import Button, Helping, Line, Pause, Press, Quit, Shown, Vacating, Void
from pi_table.games.protocol import RuleError
from pi_table.table.record import Replay, encode
from tests.games.epleslang.play import SAMPLE_TOML, Sitting, wild_garden, written

SAMPLE = Path(__file__).parents[2] / "samples" / "epleslang-1.jsonl"


@pytest.mark.parametrize("seed", range(6))
def test_a_replay_gives_the_same_events(seed):
    sitting = Sitting((1, 3, 4), [4], teach=seed < 2, chosen=wild_garden(seed), seed=seed).finish()
    replay = Replay(written(sitting))
    assert list(replay.events()) == sitting.events
    assert replay.game.winners == sitting.game.winners
    assert [type(event) for event in sitting.events].count(events.EpleslangStart) == 1


def test_a_record_cut_after_any_line_resumes_on_a_question_or_with_the_chance_that_is_owed():
    sitting, owed = Sitting(teach=True, seed=1).finish(), set()
    for cut in range(1, len(sitting.lines), 3):
        game = BOX.open(sitting.header)
        for line in sitting.lines[:cut]:
            game.apply(line)
        assert game.animations == []
        for line in game.interpret(Line(sitting.lines[cut - 1].us), Random(cut)):
            owed.add(type(line))
            game.apply(line)
        assert game.animations or game.lesson or game.rules.ask.need not in (Need.CARD, Need.NOTHING)
    assert {Rolled, Drawn} <= owed


def test_a_resumed_game_asks_for_the_way_since_the_player_may_have_wanted_to_choose():
    sitting = Sitting()
    sitting.go(1, steps=1)
    replay = Replay(written(sitting))
    list(replay.events())
    assert (list(replay.game.interpret(Line(replay.us), Random(0))), replay.game.marked) == ([], "p7")


def test_a_lesson_is_not_given_again_after_a_power_cut():
    sitting = Sitting(teach=True)
    sitting.press()
    replay = Replay(written(sitting))
    assert replay.game.lesson == "enter"
    list(replay.events())
    assert replay.game.lesson is None


def test_lines_that_mean_nothing_here_only_let_time_pass():
    game = Sitting().game
    game.apply(Line(0))
    for line in (Press(1, Button.CENTRE, True), Press(2, Button.CENTRE, False), Shown(3, 1), Void(4), Pause(5)):
        assert game.apply(line) == []
    assert game.rules.ask.need is Need.MOVE_ROLL


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([Drawn(1, "moon")], "a die is due"),
        ([Rolled(1, 1), Rolled(2, 1)], "a choice is due"),
        ([Rolled(1, 1), Chosen(2, "tree")], "'tree' is not possible here, only p5, p7"),
        ([Vacating(1, 1)], "seat 1 can't leave"),
        ([Vacating(1, 1, 2)], "seat 1 can't move to seat 2"),
        ([Vacating(1, 3, 4)], "seat 3 can't move"),
        ([Helping(1, 5, {"extra_apples": 1})], "seat 5 is not in this game"),
        ([Helping(1, 1, {"extra_ms": 1})], "no handicap 'extra_ms'"),
        *(([Helping(1, 1, {"extra_apples": bad})], "from 0 to 3") for bad in (-1, 4, True, "1")),
        ([Quit(1), Rolled(2, 1)], "already over"),
    ],
)
def test_an_impossible_line_is_refused(lines, reason):
    game = Sitting().game
    for line in lines[:-1]:
        game.apply(line)
    with pytest.raises(RuleError, match=reason):
        game.apply(lines[-1])


@pytest.mark.parametrize(
    "change",
    [
        {"seats": [1]},
        {"seats": [1, 1]},
        {"seats": [1, 6]},
        {"first": 3},
        {"bots": [4]},
        {"garden": {}},
        {"bot_strength": "fierce"},
        {"extra_apples": {"1": 4}},
        {"extra_apples": {"3": 1}},
    ],
)
def test_a_header_that_cannot_be_played_is_refused(change):
    with pytest.raises(msgspec.ValidationError):
        BOX.open(Sitting().header | change)


def test_the_format_1_sample_still_replays_with_the_documented_events():
    happened = [json.loads(encode(event)) for event in Replay(SAMPLE.read_text("utf-8").splitlines()).events()]
    keys = {
        "start": {"game", "seats", "first", "garden"},
        "move": {"seat", "die", "to"},
        "pick": {"seat", "die", "apples"},
        "chance": {"seat", "card"},
        "thrown_out": {"seat", "die", "to"},
        "bone_played": {"seat"},
        "dog": {"seat", "die", "to"},
        "caught": {"seat", "torn"},
        "win": {"seats", "apples"},
    }
    last = {event["event"]: event for event in happened}
    assert all(keys[kind] <= last[kind].keys() for kind in keys)
    assert (happened[-1]["seats"], happened[-1]["apples"]) == ([4], {"1": 7, "3": 12, "4": 17})


def test_the_start_event_gives_the_garden_as_its_file_does():
    assert json.loads(encode(Sitting().game.apply(Line(0))[0]))["garden"] == tomllib.loads(SAMPLE_TOML)
