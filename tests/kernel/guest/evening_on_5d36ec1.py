"""An evening at release 5d36ec1, on mock pins and a fake clock: `evening_on_5d36ec1.py STATE_FOLDER CONFIG`.

Every import is that release's own, so it runs only with its program and its tests on the path.
"""

import sys
from pathlib import Path
from random import Random

from pi_table.table.changes import SeatPlayer, SetHelp, SetSetting

from pi_table.table.messages import NewBox
from tests.browser.party import RACES, begin, change_players
from tests.driver import Driver
from tests.tour import play_out

PEOPLE = {"Åse": "owl", "Bjørn": "bear", "Mia": "rabbit"}


def play_three_games(folder):
    """Three people with names, and a guest."""
    table, rng = Driver(folder, toml=RACES), Random(1)
    table.press(1, 2, 3, 4)
    ids = {name: table.enrol(name, picture, seat) for seat, (name, picture) in enumerate(PEOPLE.items(), 1)}
    table.ask(SetHelp("epleslang", ids["Mia"], 2))
    table.ask(SetSetting("volume", 2))
    for game in "tango", "epleslang", "tango":
        begin(table, game)
        play_out(table, rng)
        change_players(table)
    return ids


def deal_a_fourth(folder, config, people):
    """After a restart, with another deck."""
    table = Driver(folder, seed=1, toml=config)
    table.ask(NewBox("tango", table.house.change("tango", {"pause_ms": 1200})))
    for seat, person in enumerate(people, 1):
        table.press(seat)
        table.ask(SeatPlayer(seat, person))
    begin(table)
    table.save()


if __name__ == "__main__":
    state, config = map(Path, sys.argv[1:])
    ids = play_three_games(state)
    deal_a_fourth(state, config.read_text(), [ids["Åse"], ids["Bjørn"]])
    (state / "config.toml").unlink()  # the driver's copy
