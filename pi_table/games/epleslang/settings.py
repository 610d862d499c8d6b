"""What the lobby can change: the length of the game, and a player's handicap."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from pi_table.games.epleslang.garden import MOST, Garden
from pi_table.games.protocol import RuleError, Setting, Setup, Value

LENGTH = Setting("length", ("full", "short"), "epleslang/apple")
EXTRA_APPLES = Setting("extra_apples", (0, 1, 2, 3), per_seat=True)  # at every pick, so that none can be saved up
SHORT_CROP = {2: 18, 3: 16, 4: 15, 5: 14}  # by the number of players: seven minutes in the standard garden


def is_short(setup: Setup) -> bool:
    return setup.rules.get(LENGTH.key) == "short"


def shortened(garden: Garden, players: int) -> Garden:
    """With twice the moons, less time goes on chases and throw-outs, so there can be more apples to share."""
    apples = min(SHORT_CROP[players], math.ceil(garden.apples / 2))
    return replace(garden, apples=apples, chance=replace(garden.chance, moon=min(MOST, 2 * garden.chance.moon)))


def extra_apples(rules: Mapping[str, Value]) -> int:
    """The handicap in a `Helping` line."""
    if unknown := rules.keys() - {EXTRA_APPLES.key}:
        raise RuleError(f"there is no handicap {min(unknown)[:40]!r}, only {EXTRA_APPLES.key}")
    apples = rules.get(EXTRA_APPLES.key, 0)
    if type(apples) is not int or apples not in EXTRA_APPLES.values:
        raise RuleError(f"{EXTRA_APPLES.key} must be a whole number from 0 to {EXTRA_APPLES.values[-1]}")
    return apples
