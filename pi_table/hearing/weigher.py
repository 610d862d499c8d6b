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
# Set on the tuning speakers. An accusation needs smaller odds of innocence as the room gets nearer the player's level.
ROOM_DB, WRONG_BELOW, SUSPECT_BELOW = (-20, -12), (0.04, 0.003), (0.12, 0.03)
CONFIRM_ABOVE = 0.5
EXCUSE = 0.3  # the weight of a remark, an unlearnt word or a neighbour's call, beside that of the owed call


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

    def opinion(self, owed: Sequence[str], room_db: float) -> Opinion:
        right = self.of_right(owed)
        if right > CONFIRM_ABOVE:
            return "right"
        innocence = right + EXCUSE * self.of_excuse(owed)
        if innocence < np.interp(room_db, ROOM_DB, WRONG_BELOW):
            return "wrong"
        return "suspect" if innocence < np.interp(room_db, ROOM_DB, SUSPECT_BELOW) else "unsure"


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
