"""Records that hold presses, each beside the events that a release gave for it."""

import gzip
import json
from pathlib import Path

import pytest

from pi_table.games.inputs import Line, Press
from pi_table.games.tango.events import Challenged, Settled, Voided
from pi_table.games.tango.phases import Turn
from pi_table.games.tango.referee import Referee
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay, encode, encode_whole
from tests import tour
from tests.driver import Driver

SAMPLES = Path(__file__).parents[2] / "samples/tango-format-1"
NAMES = sorted(path.name.removesuffix(".record.jsonl") for path in SAMPLES.glob("*.record.jsonl"))


def as_json(events):
    return [json.loads(encode(event)) for event in events]


def written_anew(old):
    lines = []
    replay = Replay(old, on_line=lines.append)
    events = list(replay.events())
    assert not any(isinstance(line, Press) for line in lines)
    return (
        replay,
        events,
        Replay(encode_whole(replay.migration.header, [*lines, Line(replay.us)]).decode().splitlines()),
    )


def test_the_samples_have_every_kind_of_ending():
    events = [event for name in NAMES for event in Replay(read_lines(SAMPLES / f"{name}.record.jsonl")).events()]
    settled = {(event.outcome, event.judge) for event in events if isinstance(event, Settled)}
    assert len(NAMES) == 30 and any(isinstance(event, Voided) for event in events)
    assert {("wrong_call", "vote"), ("failed", "vote"), ("undecided", None), ("owned_up", "player")} <= settled


@pytest.mark.parametrize("name", NAMES)
def test_a_record_gives_the_events_that_it_gave(cli, name):
    printed = cli("replay", SAMPLES / f"{name}.record.jsonl", "--json").stdout
    expected = [json.loads(line) for line in (SAMPLES / f"{name}.events.jsonl").read_text().splitlines()]
    events = [json.loads(line) for line in printed.splitlines()]
    assert [{key: event[key] for key in wanted} for event, wanted in zip(events, expected, strict=True)] == expected
    assert len(cli("replay", SAMPLES / f"{name}.record.jsonl").stdout.splitlines()) == len(expected)


def test_random_presses_give_the_events_and_the_stacks_that_they_gave_also_once_written_anew():
    games = [
        json.loads(line) for line in gzip.decompress((SAMPLES / "random-presses.jsonl.gz").read_bytes()).splitlines()
    ]
    assert len(games) > 40
    for game in games:
        old, events, new = written_anew(map(json.dumps, game["lines"]))
        assert as_json(events) == as_json(new.events()) == game["events"]
        for each in (old.game, new.game) if isinstance(old.game, Referee) else ():
            assert {str(seat): [card.name for card in stack] for seat, stack in each.stacks.items()} == game["stacks"]


@pytest.mark.parametrize("name", ["5d36ec1-challenges", "ac5b9a7-verdicts"])
@pytest.mark.parametrize("share", [0.1, 0.3, 0.5, 0.7, 0.9])
def test_an_unfinished_one_resumes_with_the_same_cards_under_todays_controls(tmp_path, name, share):
    lines = (SAMPLES / f"{name}.record.jsonl").read_text().splitlines(keepends=True)
    lines = lines[: int(len(lines) * share)]
    (path := tmp_path / "records/000001-2026-12-29-tango.jsonl").parent.mkdir()
    path.write_text("".join(lines))
    old = Replay(lines)
    before = list(old.events())
    table = Driver(tmp_path)
    table.choose("row.resume")
    kept = [old.game.stacks[seat] == stack[: old.game.counts[seat]] for seat, stack in table.game.stacks.items()]
    assert all(kept) and sum(table.game.counts.values()) == 120

    tour.lay_until(table, Turn)
    table.hold(1)
    assert (table.last(Challenged).by, table.last(Challenged).seat) == (1, None)
    assert table.recorded()[0]["format"] == 2
    assert list(Replay(read_lines(table.record())).events()) == before + table.events
    assert path.with_name(f"{path.name}.as-it-was").read_text() == "".join(lines)


def test_a_stalemate_in_an_old_record_does_not_pass_the_lead():
    header = {"format": 1, "game": "tango", "seats": [1, 2], "first": 1, "stacks": dict.fromkeys("12", ["cat-0"] * 3)}
    presses = [(button, down) for _ in range(9) for button in ("centre", "seat1") for down in (True, False)]
    lines = [{"us": at // 2 * 1_600_000, "button": button, "down": down} for at, (button, down) in enumerate(presses)]
    events = as_json(Replay(map(json.dumps, [header, *lines])).events())
    assert [(event["event"], event.get("seat")) for event in events] == [("card", 1), ("verdict", None)] * 9
