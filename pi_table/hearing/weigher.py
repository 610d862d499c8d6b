"""From the evidence to the chance of each thing that may have happened. training/weigher.py makes its weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Literal

import numpy as np

from pi_table.hearing.encoder import weights
from pi_table.hearing.spectrum import Floats

Opinion = Literal["right", "unsure", "suspect", "wrong"]  # "suspect" is wrong only if a person challenges the turn

WEIGHER = Path(__file__).with_name("weigher.npz")
ROOM_DB = (-20, -12)  # a quiet room and a noisy one, beside the player's level
CONFIRM_ABOVE = 0.5


@dataclass(frozen=True)
class Threshold:
    """The chance of innocence under which a turn is accused. It falls as the room gets noisier."""

    in_quiet: float
    in_noise: float
    excuse: float  # the weight of a remark, an unlearnt word or a neighbour's call, beside that of the owed call

    def accuses(self, right: float, excuse: float, room_db: float) -> bool:
        return bool(right + self.excuse * excuse < np.interp(room_db, ROOM_DB, (self.in_quiet, self.in_noise)))


# Set on the tuning speakers.
WRONG = Threshold(0.04, 0.003, excuse=0.3)
# A remark or a neighbour excuses a broken silence better than it does a missing call.
SUSPECT_OWING_SILENCE = Threshold(0.1, 0.025, excuse=0.3)
SUSPECT_OWING_A_CALL = Threshold(0.05, 0.015, excuse=0.1)
SUSPECT_BY_ONE_TAKE = Threshold(0.035, 0.009, excuse=0.1)  # a right call is more often unlike one take than two


class Said(IntEnum):
    """The first two are of the turn, and the others of each animal."""

    NOTHING = 0
    SOMETHING_ELSE = 1
    BY_NEIGHBOUR = 2
    ONCE = 3
    TWICE = 4
    MORE = 5


@dataclass(frozen=True)
class Chances:
    """They add up to one."""

    animals: Sequence[str]
    table: Floats  # by animal and `Said`

    def of_right(self, owed: Sequence[str]) -> float:
        if not owed:
            return float(self.table[:, Said.NOTHING].sum())
        return float(self.table[self.animals.index(owed[0]), Said.ONCE + len(owed) - 1])

    def of_excuse(self, owed: Sequence[str]) -> float:
        """A neighbour who seems to make the owed call may be the player, in an unusual voice."""
        neighbours = self.table[self.animals.index(owed[0]) if owed else slice(None), Said.BY_NEIGHBOUR]
        return float(self.table[:, Said.SOMETHING_ELSE].sum() + neighbours.sum())

    def opinion(self, owed: Sequence[str], room_db: float, takes: int) -> Opinion:
        """`takes` is how many the owed call has."""
        right = self.of_right(owed)
        if right > CONFIRM_ABOVE:
            return "right"
        excuse = self.of_excuse(owed)
        if WRONG.accuses(right, excuse, room_db):
            return "wrong"
        bolder = SUSPECT_OWING_SILENCE if not owed else SUSPECT_OWING_A_CALL if takes > 1 else SUSPECT_BY_ONE_TAKE
        return "suspect" if bolder.accuses(right, excuse, room_db) else "unsure"


def verdict(opinion: Opinion, is_challenged: bool) -> Opinion:
    """Right, wrong or unsure."""
    if opinion == "suspect":
        return "wrong" if is_challenged else "unsure"
    return opinion


def weigh(animals: Sequence[str], evidence: Floats) -> Chances:
    """Several small networks each have a say, so that a turn unlike any in training leaves the table in doubt."""
    layers = weights(WEIGHER)
    state = (np.clip(evidence, layers["least"], layers["most"]) - layers["mean"]) / layers["spread"]
    for name in ("first", "second"):
        state = np.maximum(state @ layers[name] + layers[f"{name}_bias"], 0)
    scores = state @ layers["last"] + layers["last_bias"]
    # What is of the whole turn is judged once, beside the call that fits best.
    scores[:, np.arange(len(animals)) != evidence[:, 0].argmax(), : Said.BY_NEIGHBOUR] = -np.inf
    odds = np.exp(scores - scores.max((1, 2), keepdims=True))
    return Chances(animals, (odds / odds.sum((1, 2), keepdims=True)).mean(0))
