"""Play, for any `Driver`."""

from random import Random

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.phases import Race
from pi_table.table.requests import AddPlayer, SeatPlayer, SetHelp, SetRules
from tests import tour
from tests.driver import CENTRE, Driver

RACES = "[tango]\ndeck = { cat-0 = 10, tarantula = 5 }\n"  # too few cats for a game to end before a race
PEOPLE = {"Ada": "fox", "Bestefar": "owl", "Åse": "frog"}
GAMES = 22  # more than a page


def begin(table, game="tango"):
    """From the join screen, with everybody in."""
    table.press(CENTRE)
    if table.screen == "sameevening":
        table.choose("row.same_evening")
    if table.screen == "who":
        table.press(CENTRE)
    table.choose(f"{game}:name")
    table.play(min(table.table.people.humans))


def lay(table):
    """Until a tarantula is up, or else the game is over. Says whether one is."""
    for _ in range(30):
        tour.decline_help(table)
        if table.screen == "over" or (table.screen == "play" and isinstance(table.game.phase, Race)):
            return table.screen == "play"
        table.press(CENTRE, after_us=500 * MS if table.table.screen.mid_round else tour.REST)
    raise AssertionError(f"no tarantula came: {table.words}")


def slap(table, times_us):
    """By seat, counted from when the tarantula was shown."""
    shown_at = table.table.screen.session.origin + table.game.phase.revealed_at
    table.waveforms({seat: [us, us + 50 * MS] for seat, us in times_us.items()}, since=shown_at)
    table.wait_until(lambda: not table.table.screen.mid_round)


def race(table, times_us):
    assert lay(table)
    slap(table, times_us)


def race_to_the_end(table, times_us):
    """`times_us` gives the next race's."""
    for _ in range(200):
        if not lay(table):
            table.save()
            return
        slap(table, times_us())
    raise AssertionError("the game doesn't end")


def change_players(table):
    """From the winner back to the join screen."""
    table.press(1, after_us=5 * SECOND)
    table.wait(2 * SECOND)
    table.save()


def play_many_games(folder):
    """`PEOPLE` get faster at Tango. One more has only played Epleslang."""
    table, rng = Driver(folder, toml=RACES), Random(1)
    table.press(1, 2)
    table.ask(AddPlayer("Noor", "rocket", seat=1))
    table.ask(SetRules("epleslang", {"length": "short"}))
    for _ in range(3):
        begin(table, "epleslang")
        tour.play_out(table, rng)
        change_players(table)
    table.ask(SeatPlayer(1, None))
    table.press(3)
    for seat, (name, picture) in enumerate(PEOPLE.items(), 1):
        table.ask(AddPlayer(name, picture, seat))
    table.ask(SetHelp("tango", table.table.people[2].who, 1))
    for game in range(GAMES - 3):
        usual = {1: 520 - 9 * game, 2: 590 - 4 * game, 3: 500 - 6 * game}
        begin(table)
        race_to_the_end(table, lambda usual=usual: {seat: round(rng.gauss(ms, 50) * MS) for seat, ms in usual.items()})
        change_players(table)
    return folder
