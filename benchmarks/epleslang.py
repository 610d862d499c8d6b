"""Epleslang's simulator in games a second, beside the same games played by way of the buttons.

The baseline is the live path (taps, animations and record lines), which is what `simulate` would cost without a
path of its own. Then the balance figures that need robots of different nerve, which `simulate` doesn't give.

    python benchmarks/epleslang.py [GAMES]
"""

import sys
import time
import tomllib
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from random import Random

import msgspec

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.box import EpleslangBox, EpleslangConfig
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.rules import Rules
from pi_table.games.epleslang.simulation import play_out
from pi_table.games.inputs import SEATS, Line, Press
from pi_table.games.protocol import Setup

STANDARD = files("pi_table.games.epleslang").joinpath("garden.toml").read_text(encoding="utf-8")
GARDEN = msgspec.convert(tomllib.loads(STANDARD), Garden)
BOX = EpleslangBox(EpleslangConfig(), lambda path, shape, standard: GARDEN)


def by_buttons(seats: tuple[int, ...], rng: Random) -> None:
    game = BOX.open(BOX.deal(Setup(seats, rng.choice(seats)), rng) | {"bots": seats})
    now = 0
    while not game.winners:
        taps = [tap for seat in seats for tap in game.plan(seat, now, rng)]
        happened = Press(taps[0].us, taps[0].button, True) if taps else Line(game.deadline or now)
        now = happened.us
        for line in game.interpret(happened, rng):
            game.apply(line)


def games_a_second(play: Callable[[Random], object], games: int) -> float:
    rng, began = Random(1), time.process_time()
    for _ in range(games):
        play(rng)
    return games / (time.process_time() - began)


def share_of_wins(enough: int, games: int) -> float:
    """For a robot that leaves the tree at `enough` apples, against two ordinary ones. A shared win is split."""
    rng, ways, seats, wins = Random(1), GARDEN.ways(), (1, 2, 3), 0.0
    for _ in range(games):
        rules = Rules(GARDEN, ways, Board.set_out(GARDEN, seats, rng.choice(seats)))
        play_out(rules, rng, {1: enough})
        wins += (1 in rules.winners) / len(rules.winners)
    return wins / games


def main(games: int = 1500) -> None:
    print("Epleslang, games a second of CPU time")
    for players in (2, 5):
        fast = games_a_second(partial(BOX.simulate, SEATS[:players]), games)
        slow = games_a_second(partial(by_buttons, SEATS[:players]), max(1, games // 10))
        print(f"  {players} players: simulate {fast:.0f}, by the buttons {slow:.0f} ({fast / slow:.1f} times)")
    print("Wins against two robots that leave the tree at 7 apples")
    for enough in (1, 3, 5, 7, 9, 12):
        print(f"  leaving at {enough}: {share_of_wins(enough, games):.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
