"""Epleslang's simulator in games a second, beside the same games played by way of the buttons.

The baseline is the live path (taps, animations and record lines), which is what `simulate` would cost without a
path of its own. Then the standard garden's balance: `simulate`'s figures for both lengths, and the plans,
robots and latecomers.

    python benchmarks/epleslang.py [GAMES]
"""

import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.resources import files
from random import Random

import msgspec

from pi_table.games.epleslang import robot
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.box import EpleslangBox, EpleslangConfig
from pi_table.games.epleslang.events import EpleslangWin
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.epleslang.settings import LENGTH
from pi_table.games.epleslang.simulation import play_out
from pi_table.games.inputs import SEATS, Line, Press
from pi_table.games.protocol import STRENGTHS, Setup

STANDARD = files("pi_table.games.epleslang").joinpath("garden.toml").read_text(encoding="utf-8")
GARDEN = msgspec.convert(tomllib.loads(STANDARD), Garden)
BOX = EpleslangBox(EpleslangConfig(), lambda path, shape, standard: GARDEN)
WAYS = GARDEN.ways()
LENGTHS, PLAYERS = LENGTH.values, (2, 3, 4, 5)
PLANS = (3, 6, 9, 12)  # the apples at which a player leaves the tree

Ranking = Callable[[EpleslangRules], list[str]]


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


def set_out(garden: Garden, seats: tuple[int, ...], rng: Random) -> EpleslangRules:
    return EpleslangRules(garden, WAYS, Board.set_out(garden, seats, rng.choice(seats)))


def share_of_wins(length: str, players: int, games: int, ranked: Ranking) -> float:
    """For seat 1, which chooses by `ranked`, against medium robots. A shared win is split.

    Each game has its own seed, so two plans meet the same luck until they differ.
    """
    wins, garden = 0.0, BOX.garden_for(players, length)
    for rng in map(Random, range(games)):
        rules = set_out(garden, SEATS[:players], rng)
        play_out(rules, rng, lambda rules: (ranked if rules.ask.actor == 1 else robot.ranked)(rules))
        wins += (1 in rules.winners) / len(rules.winners)
    return wins / games


def leaving_at(enough: int, rules: EpleslangRules) -> list[str]:
    if rules.ask.need is Need.PICK_OR_LEAVE:
        return ["leave" if rules.player.carried >= enough else "pick"]
    return robot.ranked(rules)


def counting(rules: EpleslangRules) -> list[str]:
    return robot.ranked(rules, "hard" if rules.ask.need is Need.PICK_OR_LEAVE else "medium")


def latecomers_share(games: int, apples_left: int) -> float:
    """For a third player, who joins two when the tree is down to `apples_left`."""

    def joining(rules: EpleslangRules) -> list[str]:
        if 3 in rules.open_seats and rules.board.tree <= apples_left:
            rules.join(3)
        return robot.ranked(rules)

    rng, wins = Random(1), 0.0
    for _ in range(games):
        play_out(rules := set_out(BOX.garden_for(2), (1, 2), rng), rng, joining)
        wins += (3 in rules.winners) / len(rules.winners)
    return wins / games


def figures(length: str, games: int, players: int) -> dict[str, str]:
    rng, garden = Random(1), BOX.garden_for(players, length)
    played = [play_out(set_out(garden, SEATS[:players], rng), rng) for _ in range(games)]
    hauls = [haul for *_, end in played if isinstance(end, EpleslangWin) for haul in end.apples.values()]
    plans = {f"leaving at {enough}": partial(leaving_at, enough) for enough in PLANS} | {"counting cards": counting}
    wins = {f"wins by {name}": f"{share_of_wins(length, players, games, plan):.1%}" for name, plan in plans.items()}
    return BOX.summarise(played) | {"players left with no apple": f"{hauls.count(0) / len(hauls):.0%}"} | wins


def main(games: int = 2000) -> None:
    print("Epleslang, games a second of CPU time")
    for players in (2, 5):
        fast = games_a_second(partial(BOX.simulate, SEATS[:players]), games)
        slow = games_a_second(partial(by_buttons, SEATS[:players]), max(1, games // 10))
        print(f"  {players} players: simulate {fast:.0f}, by the buttons {slow:.0f} ({fast / slow:.1f} times)")
    for length in LENGTHS:
        print(f"The {length} game, for 2, 3, 4 and 5 players")
        with ProcessPoolExecutor() as pool:
            columns = list(pool.map(partial(figures, length, games), PLAYERS))
        for label in columns[0]:
            print(f"  {label}:", *(column.get(label, "-") for column in columns))
    print("Wins against two medium robots, in the full game and the short")
    for strength in STRENGTHS:
        ranked = partial(robot.ranked, strength=strength)
        print(f"  {strength}:", *(f"{share_of_wins(length, 3, games, ranked):.0%}" for length in LENGTHS))
    print("In the full game")
    for apples_left in (24, 16, 8):
        print(f"  joining with {apples_left} apples left: {latecomers_share(games, apples_left):.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
