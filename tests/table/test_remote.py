"""A phone changes the rules between rounds, in everybody's sight, and on the record."""

import io
from random import Random

import pytest

from pi_table import games
from pi_table.games.inputs import SEATS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import CardLaid, Challenged, Verdict
from pi_table.games.tango.phases import Turn
from pi_table.table.equipment import Microphone, PageServed, SpeakerChoice, Speakers
from pi_table.table.flow.lobby import RobotsScreen, RulesScreen
from pi_table.table.flow.menus import SettingsScreen
from pi_table.table.messages import Answered, Asked, PageSwitched
from pi_table.table.people.roster import Person
from pi_table.table.record import RecordError, Replay
from pi_table.table.remote.remote import MOST_WAITING
from pi_table.table.requests import (
    AddPlayer,
    DeletePlayer,
    EditPlayer,
    SeatPlayer,
    SeatRobot,
    SetHelp,
    SetHouseRules,
    SetRules,
    SetSetting,
)
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.scene import Code
from pi_table.views.kit.texts import Texts
from tests import tour
from tests.driver import CENTRE, Driver

SLOWER = SetRules("tango", {"limit_ms": 4000})


@pytest.fixture
def table(tmp_path):
    return Driver(tmp_path, toml="[tango]\ndeck = { dog-1 = 40 }")


def replayed(table):
    return list(Replay(table.record().read_text().splitlines()).events())


def time_for_a_turn(table):
    table.wait_until(lambda: isinstance(table.events[-1], Verdict))
    return round((table.last(Verdict).us - table.last(CardLaid).us) / SECOND, 1)


def test_a_rule_waits_for_the_round_and_its_verdict_and_is_then_shown_and_recorded(table):
    table.start()
    table.press(CENTRE)
    before = table.frame.scene
    assert table.ask(SLOWER).when == "after_round"
    assert table.frame.scene == before
    assert time_for_a_turn(table) == 2
    table.wait(5 * SECOND)
    assert table.screen == "play"
    table.wait(2 * SECOND)
    assert table.words.startswith("A change of rules! | Time for a turn | 4 seconds")
    table.press(1, 2, CENTRE, CENTRE, after_us=SECOND)
    assert time_for_a_turn(table) == 4
    assert [line["amends"] for line in table.recorded() if "amends" in line] == [{"limit_ms": 4000}]
    assert replayed(table) == table.events


@pytest.mark.parametrize("leader_is_a_robot", [False, True])
def test_no_round_begins_before_the_news(table, leader_is_a_robot):
    table.start(seats=(1, 2, 3))
    table.press(CENTRE)
    table.wait(3 * SECOND)
    if leader_is_a_robot:
        table.hold(CENTRE, tour.REST)
        table.choose("row.seats")
        table.choose(f"seat.{table.last(Verdict).takers[0]}")
        table.choose("row.done")
    table.ask(SLOWER)
    if not leader_is_a_robot:
        table.press(CENTRE, after_us=tour.REST)
    table.wait(5 * SECOND * leader_is_a_robot)
    assert (table.screen, sum(isinstance(event, CardLaid) for event in table.events)) == ("news", 1)


def test_news_takes_nobodys_time_to_object(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { dog-1 = 40 }\npause_ms = 9000")
    table.start(seats=(1, 2, 3))
    table.press(CENTRE, CENTRE, CENTRE)
    table.ask(SLOWER)
    time_for_a_turn(table)
    table.hold(1, after_us=7 * SECOND)
    assert table.last(Challenged).by == 1


@pytest.mark.parametrize("printed", [(), ("printed",)])
def test_house_rules_and_handicaps_reach_a_game_under_way_and_hold_after_a_power_cut(table, printed):
    table.start(rules=printed)
    table.ask(SetHouseRules("tango", {"tie_us": "500", "deck": {"cat-1": 8}}))
    table.ask(SetHelp("tango", 2, 1))
    told = []
    table.wait(7 * SECOND)
    while table.screen == "news":
        told.append(table.words.split(" | ")[-3:-1])
        table.press(CENTRE, after_us=SECOND)
    assert told == [
        ["Margin for a tie", "500 µs"],
        ["A little help", "A little more time, a head start and fewer cards."],
    ]
    table.save()
    again = Driver(table.folder, toml="[tango]\ndeck = { dog-1 = 40 }")
    again.press(CENTRE)
    assert (again.game.options.tie_us, again.game.options.extra_ms) == (500, {2: 500})


def test_what_cannot_change_in_mid_game_is_said_to_be_for_the_next(table):
    table.start()
    assert table.ask(SetRules("tango", {"length": "short"})).when == "next_game"
    table.wait(SECOND)
    assert "Length: Short (next game)" in table.words
    table.wait(10 * SECOND)
    assert (table.screen, "Length" in table.words, table.game.counts) == ("play", False, {1: 20, 2: 20})


@pytest.mark.parametrize("presses", [(), (1,)])
def test_a_game_about_to_begin_gets_the_change(table, presses):
    table.press(1, 2, CENTRE, CENTRE, CENTRE, *presses)
    assert table.screen == ("whowantshelp" if presses else "youngest")
    assert table.ask(SLOWER).when == "now"
    table.play()
    assert table.recorded()[0]["options"]["limit_ms"] == 4000
    table.wait(10 * SECOND)
    assert table.screen == "play"


def test_nothing_that_a_player_would_notice_happens_in_mid_round(table):
    person = table.enrol("Åse")
    table.start(named=(1,))
    table.press(CENTRE)
    before, chosen = table.frame, table.table.settings.preferences
    for change in (
        SetSetting("language", "nb"),
        SetSetting("volume", 0),
        DeletePlayer(person),
        AddPlayer("Mia", "owl", 2),
    ):
        assert table.ask(change).when == "after_round"
    assert (table.frame, table.table.settings.preferences) == (before, chosen)
    time_for_a_turn(table)
    assert (table.table.settings.language, table.names) == ("nb", {2: "Mia"})


def test_a_rule_that_is_changed_back_is_no_news(table):
    table.start()
    table.press(CENTRE)
    table.ask(SLOWER), table.ask(SetRules("tango", {"limit_ms": 0}))
    table.wait(20 * SECOND)
    assert (table.screen, table.game.voidable) == ("play", True)


def test_help_for_somebody_who_is_not_playing_costs_no_press(table):
    table.start()
    table.ask(SetHelp("tango", table.enrol("Åse"), 1))
    table.press(CENTRE)
    assert table.table.screen.mid_round


def test_a_game_that_is_yet_to_be_resumed_gets_its_changes(table):
    person = table.enrol("Åse")
    table.start(named=(1,))
    table.save()
    again = Driver(table.folder)
    again.ask(SetHelp("tango", person, 1)), again.ask(SLOWER)
    again.press(*[CENTRE] * 4, after_us=SECOND)
    assert (again.game.options.limit_ms, again.game.options.extra_ms) == (4000, {1: 500})


def test_a_name_leaves_the_marker_in_the_garden_where_it_is(table):
    table.start("epleslang")
    while not table.game.marked:
        table.press(CENTRE)
        table.wait(9 * SECOND)
    table.press(table.game.rules.ask.actor)
    marked = table.game.marked
    table.enrol("Åse", seat=1)
    assert (table.game.marked, table.game.steps) == (marked, 1)


def test_no_news_comes_between_a_game_and_its_winner(table):
    def help_at_the_end(effect):
        if isinstance(effect, Win):
            table.deliver(Asked(-1, SetHelp("epleslang", 1, 1)))

    table.subscribers.append(help_at_the_end)
    table.start("epleslang", rules=("length",))
    tour.play_out(table, Random(1))
    assert (table.screen, table.help_level(1, "epleslang")) == ("over", 1)


def test_a_robot_does_not_wake_the_table(table):
    table.wait(3600 * SECOND)
    assert (table.ask(SeatRobot(4, True)).refusal, table.screen) == ("busy", "asleep")


def test_only_so_much_can_wait(table):
    table.start()
    table.press(CENTRE)
    refusals = [table.ask(SetSetting("volume", 1)).refusal for _ in range(MOST_WAITING + 1)]
    assert refusals == [None] * MOST_WAITING + ["busy"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (SetSetting("volume", 6), "not_offered"),
        (SetSetting("volume", True), "not_offered"),
        (SetSetting("calm", 1), "not_offered"),
        (SetSetting("ears", "on"), "not_offered"),  # there is no microphone
        (SetSetting("format", 2), "not_offered"),
        (SetRules("chess", {}), "not_offered"),
        (SetRules("tango", {"dog": True, "limit_ms": 1}), "not_offered"),
        (SetRules("tango", {"extra_ms": 500}), "not_offered"),
        (SetHelp("tango", 1, 5), "not_offered"),
        (SetHelp("epleslang", 1, 4), "not_offered"),
        (SetHelp("tango", 1, -1), "not_offered"),
        (SetHelp("tango", 6, 1), "no_such_player"),
        (EditPlayer(1234, "Mia", "owl"), "no_such_player"),
        (DeletePlayer(1234), "no_such_player"),
        (SeatPlayer(1, 1234), "no_such_player"),
        (SeatPlayer(3, None), "nobody_there"),
        (AddPlayer("Mia", "owl", 3), "nobody_there"),
        (SeatRobot(1, True), "seat_taken"),
    ],
)
def test_a_refusal_changes_nothing(table, change, reason):
    table.press(1, 2)
    effects = []
    table.subscribers.append(effects.append)
    seated = dict(table.table.people)
    assert table.ask(change).refusal == reason
    assert ([type(effect) for effect in effects], dict(table.table.people)) == ([Answered], seated)


def test_robots_come_and_go_only_in_the_lobby(table):
    table.press(1)
    table.ask(SeatRobot(4, True))
    table.press(CENTRE)
    table.ask(SeatRobot(4, False))
    assert (table.screen, list(table.table.people)) == ("join", [1])
    table.start(seats=(2, 3))
    assert table.ask(SeatRobot(5, True)).refusal == "game_under_way"


def test_a_phone_is_offered_all_that_the_menus_can_set(table):
    table.post(Microphone(is_there=True), Speakers(tuple(SpeakerChoice(kind, kind, kind) for kind in ("usb", "tv"))))
    settings, asked = table.table.settings, []
    for game, menu in ("", SettingsScreen()), ("", RobotsScreen()), *((game, RulesScreen()) for game in games.NAMES):
        table.table.plan.pick(game or "tango")
        table.table.navigator.begin(menu)
        for turn in [turn for row in menu.rows() for turn in row.turns]:
            before = settings.rules(game) if game else settings.offered()
            turn()
            for key, choice in (settings.rules(game) if game else settings.offered()).items():
                if choice != before[key]:
                    asked.append(SetRules(game, {key: choice.value}) if game else SetSetting(key, choice.value))
    assert {change.key for change in asked if isinstance(change, SetSetting)} == settings.offered().keys()
    assert len(asked) > 25
    assert [change for change in asked if table.ask(change).refusal] == []


def test_the_menu_switches_the_page_on_shows_its_code_and_switches_it_off(tmp_path):
    effects = []
    table = Driver(tmp_path, subscribers=[effects.append])
    assert not table.table.settings.wants_page
    table.hold(CENTRE)
    table.choose("row.phone")
    table.post(PageServed(tour.URL))
    table.wait(SECOND)
    assert [shape.text for shape in table.frame.scene.shapes if isinstance(shape, Code)] == [tour.URL]
    table.save()
    assert Driver(tmp_path).table.settings.wants_page
    table.press(2, 2, 3, CENTRE)  # as the page says: slap to join, and go on
    assert (table.screen, table.table.settings.wants_page) == ("games", True)
    table.hold(CENTRE)
    table.choose("row.stop_page")
    table.save()
    assert [each.on for each in effects if isinstance(each, PageSwitched)] == [True, False]
    assert not Driver(tmp_path, toml="[phone]\non = true").table.settings.wants_page


@pytest.mark.parametrize(
    ("line", "fault"),
    [('{"hint": {}}', "'hint' can't be amended"), ('{"limit_ms": -1}', "limit_ms"), ('{"expert": ["cat"]}', "expert")],
)
def test_a_bad_amendment_in_a_record_is_named(table, line, fault):
    table.start()
    with pytest.raises(RecordError, match=fault):
        list(Replay(io.StringIO(table.record().read_text() + f'{{"us": 99000000, "amends": {line}}}')).events())


def test_a_record_cannot_amend_a_round(table):
    table.start()
    tour.lay_until(table, Turn)
    amended = table.record().read_text() + f'{{"us": {table.recorded()[-1]["us"]}, "amends": {{}}}}'
    with pytest.raises(RecordError, match="mid-round"):
        list(Replay(amended.splitlines()).events())


def test_two_phones_that_edit_one_player_both_hold_or_the_second_is_told(table):
    person, seen = table.enrol("Åse", "fox"), Person("Åse", "fox")
    assert not table.ask(EditPlayer(person, "Åsa", "fox", seen)).refusal
    assert not table.ask(EditPlayer(person, "Åse", "owl", seen)).refusal
    assert table.ask(EditPlayer(person, "Aase", "fox", seen)).refusal == "changed_meanwhile"
    assert table.table.people.roster.people == {person: Person("Åsa", "owl")}


def test_two_phones_that_edit_the_deck_both_hold_or_the_second_is_told(table):
    def edit(**typed):
        deck = {"dog-1": "40", "tarantula": "0"} | {name.replace("_", "-"): copies for name, copies in typed.items()}
        return table.ask(SetHouseRules("tango", {"deck": deck}, {"deck": {"dog-1": 40}})).refusal

    assert [edit(dog_1="30"), edit(tarantula="4"), edit(dog_1="20")] == [None, None, "changed_meanwhile"]
    assert table.table.settings.boxes["tango"].config.deck == {"dog-1": 30, "tarantula": 4}


@pytest.mark.parametrize("language", LANGUAGES)
def test_nobody_can_take_the_name_of_a_guest_or_a_robot(table, language):
    colours = [Texts(language).seat(seat) for seat in SEATS]
    names = [*colours, *(f" {colour.upper()} robot" for colour in colours)]
    assert {table.ask(AddPlayer(name, "owl")).refusal for name in names} == {"name_of_a_seat"}


def test_the_usual_time_takes_the_place_of_the_one_chosen_in_the_lobby(table):
    table.ask(SLOWER)
    table.ask(SetHouseRules("tango", {"limit_ms": "2500"}))
    table.start()
    assert table.game.options.limit_ms == 2500
