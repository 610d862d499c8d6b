"""What belongs to a person follows them, from seat to seat and from night to night."""

import shutil
from pathlib import Path
from random import Random

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import Verdict
from pi_table.table.people.roster import MOST_PEOPLE, Person
from pi_table.table.requests import AddPlayer, DeletePlayer, EditPlayer, SeatPlayer, SeatRobot, SetHelp
from pi_table.table.scoring.careers import CHARTED_GAMES, Career, Played
from tests import tour
from tests.driver import CENTRE, Driver
from tests.table.short_game import race, restarted, totals, win

SAMPLES = Path(__file__).parents[1] / "samples"
pytestmark = pytest.mark.usefixtures("stacked_deck")


def test_with_no_known_player_nobody_is_asked_who_they_are(table):
    table.press(1, 2, CENTRE)
    assert table.screen == "games"


def test_joining_offers_each_known_player_once_and_then_a_guest_again(table):
    table.enrol("Åse", "owl"), table.enrol("Bjørn", "bear")
    table.press(1, 2, 3, CENTRE)
    assert (table.screen, table.names) == ("who", {})
    table.press(2)
    table.wait(SECOND)
    assert ("1 | Guest | 2 | Åse | 3 | Guest" in table.words, table.said) == (True, "Blue The owl")
    offered = []
    for _ in range(3):
        table.press(1, 5)
        table.wait(SECOND)
        offered.append(table.words.split(" | ")[-3])
    assert offered == ["Bjørn", "Guest", "Bjørn"]
    table.press(CENTRE)
    assert (table.screen, table.names) == ("games", {1: "Bjørn", 2: "Åse"})


def test_a_handicap_wins_and_times_follow_a_person_to_another_seat_and_night(table):
    first, second = table.enrol("Åse"), table.enrol("Bjørn")
    table.ask(SetHelp("tango", second, 1))
    table.start(seats=(1, 2), named=(1, 2))
    assert table.game.options.extra_ms == {2: 500}
    win(table, 1, 2)
    table.wait(4 * SECOND)
    assert "Åse" in table.words

    table = restarted(table)
    table.start(seats=(4, 2), named=(2, 4))  # whoever sat there last is offered first
    assert table.names == {2: "Bjørn", 4: "Åse"}
    assert table.recorded()[0]["players"] == {"2": second, "4": first}
    win(table, 4, 2, times=(400, 500, 600))
    assert table.wins == {first: 2}

    table.wait(7 * 3600 * SECOND)
    table.press(1)
    scores = totals(restarted(table))
    assert (scores.wins, scores.careers[second].wins, scores.careers[second].games) == ({}, {"tango": 0}, {"tango": 2})
    times = [
        (each.won, round(each.typical_us / MS, -1), round(each.fastest_us / MS, -1))
        for each in scores.careers[first].latest
    ]
    assert times == [(True, 250, 200), (True, 500, 400)]


def test_whoever_takes_a_seat_gets_nothing_of_the_one_who_had_it(table):
    first = table.enrol("Åse")
    table.ask(SetHelp("tango", first, 1))
    table.start(named=(1,))
    win(table, 1, 2)
    table.press(3, after_us=4 * SECOND)
    table.wait(SECOND)
    table.leave(1)
    table.press(1, CENTRE, CENTRE)
    assert table.names.get(1) is None
    assert (table.help_level(1), table.wins) == (0, {first: 1})
    table.choose("row.tonight")
    table.wait(SECOND)
    assert table.said.startswith("In the lead tonight: The fox")


def test_a_guest_who_is_given_a_name_keeps_what_they_have_had(table):
    table.ask(SetHelp("tango", 1, 1))
    table.start()
    win(table, 1, 2)
    named = table.enrol("Åse", seat=1)
    for each in table, restarted(table):
        assert each.wins == {named: 1}
        assert each.players == (named, 2)
    assert table.help_level(1) == 1


@pytest.mark.parametrize("races_before", [1, 3])
@pytest.mark.parametrize("power_cut", [False, True])
def test_a_guest_who_is_named_in_a_game_or_as_its_winner_has_all_of_that_game(table, races_before, power_cut):
    times = (200, 300, 400)
    table.start()
    if races_before == len(times):
        win(table, 1, 2, times)
        person = table.enrol("Åse", seat=1)
        table.wait(SECOND)
        assert "Åse wins!" in table.words
        table = restarted(table) if power_cut else table
    else:
        race(table, s1=times[0], s2=900)
        person = table.enrol("Åse", seat=1)
        for _ in range(2 * power_cut):
            table = restarted(table)
            table.press(CENTRE)
        win(table, 1, 2, times[1:])
    scores = totals(table)
    (played,) = scores.careers[person].latest
    assert (table.players, played.won, round(played.fastest_us / MS, -1)) == ((person, 2), True, 200)
    assert scores.bests["tango"]["fastest_slap"].named == {1: person}


def test_nobody_inherits_from_a_robot(tmp_path):
    (tmp_path / "scores.json").write_text('{"wins": {"3": 1}, "deeds": {"3": {"robot": 1}}}')
    table = Driver(tmp_path)
    table.press(3)
    table.enrol("Åse", seat=3)
    assert table.wins == {3: 1}


def test_a_seat_is_not_taken_from_somebody_unseen_nor_a_win_once_it_is_theirs(table):
    first, second = table.enrol("Åse"), table.enrol("Bjørn")
    table.start(named=(1, 2))
    table.ask(SeatPlayer(1, second))
    table.press(CENTRE)
    table.wait(SECOND)
    assert (table.screen, "Orange | Bjørn" in table.words) == ("news", True)
    table.press(CENTRE, CENTRE, after_us=SECOND)
    win(table, 1, 2)
    table.ask(SeatPlayer(1, first))
    assert table.ask(SeatRobot(4, True)).refusal == "game_under_way"
    table.wait(SECOND)
    assert ("Bjørn wins!" in table.words, table.wins) == (True, {second: 1})


@pytest.mark.parametrize("on_the_resume_screen", [False, True])
def test_a_power_cut_does_not_bring_a_deleted_player_back(table, on_the_resume_screen):
    person = table.enrol("Åse")
    table.start(named=(1,))
    race(table, s1=300, s2=900)
    table = restarted(table) if on_the_resume_screen else table
    table.ask(DeletePlayer(person))
    table = restarted(table)
    table.press(CENTRE)
    win(table, 1, 2, times=(300, 300))
    again = restarted(table)
    assert (again.players, again.wins, totals(again).careers) == ((1, 2), {1: 1}, {})


def test_a_name_and_then_a_handicap_in_one_round_both_hold(table):
    table.start()
    table.press(CENTRE)
    table.ask(SetHelp("tango", table.enrol("Åse", seat=2), 1))
    table.wait_until(lambda: table.screen == "news")
    table.press(CENTRE, after_us=SECOND)
    assert (table.names, table.game.options.extra_ms) == ({2: "Åse"}, {2: 500})


def test_statistics_outlive_the_records(table):
    person = table.enrol("Åse")
    table.start(named=(1,))
    win(table, 1, 2)
    career = table.table.scoreboard.totals.careers[person]
    table.save()
    shutil.rmtree(table.folder / "records")
    assert restarted(table).table.scoreboard.totals.careers == {person: career} and career.wins == {"tango": 1}


def test_an_undone_round_leaves_no_time(table):
    person = table.enrol("Åse")
    table.start(named=(1,))
    race(table, s1=300, s2=900)
    race(table, s1=150, s2=900)
    table.hold(CENTRE, tour.REST)
    table.choose("row.void")
    win(table, 1, 2, times=(200,))
    assert table.table.scoreboard.totals.careers[person].fastest_us == pytest.approx(200 * MS, abs=5 * MS)


def test_a_game_counts_once_in_a_career_wherever_the_power_is_cut(table, tmp_path_factory):
    person = table.enrol("Åse")
    table.start(named=(1,))
    table.save()
    early = (table.folder / "scores.json").read_text()
    win(table, 1, 2)
    record, expected = table.record(), table.table.scoreboard.totals.careers[person]
    whole, late = record.read_text().splitlines(keepends=True), (table.folder / "scores.json").read_text()
    for scores, lines in (early, whole), (late, whole), (early, whole[:-1]), (late, whole[:-1]):
        folder = shutil.copytree(table.folder, tmp_path_factory.mktemp("cut"), dirs_exist_ok=True)
        (folder / "scores.json").write_text(scores)
        (folder / "records" / record.name).write_text("".join(lines))
        again = Driver(folder)
        if again.screen == "resume":
            again.press(CENTRE)
            again.press(CENTRE, after_us=tour.REST)
        assert again.names == ({} if (scores, lines) == (late, whole) else {1: "Åse"})
        assert restarted(again).table.scoreboard.totals.careers == {person: expected}


def test_a_career_is_bounded_but_for_its_totals():
    career = Career()
    for record in range(CHARTED_GAMES + 5):
        career = career.with_game(Played(record, "tango", True, 300_000, 200_000 + record))
    assert (len(career.latest), career.wins, career.fastest_us) == (
        CHARTED_GAMES,
        {"tango": CHARTED_GAMES + 5},
        200_000,
    )


@pytest.mark.parametrize("game", ["tango", "epleslang"])
def test_names_given_and_swapped_in_mid_game_are_in_the_record_and_come_back_after_a_cut(table, game):
    table.start(game, seats=(1, 2, 3))
    first, second = table.enrol("Åse", seat=1), table.enrol("Bjørn", seat=2)
    table.ask(SeatPlayer(3, first))
    assert [(line["seat"], line["player"]) for line in table.recorded() if "player" in line] == [
        (1, first),
        (2, second),
        (3, first),
    ]
    again = restarted(table)
    again.press(CENTRE)
    assert again.names == table.names == {2: "Bjørn", 3: "Åse"}


def test_a_newcomer_in_mid_game_is_offered_the_known_players_and_gets_their_handicap(table):
    table.ask(SetHelp("tango", table.enrol("Åse"), 2))
    table.start()
    table.hold(CENTRE)
    table.choose("row.seats")
    table.choose("seat.4")
    table.choose("row.done")
    table.press(4, CENTRE)
    table.press(CENTRE, after_us=2 * SECOND)
    assert (table.screen, table.names) == ("news", {4: "Åse"})
    table.press(CENTRE, after_us=SECOND)
    assert table.game.options.extra_ms == {4: 1000}


def test_a_person_who_moves_from_a_faulty_button_takes_their_name_along(table):
    person = table.enrol("Åse")
    table.start(named=(1,))
    table.edge(1, True)
    table.wait_until(lambda: table.screen == "fault")
    table.wait(SECOND)
    table.press(3, CENTRE)
    table.edge(1, False)
    win(table, 3, 2)
    assert restarted(table).wins == table.wins == {person: 1}


def test_a_deleted_player_is_in_no_stored_file_and_plays_on_as_a_guest(table):
    person = table.enrol("Åse")
    table.ask(SetHelp("tango", person, 1))
    table.start(named=(1,))
    win(table, 1, 2)
    table.play()
    race(table, s1=300, s2=900)
    table.ask(DeletePlayer(person))
    table.wait(7 * SECOND)
    table.press(CENTRE, CENTRE, after_us=SECOND)
    assert table.game.options.extra_ms == {}
    win(table, 1, 2, times=(300, 300))
    table.save()
    assert not [path for path in table.folder.rglob("*.json*") if "Åse" in path.read_text(encoding="utf-8")]
    assert not [name for name in ("help", "guests") if str(person) in (table.folder / f"{name}.json").read_text()]
    again = restarted(table)
    scores = totals(again)
    assert (again.wins, scores.careers) == ({1: 2}, {})
    assert [each.name for each in table.table.scoreboard.holders(scores.bests["tango"]["fastest_slap"])] == [None]


def test_the_evening_has_room_for_more_people_than_seats(table):
    people = [table.enrol(name) for name in "ABCDEFG"]
    table.start()
    for person in people:
        table.ask(SeatPlayer(1, person))
        table.wait(7 * SECOND)
        table.press(*[CENTRE] * (table.screen == "news"))
        win(table, 1, 2)
        table.play()
    table.hold(CENTRE)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.press(CENTRE, CENTRE)
    table.choose("row.tonight")
    table.press(1, 1, CENTRE)
    awards = 0
    while table.screen == "awards":
        awards += 1
        table.press(CENTRE, after_us=2 * SECOND)
    assert awards == len(people) + 2  # the guest's too, and the champions'


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("A\u030ase", "Åse"),
        ("\u202aنیک\u200cروز\u202c", "نیک\u200cروز"),
        ("\ufeff李\u200b明", "李明"),
        ("👨\u200d👩\u200d👧", "👨\u200d👩\u200d👧"),
        *((name, name) for name in ("<b>{who}</b>", '%s "=1+1"', "../..", "x" * 30)),
    ],
)
def test_a_name_is_tidied_and_stays_text(table, typed, kept):
    person = table.enrol(typed)
    table.start(named=(1,))
    race(table, s1=900, s2=300)
    assert table.last(Verdict).takers == (1,)
    assert restarted(table).table.people.roster.people == {person: Person(kept, "fox")}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((blank, "no_name") for blank in ("", " \xa0", "\u200b\u200d", "\u3164", "\u0301")),
        ("x" * 31, "long_name"),
        ("\x1b]0;x\x07", "odd_name"),
        ("a\ud800", "odd_name"),
        (" åSE", "name_taken"),
    ],
)
def test_a_name_is_refused_with_its_reason(table, typed, reason):
    table.enrol("Åse")
    other = table.enrol("Bjørn")
    before = table.table.people.roster
    assert table.ask(AddPlayer(typed, "owl")).refusal == table.ask(EditPlayer(other, typed, "owl")).refusal == reason
    assert table.table.people.roster == before


def test_the_roster_has_a_limit(table):
    assert all(table.enrol(str(number)) for number in range(MOST_PEOPLE))
    assert table.ask(AddPlayer("One more", "owl")).refusal == "too_many_players"


def test_the_samples_open_whole(tmp_path):
    for name, sample in ("players", "players-1"), ("scores", "scores-1-with-people"):
        shutil.copy(SAMPLES / f"{sample}.json", tmp_path / f"{name}.json")
    scoreboard = Driver(tmp_path).table.scoreboard
    standings = map(scoreboard.standing, scoreboard.ranking)
    assert [(each.who.name, each.wins) for each in standings] == [("Åse", 1), (None, 0)]
    assert scoreboard.totals.careers[70123].latest == (Played(1, "tango", True, 250_000, 200_000),)


def test_scores_from_before_there_were_names_stay_the_seats(tmp_path):
    shutil.copy(SAMPLES / "scores-1-with-deeds.json", tmp_path / "scores.json")
    table = Driver(tmp_path)
    person = table.enrol("Åse")
    table.start(seats=(2, 1), named=(2,))
    win(table, 2, 1)
    assert restarted(table).wins == {1: 1, person: 1}


def test_a_win_at_epleslang_is_in_the_career(table):
    people = {1: table.enrol("Åse"), 2: table.enrol("Bjørn")}
    table.start("epleslang", rules=("length",), named=(1, 2))
    tour.play_out(table, Random(1))
    careers = table.table.scoreboard.totals.careers
    assert {seat for seat, person in people.items() if careers[person].wins["epleslang"]} == set(table.last(Win).seats)
