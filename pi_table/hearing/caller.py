"""One player's calls, and the opinion of a turn."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pi_table.hearing import microphone
from pi_table.hearing.encoder import FRAME_SECONDS, STRIDE, Frames, encode
from pi_table.hearing.evidence import Repertoire
from pi_table.hearing.spectrum import RATE, Floats, Samples, decibels, held_level, mel_power
from pi_table.hearing.take import CallTake
from pi_table.hearing.weigher import Opinion, weigh

Span = tuple[float, float]  # from and until, in seconds from the start of the samples

LONGEST_SECONDS = 30
ALIKE = 0.66  # on the tuning speakers, about one pair of different words in a hundred scores more
FROM_TURNS = (-1, -2)  # the numbers of the takes that are learnt in play
LONGEST_BEEP = 0.35  # seconds, with its echo
MUTED_DB = -15  # a turn that never gets this near to the room's own level wasn't heard
ACCUSING: frozenset[Opinion] = frozenset({"suspect", "wrong"})


class Caller:
    """What the table knows of one player's calls. It stays in memory."""

    def __init__(self) -> None:
        self._takes: dict[tuple[str, int], CallTake] = {}
        self._repertoire: Repertoire | None = None
        self._is_gated = False  # some microphones give pure silence between sounds

    def learn(self, animal: str, take: int, samples: Samples) -> bool:
        """Replaces that take, unless no call can be made out in the samples."""
        power = _power(samples)
        if power is None or (found := CallTake.found_in(power)) is None:
            return False
        if take not in FROM_TURNS:  # the player may have changed the call
            for number in FROM_TURNS:
                self._takes.pop((animal, number), None)
        self._takes[animal, take] = found
        self._repertoire = Repertoire([(animal, take) for (animal, _), take in self._takes.items()])
        self._is_gated |= microphone.drops_out(samples)
        return True

    def learn_from_turn(self, samples: Samples, owed: Sequence[str], own_sounds: Sequence[Span] = ()) -> bool:
        """A single call that nobody challenged becomes a take, if the table too finds it right and has room."""
        if len(owed) != 1 or any(end - start > LONGEST_BEEP for start, end in own_sounds):
            return False
        free = [number for number in FROM_TURNS if (owed[0], number) not in self._takes]
        return bool(free) and self.judge(samples, owed, own_sounds) == "right" and self.learn(owed[0], free[0], samples)

    def alike(self) -> list[tuple[str, str]]:
        """The pairs of calls that the table will seldom be sure between."""
        known = self._repertoire
        return [pair for pair in combinations(known.animals, 2) if known.likeness(*pair) > ALIKE] if known else []

    def judge(self, samples: Samples, owed: Sequence[str], own_sounds: Sequence[Span] = ()) -> Opinion:
        """`owed` is nothing, or one animal once or twice. In `own_sounds`, the table itself could be heard."""
        known, power = self._repertoire, _power(samples)
        if not known or power is None or len(owed) > 2 or len(set(owed)) > 1 or set(owed) - set(known.animals):
            return "unsure"
        if self._is_cut_off(samples, power):
            return "unsure"
        turn = frames_of(power, known)
        room_db = float(np.percentile(turn.levels, 25)) - known.level
        takes = sum(animal in owed for animal, _ in self._takes)
        opinion = weigh(known.animals, known.evidence(turn)).opinion(owed, room_db, takes)
        doubtful = _doubtful_frames(turn, own_sounds)
        if opinion in ACCUSING and _may_hide_a_call(turn, own_sounds, known.level):
            return "unsure"
        if opinion != "unsure" and doubtful.any():
            # That speech is the player's or the table's, so an opinion must hold both with it and without.
            hushed = power[: len(turn) * STRIDE].copy()
            hushed[doubtful.repeat(STRIDE)] = np.percentile(power, 20, axis=0)
            second = weigh(known.animals, known.evidence(frames_of(hushed, known))).opinion(owed, room_db, takes)
            if second != opinion:
                return "suspect" if {opinion, second} == ACCUSING else "unsure"
        return opinion

    def _is_cut_off(self, samples: Samples, power: Floats) -> bool:
        if self._is_gated:
            return False
        room = min(take.level - take.clearance for take in self._takes.values())
        return microphone.drops_out(samples) or bool(decibels(power.sum(1)).max() < room + MUTED_DB)


def frames_of(power: Floats, known: Repertoire) -> Frames:
    """Heard at the player's usual level, so that the crowd stays in the background, unless they shout."""
    return encode(power, max(known.level, held_level(decibels(power.sum(1))) - 3))


def _power(samples: Samples) -> Floats | None:
    if len(samples) > LONGEST_SECONDS * RATE or not microphone.is_usable(samples):
        return None
    return mel_power((samples - samples.mean()).astype(np.float32))


def _frames_in(span: Span) -> slice:
    return slice(*(max(0, round(seconds / FRAME_SECONDS)) for seconds in span))


def _doubtful_frames(turn: Frames, own_sounds: Sequence[Span]) -> np.ndarray:
    """Those of the table's sounds that hold speech, but for a beep that a call runs into or out of."""
    is_speech, doubtful = turn.speech > 0.5, np.zeros(len(turn), bool)
    for start, end in own_sounds:
        span = _frames_in((start, end))
        beside = is_speech[max(0, span.start - 2) : span.start].sum(), is_speech[span.stop : span.stop + 2].sum()
        doubtful[span] |= is_speech[span].any() and (end - start > LONGEST_BEEP or max(beside) < 2)
    return doubtful


def _may_hide_a_call(turn: Frames, own_sounds: Sequence[Span], level: float) -> bool:
    """A long sound of the table's that is nearly as loud as the player."""
    spans = [_frames_in((start, end)) for start, end in own_sounds if end - start > LONGEST_BEEP]
    return any((turn.levels[span] > level - 10).sum() * FRAME_SECONDS > LONGEST_BEEP / 2 for span in spans)
