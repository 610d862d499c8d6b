"""Trains pi_table/hearing/weigher.py on simulated turns, with speakers or words that the encoder has never heard.

python -m training.weigher ARABIC OCEAN SCRATCH
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from pi_table.games.tango.cards import ANIMALS
from pi_table.hearing.caller import frames_of
from pi_table.hearing.evidence import Repertoire
from pi_table.hearing.spectrum import Floats, Samples, mel_power
from pi_table.hearing.take import CallTake
from pi_table.hearing.weigher import WEIGHER, Said
from training.corpora import CALL_WORDS, DIGITS, TUNING_WORDS, Corpora, Speaker
from training.invented import invented, made_up_laughs
from training.players import Player, Setting, drawn_out, most_said, pick
from training.room import Crowd, Room, faster, gain

PLAYERS, TURNS_EACH = 800, 28
HOW_OFTEN = {
    Said.NOTHING: 0.13,
    Said.SOMETHING_ELSE: 0.16,
    Said.BY_NEIGHBOUR: 0.12,
    Said.ONCE: 0.31,
    Said.TWICE: 0.24,
    Said.MORE: 0.04,
}
NETWORKS, WIDTH, STEPS = 4, 48, 4000

Example = tuple[Floats, int, Said]  # the evidence, the animal's row in it, and what happened


class Rehearsal(NamedTuple):
    """One player's takes and turns, as mel power."""

    takes: list[tuple[str, Floats]]
    turns: list[tuple[str, Said, Floats]]


def any_player(speaker: Speaker, crowd: Crowd, rng: Generator) -> Player:
    words = most_said(speaker, rng)
    if rng.random() < 0.12:
        words = words[: rng.integers(1, len(words))]
    fewest = min(len(speaker.words[word]) for word in words)
    if fewest > 8 and rng.random() < 0.1:
        words[-1] = words[0]  # two calls that are alike
    takes = int(rng.choice([1, 2, 3], p=[0.25, 0.65, 0.1])) if fewest > 3 else 1
    snr_db = rng.uniform(2, 27) if rng.random() < 0.85 else rng.uniform(27, 50)
    return Player(speaker, words, Setting(Room.any(rng), takes, snr_db, snr_db + rng.uniform(0, 20)), crowd, rng)


def any_turn(player: Player, animal: str, said: Said, others: list[Speaker], rng: Generator) -> Samples:
    def neighbour() -> list[Samples]:
        other = pick([each for each in others if each.name != player.speaker.name], rng)
        takes = other.words.get(player.words[animal]) or pick(list(other.words.values()), rng)
        level = gain(rng.uniform(-12, 3))
        return [pick(takes, rng) * level for _ in range(rng.choice([1, 1, 2]))]

    match said:
        case Said.NOTHING:
            sounds = []
        case Said.SOMETHING_ELSE:
            sounds = pick([player.remark(), [player.unlearnt_word()] * rng.integers(1, 3)], rng)
        case Said.BY_NEIGHBOUR:
            return player.turn(neighbour(), rng.uniform(0.6, 3))
        case _:
            sounds = player.calls(animal, said - Said.BY_NEIGHBOUR)
    manner = rng.choice(["usual", "quiet", "drawn out", "hurried", "varied"], p=[0.64, 0.1, 0.06, 0.08, 0.12])
    level, stretch, speed = gain(rng.uniform(-16, -4)), rng.uniform(1.2, 1.9), rng.uniform(1.08, 1.35)
    sounds = [
        {
            "usual": lambda sound: sound,
            "quiet": lambda sound: sound * level,
            "drawn out": lambda sound: drawn_out(sound, stretch),
            "hurried": lambda sound: faster(sound, speed),
            "varied": lambda sound: faster(sound, rng.uniform(0.9, 1.12)) * gain(rng.uniform(-5, 8)),
        }[manner](sound)
        for sound in sounds
    ]
    if said >= Said.ONCE and rng.random() < 0.06:
        aside = pick([neighbour()[0], player.unlearnt_word()], rng)
        sounds.insert(rng.choice([0, len(sounds)]), aside)
    return player.turn(sounds, rng.uniform(0.5, 3), cut_off=rng.uniform(0, 0.3) * (rng.random() < 0.06))


def rehearsals(corpora: Corpora, rng: Generator) -> Iterator[Rehearsal]:
    new_voices = [speaker.without(CALL_WORDS) for speaker in corpora.adults("tune")]
    new_words = [speaker.saying(TUNING_WORDS) for speaker in corpora.adults("train")]
    groups = [
        [speaker.saying(TUNING_WORDS) for speaker in new_voices] + new_words,
        new_voices,
        [speaker.saying(DIGITS) for speaker in corpora.readers("tune")],
        invented(12, rng),
    ]
    crowd = Crowd(corpora.talk(), corpora.laughs("tune") * 50 + made_up_laughs(new_voices + groups[2], 400, rng))
    for group in (groups[at] for at in rng.choice(len(groups), PLAYERS, p=[0.4, 0.35, 0.18, 0.07])):
        player = any_player(pick(group, rng), crowd, rng)
        turns = []
        for said in map(Said, rng.choice(list(HOW_OFTEN), TURNS_EACH, p=list(HOW_OFTEN.values()))):
            animal = pick(player.animals, rng)
            turns.append((animal, said, mel_power(any_turn(player, animal, said, group, rng))))
        yield Rehearsal([(animal, mel_power(samples)) for animal, _, samples in player.takes()], turns)


def examples(rehearsals: Iterable[Rehearsal]) -> Iterator[Example]:
    for rehearsal in rehearsals:
        takes = [(animal, take) for animal, power in rehearsal.takes if (take := CallTake.found_in(power))]
        known = Repertoire(takes) if takes else None
        for animal, said, power in rehearsal.turns:
            if known and animal in known.animals:
                evidence = known.evidence(frames_of(power, known))
                row = known.animals.index(animal) if said >= Said.BY_NEIGHBOUR else evidence[:, 0].argmax()
                yield evidence, row, said


def train(examples: list[Example]) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rows = np.concatenate([evidence for evidence, _, _ in examples])
    scales = {"least": rows.min(0), "most": rows.max(0), "mean": rows.mean(0), "spread": rows.std(0) + 1e-3}
    inputs = torch.zeros(len(examples), len(ANIMALS), rows.shape[1])
    possible = torch.zeros(len(examples), len(ANIMALS), len(Said), dtype=torch.bool)
    for number, (evidence, _, _) in enumerate(examples):
        inputs[number, : len(evidence)] = torch.from_numpy((evidence - scales["mean"]) / scales["spread"])
        possible[number, : len(evidence), Said.BY_NEIGHBOUR :] = possible[number, evidence[:, 0].argmax()] = True
    truths = torch.tensor([row * len(Said) + said for _, row, said in examples])

    def trained() -> nn.Sequential:
        hidden = nn.Linear(rows.shape[1], WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()
        network = nn.Sequential(*hidden, nn.Linear(WIDTH, len(Said)))
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, STEPS, pct_start=0.1)
        for batch in torch.randint(len(examples), (STEPS, 128)):
            # Jitter keeps it from leaning on small differences, which another room wouldn't have.
            scores = network(inputs[batch] + 0.1 * torch.randn_like(inputs[batch]))
            loss = functional.cross_entropy(scores.masked_fill(~possible[batch], -torch.inf).flatten(1), truths[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        return network

    networks, matrices = [trained() for _ in range(NETWORKS)], {}
    for name, at in {"first": 0, "second": 2, "last": 4}.items():
        matrices[name] = torch.stack([network[at].weight.T for network in networks]).detach().numpy()
        matrices[f"{name}_bias"] = torch.stack([network[at].bias[None] for network in networks]).detach().numpy()
    return scales | matrices


if __name__ == "__main__":
    played = rehearsals(Corpora(*map(Path, sys.argv[1:])), np.random.default_rng(1))
    np.savez(WEIGHER, **train(list(examples(played))))
