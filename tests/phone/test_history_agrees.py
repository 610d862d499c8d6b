"""History tells what `pi-table replay` tells, of every record that the tests have and of games that are played here."""

import shutil
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from pi_table.app.commands import narration
from pi_table.phone import assets
from pi_table.phone.history import History
from pi_table.table.flow.standings import OverScreen
from pi_table.table.people.players import Names
from pi_table.table.requests import SetRules
from tests import tour
from tests.driver import Driver
from tests.monkey import Monkey

TESTS = Path(__file__).parents[1]
KEPT = [path for folder in ("samples", "games", "phone") for path in sorted((TESTS / folder).rglob("*.jsonl"))]
RECORDS = [path for path in KEPT if b'"format"' in path.read_bytes().partition(b"\n")[0]]
CHANGES = {"ruled", "helped", "joined", "vacated"}
ROUTINE = {"start", "card", "roll", "move", "dog"}


def shelved(record, folder):
    """A history with this as game 1, and a later game so that it isn't kept back."""
    (folder / "records").mkdir(parents=True)
    for number in 1, 2:
        shutil.copy(record, folder / "records" / f"{number:06}-tango.jsonl")
    return History(folder).game(1, "en", Names())


def replayed(record, folder, capsys):
    """Each event that the command prints, with its words under `text`."""
    away = shutil.copy(record, folder / "away-from-its-names.jsonl")
    narration.replay(away, as_json=True)
    events = map(msgspec.json.decode, capsys.readouterr().out.splitlines())
    narration.replay(away, as_json=False)
    texts = [line.split(maxsplit=1)[1] for line in capsys.readouterr().out.splitlines()]
    return [event | {"text": text} for event, text in zip(events, texts, strict=True)]


def is_told(event):
    return event["event"] not in ROUTINE and event.get("card") != "moon"


def is_taken_back(events, at):
    """With the cards on the display: by a void, or for a verdict by another, before the cards have moved on."""
    rest = (event["event"] for event in events[at + 1 :])
    if events[at]["event"] == "verdict":
        return next((kind for kind in rest if kind not in ("challenge", "settled")), "") in ("void", "verdict")
    return False


def words(text):
    return text.replace("\xa0", " ").rstrip(".")


def assert_agrees(record, folder, capsys):
    """Gives the kinds of thing that it has compared."""
    story, events = shelved(record, folder), replayed(record, folder, capsys)
    told = [(each, played) for played in story.rounds for each in (*played.changes, *played.outcomes)]
    wanted = [(at, event) for at, event in enumerate(events) if is_told(event)]
    assert len(told) == len(wanted), record
    seen = Counter(event["event"] for _, event in wanted)
    for (each, played), (at, event) in zip(told, wanted, strict=True):
        kind = event["event"]
        if kind in CHANGES:
            assert words(each) == words(event["text"])
            continue
        assert not each.picture or f"{each.picture}.svg" in assets._pictures()
        if "slaps_us" in event and kind != "decided":  # the times are drawn, and so is a gap that is no tie
            is_tie = "A tie" in event["text"]
            assert words(event["text"]).startswith(words(each.text)) and ("A tie" in each.text) == is_tie
            assert each.finish.gap_us == event.get("gap_us")
            seen["tie"] += is_tie
        elif kind != "thrown_out":  # whose field has no name for players
            assert words(each.text).startswith(words(event["text"]))
        assert msgspec.to_builtins(each.finish.slaps_us if each.finish else {}, str_keys=True) == event.get(
            "slaps_us", {}
        )
        if kind == "verdict":
            assert (list(each.seats), each.undone) == (event["takers"], is_taken_back(events, at)), (record, event)
            seen["undone"] += each.undone
        if kind in ("void", "decided", "win"):
            assert not each.undone
        if event.get("stacks") and not each.undone:
            assert msgspec.to_builtins(played.score, str_keys=True) == event["stacks"], (record, event)
    for played in story.rounds:
        assert sum(each.is_verdict and not each.undone for each in played.outcomes) <= 1

    winners = next((event["seats"] for event in events if event["event"] == "win"), [])
    assert list(story.summary.winners) == winners
    assert sum(each.place == 1 for each in story.participants) == len(winners)
    assert sorted(each.who.seat for each in story.participants if not each.left) == [
        who.seat for who in story.summary.seats
    ]
    leavers = Counter(event["seat"] for event in events if event["event"] == "vacated" and not event["to"])
    assert set(leavers) <= {each.who.seat for each in story.participants if each.left}
    return +seen + Counter(leaver=leavers.total())


def undone(lines, folder):
    (record := folder / "record").write_bytes(msgspec.json.Encoder().encode_lines(lines))
    return [[each.undone for each in played.outcomes] for played in shelved(record, folder).rounds]


def test_every_kept_record_is_told_as_it_is_replayed(tmp_path, capsys):
    seen = sum((assert_agrees(path, tmp_path / str(at), capsys) for at, path in enumerate(RECORDS)), Counter())
    assert {"challenge", "settled", "resumed", "undone", "void", "tie", "decided", "race", "caught"} <= set(seen)
    assert {"leaver", *CHANGES} <= set(seen)


def test_so_is_all_that_monkeys_play(tmp_path, capsys, mocker):
    mocker.patch("os.fsync")
    seen = Counter()
    for seed in 1, 3:
        monkey = Monkey(tmp_path / f"table-{seed}", seed, *[lambda table: None] * 3)
        for _ in range(500):
            monkey.step()
        monkey.save()
        for record in (monkey.table.folder / "records").glob("*.jsonl"):
            seen += assert_agrees(record, tmp_path / f"{seed}-{record.stem}", capsys)
    assert {"verdict", "void", "win"} <= set(seen)


def test_a_last_card_that_is_led_and_undone_leaves_the_round_before_it_alone(tmp_path):
    stacks = {"1": ["cat-0", "cat-0"], "2": ["cat-0"]}
    lines = [
        {"format": 2, "game": "tango", "seats": [1, 2], "first": 1, "stacks": stacks},
        {"us": 1_000_000, "lead": 1},
        {"us": 5_000_000},
        {"us": 9_000_000, "lead": 1},
        {"us": 11_000_000, "void": True},
    ]
    assert undone(lines, tmp_path) == [[False], [False]]


def test_with_the_printed_deck_whoever_pays_for_a_challenge_replaces_the_verdict(tmp_path):
    lines = [
        {"format": 2, "game": "tango", "seats": [1, 2], "first": 1, "printed": True},
        {"us": 1_000_000, "lead": None},
        {"us": 1_500_000, "lay": None},
        {"us": 2_000_000, "slap": 1},
        {"us": 2_100_000, "slap": 2},
        {"us": 4_000_000, "challenge": 2},
        {"us": 6_000_000, "settle": "owned_up", "judge": "player", "pays": 1},
    ]
    assert undone(lines, tmp_path) == [[True, False, False]]


@pytest.mark.parametrize("game", ["tango", "epleslang"])
def test_the_places_are_those_of_the_podium(tmp_path, game):
    table = Driver(tmp_path)
    table.ask(SetRules(game, {"length": "short"}))
    table.start(game=game, seats=(1, 2, 3, 4))
    tour.play_out(table, Random(2))
    table.save()
    assert isinstance(podium := table.table.screen, OverScreen)
    told = [(each.place, each.who.seat) for each in History(tmp_path).game(1, "en", Names()).participants]
    assert told == [(place, player.seat) for place, player in podium.places]
    assert told[-1][0] > 2
