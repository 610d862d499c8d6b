"""How often the ears accuse wrongly and how many mistakes they catch, beside plain MFCC and DTW on the same turns.

    python -m benchmarks.hearing ARABIC OCEAN SCRATCH [tune]

Each figure is given for challenged turns and for strict ears. With `tune`, they are of the tuning speakers.
Thresholds are set by those alone.
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks.plain_ears import Measured, PlainCaller, PlainJudge
from pi_table.hearing import Caller, Opinion, Samples, verdict
from training.corpora import CALL_WORDS, DIGITS, Corpora, Speaker, Use
from training.players import Player, Setting, drawn_out, most_said, pick
from training.room import Crowd, Room, faster, gain

PLAYERS, ROUNDS = 100, 10  # a round has three right turns and five wrong ones
FEWER_PLAYERS = 30  # for the baseline's fitting, and for the lesser tables
MISTAKES = ("A wrong word", "Silence", "An unowed call", "Once for twice", "Twice for once")
THRESHOLDS = {"challenged": True, "strict": False}


@dataclass(frozen=True)
class Condition:
    name: str
    is_children: bool
    takes: int
    snr_db: float
    earlier_calls: int = 0  # of each animal, in turns that nobody challenged
    learns: bool = False  # those that the ears confirm become takes
    has_other_words: bool = False  # six by lot of those that don't usually stand in for calls
    is_babble: bool = False  # which has no gaps to hear a call in, as laughter has


CONDITIONS = (
    Condition("Adults, two takes, 20 dB", False, 2, 20),
    Condition("The same, 10 dB", False, 2, 10),
    Condition("The same, 5 dB", False, 2, 5),
    Condition("Children, one take, 20 dB", True, 1, 20),
    Condition("Adults, two takes, 20 dB, other words", False, 2, 20, has_other_words=True),
    Condition("The same, 10 dB of babble alone", False, 2, 10, has_other_words=True, is_babble=True),
)


@dataclass(frozen=True)
class Trial:
    kind: str | None  # None is a plain right turn
    samples: Samples
    owed: list[str]


Trials = Callable[[Player, Generator], Iterator[Trial]]


@dataclass(frozen=True)
class Result:
    kind: str | None
    speaker: str
    opinion: Opinion
    measured: Measured
    cpu_ms: tuple[float, float]  # ours and the baseline's


class Talkers(Crowd):
    """A crowd that only talks."""

    def any(self, length: int, rng: Generator) -> Samples:
        return self.babble(length, rng)

    laughter = any


class Party:
    """The people of one part of the corpora."""

    def __init__(self, corpora: Corpora, use: Use) -> None:
        self.adults = corpora.adults(use)
        readers = [reader.saying(DIGITS) for reader in corpora.readers(use)]
        self.children = [child for child in readers if len(child.words) >= 6 and _repeated_words(child) >= 2]
        self._crowd = Crowd(corpora.talk(), corpora.laughs(use))

    def players(self, condition: Condition, count: int, rng: Generator) -> Iterator[Player]:
        """Each speaker in turn, with new takes in a new room."""
        speakers = self.children if condition.is_children else self.adults
        crowd = Talkers(self._crowd.talk, []) if condition.is_babble else self._crowd
        for speaker in (speakers[number % len(speakers)] for number in range(count)):
            usual = speaker if condition.is_children else speaker.saying(CALL_WORDS)
            words = most_said(speaker.without(CALL_WORDS) if condition.has_other_words else usual, rng)
            setting = Setting(Room(rng.uniform(0.3, 0.6), rng.uniform(-3, 9)), condition.takes, condition.snr_db, 20)
            yield Player(speaker, words, setting, crowd, rng)

    def innocent_turns(self, player: Player, rng: Generator) -> Iterator[Trial]:
        animal, count = pick(player.animals, rng), rng.integers(1, 3)
        owed, calls = [animal] * count, player.calls(animal, count)
        neighbour = pick([adult for adult in self.adults if adult is not player.speaker], rng)
        neighbours_call = pick(neighbour.words[player.words[animal]], rng)
        for kind, said, due in [
            ("A word that the player didn't enrol", [player.unlearnt_word()] * count, owed),
            ("The call is 12 dB quieter", [call * gain(-12) for call in calls], owed),
            ("A remark where silence is owed", player.remark(), []),
            ("A neighbour calls where silence is owed, 6 dB quieter", [neighbours_call * gain(-6)], []),
            ("The same, as loud as the player", [neighbours_call], []),
            ("A call drawn out to 1.6 times its length", [drawn_out(call, 1.6) for call in calls], owed),
            ("A call 25% faster and higher", [faster(call, 1.25) for call in calls], owed),
        ]:
            yield Trial(kind, player.turn(said), due)


def _repeated_words(speaker: Speaker) -> int:
    return sum(len(said) > 1 for said in speaker.words.values())


def right_and_wrong(player: Player, rng: Generator) -> Iterator[Trial]:
    """A silence, one call and two, each judged against what was said and against what wasn't."""
    animal = pick(player.animals, rng)
    other = pick([each for each in player.words if each != animal], rng)
    turns = [player.turn(player.calls(animal, count)) for count in range(3)]
    yield from (Trial(None, turn, [animal] * count) for count, turn in enumerate(turns))
    count = rng.integers(1, 3)
    mistakes = [(count, [other] * count), (0, [animal] * count), (count, []), (1, [animal] * 2), (2, [animal])]
    yield from (Trial(kind, turns[said], owed) for kind, (said, owed) in zip(MISTAKES, mistakes, strict=True))


def play(party: Party, condition: Condition, count: int, seed: int, trials: Trials = right_and_wrong) -> list[Result]:
    rng, results = np.random.default_rng(seed), []
    for player in party.players(condition, count, rng):
        caller, plain = Caller(), PlainCaller()
        for animal, take, samples in player.takes():
            caller.learn(animal, take, samples)
            plain.learn(animal, samples)
        for animal in player.animals * condition.earlier_calls:
            turn = player.turn([player.spend(animal)])
            if condition.learns:
                caller.learn_from_turn(turn, [animal])
        for trial in (trial for _ in range(ROUNDS) for trial in trials(player, rng)):
            began = time.thread_time()
            opinion, between = caller.judge(trial.samples, trial.owed), time.thread_time()
            measured, ended = plain.measure(trial.samples, trial.owed), time.thread_time()
            cpu_ms = 1000 * (between - began), 1000 * (ended - between)
            results.append(Result(trial.kind, player.speaker.name, opinion, measured, cpu_ms))
    return results


def share(opinions: list[Opinion], results: list[Result], kinds: tuple[str | None, ...], opinion: Opinion) -> float:
    among = [given for given, result in zip(opinions, results, strict=True) if result.kind in kinds]
    return 100 * among.count(opinion) / len(among)


def summary(opinions: list[Opinion], results: list[Result]) -> str:
    accused, confirmed = (share(opinions, results, (None,), opinion) for opinion in ("wrong", "right"))
    caught, cleared = (share(opinions, results, MISTAKES, opinion) for opinion in ("wrong", "right"))
    return f"accused {accused:.2f}%, caught {caught:.1f}%, confirmed {confirmed:.1f}%, cleared {cleared:.2f}%"


def ours(results: list[Result], is_challenged: bool) -> list[Opinion]:
    return [verdict(result.opinion, is_challenged) for result in results]


def both(results: list[Result], baseline: PlainJudge, is_challenged: bool) -> dict[str, list[Opinion]]:
    plain = baseline.opinions([result.measured for result in results])
    return {"ears": ours(results, is_challenged), "MFCC": [verdict(opinion, is_challenged) for opinion in plain]}


def report_condition(results: list[Result], baseline: PlainJudge) -> None:
    by_speaker = [[each for each in results if each.speaker == name] for name in {each.speaker for each in results}]
    for threshold, is_challenged in THRESHOLDS.items():
        for name, opinions in both(results, baseline, is_challenged).items():
            print(f"  {threshold}, {name}: {summary(opinions, results)}")
            kinds = (f"{kind} {share(opinions, results, (kind,), 'wrong'):.0f}%" for kind in MISTAKES)
            print("    caught:", ", ".join(kinds))
        accused = max(share(ours(own, is_challenged), own, (None,), "wrong") for own in by_speaker)
        caught = min(share(ours(own, is_challenged), own, MISTAKES, "wrong") for own in by_speaker)
        print(f"  {threshold}, the worst of {len(by_speaker)} speakers: accused {accused:.2f}%, caught {caught:.1f}%")
    for name, ms in zip(("ears", "MFCC"), np.array([result.cpu_ms for result in results]).T, strict=True):
        print(f"  CPU, {name}: {ms.mean():.1f} ms, 99% in {np.percentile(ms, 99):.1f}")


def report_innocent(results: list[Result], baseline: PlainJudge) -> None:
    for threshold, is_challenged in THRESHOLDS.items():
        judges = both(results, baseline, is_challenged).values()
        for kind in dict.fromkeys(result.kind for result in results):
            accused = (f"{share(opinions, results, (kind,), 'wrong'):.1f}%" for opinions in judges)
            print(f"  {threshold}, {kind}:", " and ".join(accused))


def main(corpora: Corpora, use: Use) -> None:
    tuning, party = Party(corpora, "tune"), Party(corpora, use)
    baselines = {}
    for seed, condition in enumerate(CONDITIONS):
        fitting = play(tuning, condition, FEWER_PLAYERS, 100 + seed)
        baselines[condition] = PlainJudge([(result.measured, result.kind) for result in fitting])
        print(f"{condition.name}: {3 * PLAYERS * ROUNDS} right turns and {5 * PLAYERS * ROUNDS} wrong")
        report_condition(play(party, condition, PLAYERS, seed), baselines[condition])
    usual = CONDITIONS[0]
    print(f"Accused by the ears and by MFCC, of {FEWER_PLAYERS * ROUNDS} innocent turns of each kind: {usual.name}")
    report_innocent(play(party, usual, FEWER_PLAYERS, 10, party.innocent_turns), baselines[usual])
    for takes in (1, 2):
        for learns in (False, True):
            condition = replace(usual, takes=takes, snr_db=15, earlier_calls=2, learns=learns)
            results = play(party, condition, FEWER_PLAYERS, 11)
            print(f"{takes} takes, 15 dB, {'with' if learns else 'no'} learning")
            for threshold, is_challenged in THRESHOLDS.items():
                print(f"  {threshold}: {summary(ours(results, is_challenged), results)}")


if __name__ == "__main__":
    main(Corpora(*map(Path, sys.argv[1:4])), "tune" if sys.argv[4:] == ["tune"] else "report")
