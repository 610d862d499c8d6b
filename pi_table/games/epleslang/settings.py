"""What the lobby can change: the length of the game, and a player's handicap."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from pi_table.games.epleslang.garden import MOST, Garden
from pi_table.games.protocol import RuleError, Setting, Value

LENGTH = Setting("length", ("full", "short"), "epleslang/apple")
EXTRA_APPLES = Setting("extra_apples", (0, 1, 2, 3), per_seat=True)  # at every pick, so that none can be saved up
# By the number of players.
STANDARD_CROPS = {"full": {2: 29, 3: 35, 4: 39, 5: 41}, "short": {2: 19, 3: 19, 4: 19, 5: 19}}
MOST_IN_A_SHORT_GAME = {2: 18, 3: 16, 4: 15, 5: 14}  # in a garden of one's own, whose ways may be long


def standard(garden: Garden, players: int, length: Value) -> Garden:
    """The crop grows with the table, so that everybody has a basket to fill."""
    return replace(garden, apples=STANDARD_CROPS[str(length)][players])


def own(garden: Garden, players: int, length: Value) -> Garden:
    """A short game has twice the moons, so that less time goes on chases and throw-outs."""
    if length != "short":
        return garden
    apples = min(MOST_IN_A_SHORT_GAME[players], math.ceil(garden.apples / 2))
    return replace(garden, apples=apples, chance=replace(garden.chance, moon=min(MOST, 2 * garden.chance.moon)))


def extra_apples(rules: Mapping[str, Value]) -> int:
    """The handicap in a `Helping` line."""
    if unknown := rules.keys() - {EXTRA_APPLES.key}:
        raise RuleError(f"there is no handicap {min(unknown)[:40]!r}, only {EXTRA_APPLES.key}")
    apples = rules.get(EXTRA_APPLES.key, 0)
    if type(apples) is not int or apples not in EXTRA_APPLES.values:
        raise RuleError(f"{EXTRA_APPLES.key} must be a whole number from 0 to {EXTRA_APPLES.values[-1]}")
    return apples
