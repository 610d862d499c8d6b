"""Epleslang's simulator in games a second, beside the same games played by way of the buttons.

The baseline is the live path (taps, animations and record lines), which is what `simulate` would cost without a
path of its own. Then the balance figures that `simulate` doesn't give: the short game,
handicaps, robots and latecomers.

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

from pi_table.games.epleslang import robot
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.box import EpleslangBox, EpleslangConfig
from pi_table.games.epleslang.events import EpleslangWin
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.epleslang.settings import shortened
from pi_table.games.epleslang.simulation import play_out
from pi_table.games.inputs import SEATS, Line, Press
from pi_table.games.protocol import STRENGTHS, Setup

STANDARD = files("pi_table.games.epleslang").joinpath("garden.toml").read_text(encoding="utf-8")
GARDEN = msgspec.convert(tomllib.loads(STANDARD), Garden)
BOX = EpleslangBox(EpleslangConfig(), lambda path, shape, standard: GARDEN)
WAYS = GARDEN.ways()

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


def share_of_wins(garden: Garden, games: int, ranked: Ranking = robot.ranked, extra: int = 0) -> float:
    """For seat 1, which chooses by `ranked`, against two medium robots. A shared win is split."""
    rng, wins = Random(1), 0.0
    for _ in range(games):
        rules = set_out(garden, (1, 2, 3), rng)
        rules.board.players[1].extra = extra
        play_out(rules, rng, lambda rules: (ranked if rules.ask.actor == 1 else robot.ranked)(rules))
        wins += (1 in rules.winners) / len(rules.winners)
    return wins / games


def leaving_at(enough: int, rules: EpleslangRules) -> list[str]:
    if rules.ask.need is Need.PICK_OR_LEAVE:
        return ["leave" if rules.player.carried >= enough else "pick"]
    return robot.ranked(rules)


def latecomers_share(games: int, apples_left: int) -> float:
    """For a third player, who joins two when the tree is down to `apples_left`."""

    def joining(rules: EpleslangRules) -> list[str]:
        if 3 in rules.open_seats and rules.board.tree <= apples_left:
            rules.join(3)
        return robot.ranked(rules)

    rng, wins = Random(1), 0.0
    for _ in range(games):
        play_out(rules := set_out(GARDEN, (1, 2), rng), rng, joining)
        wins += (3 in rules.winners) / len(rules.winners)
    return wins / games


def short_games(players: int, games: int) -> dict[str, str]:
    rng, garden = Random(1), shortened(GARDEN, players)
    played = [play_out(set_out(garden, SEATS[:players], rng), rng) for _ in range(games)]
    hauls = [haul for *_, end in played if isinstance(end, EpleslangWin) for haul in end.apples.values()]
    return BOX.summarise(played) | {"players left with no apple": f"{hauls.count(0) / len(hauls):.0%}"}


def main(games: int = 1500) -> None:
    print("Epleslang, games a second of CPU time")
    for players in (2, 5):
        fast = games_a_second(partial(BOX.simulate, SEATS[:players]), games)
        slow = games_a_second(partial(by_buttons, SEATS[:players]), max(1, games // 10))
        print(f"  {players} players: simulate {fast:.0f}, by the buttons {slow:.0f} ({fast / slow:.1f} times)")
    print("The short game, for 2, 3, 4 and 5 players")
    columns = [short_games(players, games) for players in (2, 3, 4, 5)]
    for label in columns[0]:
        print(f"  {label}:", *(column.get(label, "-") for column in columns))
    print("Wins against two medium robots, in the full game and the short")
    gardens = GARDEN, shortened(GARDEN, 3)
    for extra in (1, 2, 3):
        print(f"  {extra} extra a pick:", *(f"{share_of_wins(each, games, extra=extra):.0%}" for each in gardens))
    for strength in STRENGTHS:
        ranked = partial(robot.ranked, strength=strength)
        print(f"  {strength}:", *(f"{share_of_wins(each, games, ranked):.0%}" for each in gardens))
    print("In the full game")
    for enough in (1, 3, 5, 7, 9, 12):
        print(f"  leaving at {enough}: {share_of_wins(GARDEN, games, partial(leaving_at, enough)):.0%}")
    for apples_left in (30, 18, 9):
        print(f"  joining with {apples_left} apples left: {latecomers_share(games, apples_left):.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
