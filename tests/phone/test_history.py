import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import msgspec
import pytest

from pi_table import games
from pi_table.phone import history_rounds
from pi_table.phone.history import History, NoSuchGame, UnderWay
from pi_table.phone.wire import Somebody
from pi_table.storage.store import Store
from pi_table.table.people.players import Names
from pi_table.table.people.roster import Person
from pi_table.views import tango
from tests import tour
from tests.driver import Driver

TESTS = Path(__file__).parents[1]
ADA, BO = 1001, 1002
PEOPLE = {ADA: Person("Åsa <b>{0}", "fox"), BO: Person("李明", "owl")}


def case(name):
    return (TESTS / f"games/tango/cases/{name}.record.jsonl").read_bytes()


def lines(*entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


def tap(button, seconds):
    return [{"us": round(seconds * 1e6) + late, "button": button, "down": not late} for late in (0, 40_000)]


def dealt(**more):
    stacks = {seat: ["goat-1"] * 4 for seat in "123"}
    return {"format": 1, "game": "tango", "seats": [1, 2, 3], "first": 1, "options": {}, "stacks": stacks} | more


WON, UNFINISHED = case("win"), case("cow")


@pytest.fixture
def history(tmp_path):
    return History(tmp_path)


@pytest.fixture
def keep(tmp_path):
    def keep(number, data=WON, rest="2026-12-27-tango.jsonl"):
        path = tmp_path / "records" / f"{number:06}-{rest}"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    return keep


def listed(history, before=None):
    return [summary.number for summary in history.page(before, Names()).games]


def texts(story):
    return [[outcome.text.replace("\xa0", " ") for outcome in told.outcomes] for told in story.rounds]


def assert_refused(history, number, refusal):
    assert number not in listed(history)
    with pytest.raises(refusal):
        history.record(number)
    with pytest.raises(refusal):
        history.game(number, "en", Names())


def test_a_new_table_has_no_history(history):
    history.warm()
    assert msgspec.to_builtins(history.page(None, Names())) == {"games": [], "more": False}
    assert_refused(history, 1, NoSuchGame)


def test_pages_go_back_through_gaps(history, keep):
    numbers = list(range(120, 0, -3))
    for number in numbers:
        keep(number)
    assert (listed(history), history.page(None, Names()).more) == (numbers[:20], True)
    assert (listed(history, numbers[19]), history.page(numbers[19], Names()).more) == (numbers[20:], False)
    assert listed(history, 0) == listed(history, -5) == []
    assert listed(history, 10**30) == numbers[:20]


def test_a_summary_says_how_the_game_ended(history, keep):
    keep(1, b"\0" * 512)
    keep(2, UNFINISHED, "tango.jsonl")
    keep(3, UNFINISHED + lines({"us": 10**8, "quit": True}))
    won = keep(4)
    assert [(game.date, game.state, game.winners) for game in history.page(None, Names()).games] == [
        ("2026-12-27", "won", (1,)),
        ("2026-12-27", "quit", ()),
        (None, "cut_short", ()),
        ("2026-12-27", "damaged", ()),
    ]
    assert (history.record(4), history.game(4, "en", Names()).summary.us) == (won, 4_000_000)


@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize("game", games.NAMES)
def test_an_old_record_is_told_to_its_end(history, keep, game, language):
    keep(1, (TESTS / f"samples/{game}-1.jsonl").read_bytes(), f"{game}.jsonl")
    story = history.game(1, language, Names())
    assert (story.summary.state, story.damage) == ("won", None)
    assert story.rounds[-1].outcomes[-1].seats == story.summary.winners
    assert [told.us for told in story.rounds] == sorted({told.us for told in story.rounds})
    if rounds := {"tango": 9, "epleslang": 20}.get(game):
        assert len(story.rounds) == rounds


def test_a_game_at_the_table_is_listed_once_it_is_over(tmp_path, history):
    table = Driver(tmp_path)
    table.start(seats=(1, 2))
    tour.race(table, 300_000, 2_500)
    table.save()
    assert_refused(history, 1, UnderWay)
    tour.play_out(table, Random(1))
    table.save()
    finishes = [outcome.finish for told in history.game(1, "en", Names()).rounds for outcome in told.outcomes]
    assert next(filter(None, finishes)).gap_us == 2_500
    assert listed(history) == [1]


def test_a_challenge_belongs_to_the_round_that_it_is_about(history, keep):
    keep(1, case("challenges") + lines({"us": 10**8, "quit": True}))
    story = history.game(1, "en", Names())
    assert texts(story) == [
        ["Orange says stop.", "The call was wrong. Says the table. Blue pays.", "Wrong call! Blue takes 2 cards."],
        ["Orange says stop.", "The call was wrong. Says the table. Green pays.", "Wrong call! Green takes 1 card."],
    ]
    assert [told.score for told in story.rounds] == [{1: 2, 2: 4, 3: 3}, {1: 2, 2: 3, 3: 4}]
    assert story.rounds[0].seats == (Somebody(1), Somebody(2), Somebody(3, robot=True))


def test_a_turn_that_goes_on_after_a_stop_is_the_same_round(history, keep):
    keep(1, case("stopped-for-nothing") + lines({"us": 10**8, "quit": True}))
    told = texts(history.game(1, "en", Names()))
    assert told == [
        [
            "Orange says stop.",
            "Nobody else is found wrong.",
            "The turn begins again.",
            "Too slow! Orange takes 2 cards.",
        ]
    ]


def test_rounds_with_the_printed_deck_are_told_apart(history, keep):
    header = {"format": 1, "game": "tango", "seats": [1, 2], "first": 1, "options": {}, "printed": True}
    race = [*tap("centre", 10), *tap("seat1", 11), *tap("seat2", 11.1)]
    keep(1, lines(header, *tap("centre", 1), *race, {"us": 20 * 10**6, "crowns": [1]}))
    assert [len(told) for told in texts(history.game(1, "en", Names()))] == [1, 2]


def test_names_follow_people_and_changes_come_before_their_round(history, keep):
    changes = [
        {"us": 8_000_000, "vacates": 1, "to": 4},
        {"us": 8_000_000, "seat": 5, "bot": False, "player": BO},
        {"us": 8_000_000, "helps": 4, "rules": {"extra_ms": 500}},
    ]
    first, second = [*tap("centre", 1), *tap("seat1", 2)], [*tap("centre", 12), *tap("seat4", 13)]
    last = [{"us": 20_000_000, "vacates": 5, "to": None}, {"us": 20_000_000, "quit": True}]
    keep(1, lines(dealt(players={"1": ADA}), *first, *changes, *second, *last))
    story = history.game(1, "en", Names(PEOPLE))
    assert [told.changes for told in story.rounds] == [
        [],
        ["Åsa <b>{0} moves to the seat of Yellow.", "李明 is dealt in.", "The help for Åsa <b>{0} changes."],
        ["李明 leaves the game."],
    ]
    assert [["Åsa <b>{0} takes" in text for text in told] for told in texts(story)] == [[True], [True], []]
    assert [[who.seat for who in told.seats if who.player == ADA] for told in story.rounds] == [[1], [4], [4]]


def test_a_change_of_rules_is_told_before_the_first_round_under_it(history, keep):
    first, second = [*tap("centre", 1), *tap("seat1", 2)], [*tap("centre", 12), {"us": 20_000_000, "quit": True}]
    keep(1, lines(dealt(), *first, {"us": 8_000_000, "amends": {"limit_ms": 4000}}, *second))
    before, after = history.game(1, "en", Names()).rounds
    assert (before.changes, after.us) == ([], 16_040_000)
    assert [change.split(".")[0] for change in after.changes] == ["The rules change"]


def test_a_new_name_shows_at_once_and_a_deleted_player_is_a_guest(history, keep):
    keep(1, lines(dealt(players={"1": ADA}), *tap("centre", 1), *tap("seat1", 2), {"us": 10**7, "quit": True}))
    for name in "Ada", "Ida":
        names = Names({ADA: Person(name, "bee")})
        assert history.page(None, names).games[0].seats[0] == Somebody(1, ADA, name, "bee")
    story = history.game(1, "en", Names())
    assert story.summary.seats[0] == story.rounds[0].seats[0] == Somebody(1)
    assert "Orange takes" in texts(story)[0][0]


def test_a_view_with_no_reports_tells_only_who_won(history, keep, monkeypatch):
    monkeypatch.delattr(tango, "outcome")
    keep(1, (TESTS / "samples/tango-1.jsonl").read_bytes())
    assert texts(history.game(1, "en", Names())) == [["Orange wins!"]]


def test_the_latest_game_is_kept_back_at_whatever_byte_it_is_caught(tmp_path, history, keep):
    keep(1)
    for length in range(len(WON) - 1):
        keep(2, WON[:length])
        assert_refused(history, 2, UnderWay)
    keep(2, WON)
    assert listed(history) == [2, 1]


@pytest.mark.parametrize("tail", [b"", b"\0" * 99, b'junk\n{"us": 99999999}\n', b'{"us": 0}\n', b"x" * 60_000])
def test_damage_does_not_give_the_latest_game_away(history, keep, tail):
    keep(1, UNFINISHED + tail)
    assert_refused(history, 1, UnderWay)


@pytest.mark.parametrize(
    "later", ["000001-2026-12-27-tango.jsonl.damaged-1", "000002-tango.jsonl.damaged-1", "000002-tango.jsonl", "2.txt"]
)
def test_what_is_kept_back_is_what_the_table_would_resume(tmp_path, history, keep, later):
    keep(1, UNFINISHED).with_name(later).write_bytes(WON)
    assert (1 not in listed(history)) == bool(Store(tmp_path).unfinished())


def test_a_game_is_kept_back_again_if_the_one_after_it_is_deleted(history, keep):
    keep(1, UNFINISHED)
    later = keep(2)
    assert listed(history) == [2, 1]
    later.unlink()
    assert_refused(history, 1, UnderWay)


def test_only_the_tables_own_files_are_given(tmp_path, history, keep):
    (tmp_path / "elsewhere").write_bytes(WON)
    folder = keep(9).parent
    (folder / "000001-tango.jsonl").symlink_to(tmp_path / "elsewhere")
    (folder / "000002-tango.jsonl").mkdir()
    keep(3, rest="tango.jsonl.damaged-1"), keep(4, rest="notes.jsonl"), keep(5, rest="tango.jsonl.new"), keep(0)
    for number in range(-1, 7):
        assert_refused(history, number, NoSuchGame)
    assert listed(history) == [9]


@pytest.mark.parametrize(
    ("tail", "state", "damage"),
    [
        (b'{"us": 9', "cut_short", "line 14: from here on it is cut off or garbage"),
        (b'{"us": 0}\n', "damaged", "line 14: time runs backwards, from 16400000 to 0"),
    ],
)
def test_a_damaged_record_is_told_as_far_as_it_goes(history, keep, tail, state, damage):
    keep(1, case("challenges") + tail), keep(2)
    story = history.game(1, "en", Names())
    assert (len(story.rounds), story.summary.state, story.damage) == (2, state, damage)


@pytest.mark.parametrize(
    "tail",
    [b'{"x": [' + b"{}," * 300_000 + b"{}]}\n", b"\n" * 100_000, b"x" * 5_000_000, (b" " * 40_000 + b"\n") * 100],
    ids=["wide", "long", "endless", "large"],
)
def test_a_huge_record_is_given_up_in_little_memory(history, keep, tail):
    keep(1, case("challenges") + tail), keep(2)
    tracemalloc.start()
    story = history.game(1, "en", Names())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "too long to show" in story.damage and story.rounds and peak < 4_000_000


def test_only_so_many_rounds_are_told(history, keep, monkeypatch):
    monkeypatch.setattr(history_rounds, "MOST_TOLD", 2)
    keep(1, (TESTS / "samples/tango-1.jsonl").read_bytes())
    story = history.game(1, "en", Names())
    assert (len(story.rounds), story.summary.state) == (2, "won") and "too many rounds" in story.damage


def test_a_record_that_is_pruned_meanwhile_is_gone(history, keep, monkeypatch):
    first, second, _ = keep(1), keep(2), keep(3)
    history.warm()
    first.unlink()
    assert_refused(history, 1, NoSuchGame)
    read_lines = history_rounds.read_lines
    monkeypatch.setattr(
        history_rounds, "read_lines", lambda path: (second.unlink(missing_ok=True), read_lines(path))[1]
    )
    with pytest.raises(NoSuchGame):
        history.game(2, "en", Names())


def test_one_more_game_costs_one_replay(history, keep, mocker):
    for number in range(1, 31):
        keep(number)
    history.warm()
    replays = mocker.spy(history_rounds, "Replay")
    keep(31)
    assert listed(history) == listed(history) == list(range(31, 11, -1))
    assert replays.call_count == 1


def test_threads_share_a_history_while_games_are_added(history, keep):
    keep(1)

    def add_and_look(number):
        keep(number)
        return listed(history), history.game(1, "nb", Names()).summary.state

    with ThreadPoolExecutor(4) as threads:
        for numbers, state in threads.map(add_and_look, range(2, 40)):
            assert (numbers, state) == (sorted(set(numbers), reverse=True), "won")
    assert listed(history) == list(range(39, 19, -1))
