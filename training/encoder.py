"""Trains pi_table/hearing/encoder.py, so that a take matches its own word better than any other.

python -m training.encoder ARABIC OCEAN SCRATCH
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pi_table.hearing.encoder import DILATIONS, ENCODER, SOUND_SIZE, STRIDE, VOICE_SIZE, compressed
from pi_table.hearing.spectrum import BANDS
from training.batches import Batch, Batches
from training.corpora import CALL_WORDS, DIGITS, TUNING_WORDS, Corpora
from training.invented import invented
from training.room import Crowd

STEPS = 9000
WIDTH = 128
RIVALS = 8  # a take learns only from the wrong turns that it matches best
SHARPNESS, MARGIN = 16, 0.05
IMPOSSIBLE = -1000.0


def _convolution(inputs: int, outputs: int, *shape: int | tuple[int, int]) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, *shape, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True))


def _linear(inputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, WIDTH, bias=False), nn.BatchNorm1d(WIDTH), nn.ReLU(True))


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.edges = _convolution(1, 16, 5, (STRIDE, 2), (1, 2))
        self.shapes = _convolution(16, 16, 3, (1, 2), 1)
        self.bands = _linear(16 * BANDS // 4)
        self.context = nn.ModuleList(_linear(3 * WIDTH) for _ in DILATIONS)
        self.heads = nn.Linear(WIDTH, SOUND_SIZE + VOICE_SIZE + 1)

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with torch.autocast("cpu", torch.bfloat16):
            picture = self.shapes(self.edges(picture[:, None].to(memory_format=torch.channels_last)))
            # By frame and then by clip, so that a step in time is a step of `clips` rows.
            clips, state = len(picture), self.bands(picture.permute(2, 0, 3, 1).flatten(2).flatten(0, 1))
            for layer, gap in zip(self.context, DILATIONS, strict=True):
                edge = state.new_zeros(gap * clips, WIDTH)
                earlier, later = torch.cat([edge, state[: -len(edge)]]), torch.cat([state[len(edge) :], edge])
                state = state + layer(torch.cat([earlier, state, later], 1))
            heads = self.heads(state).unflatten(0, (-1, clips)).transpose(0, 1)
        sounds, voices, speech = heads.float().split([SOUND_SIZE, VOICE_SIZE, 1], 2)
        return functional.normalize(sounds, dim=2), voices, speech[..., 0]

    def as_matrices(self) -> dict[str, np.ndarray]:
        layers = {name: nn.utils.fuse_conv_bn_eval(*self.get_submodule(name)[:2]) for name in ("edges", "shapes")}
        linear = {"bands": self.bands} | {f"context{number}": layer for number, layer in enumerate(self.context)}
        layers |= {name: nn.utils.fuse_linear_bn_eval(*layer[:2]) for name, layer in linear.items()}
        matrices = {}
        for name, layer in (layers | {"heads": self.heads}).items():
            matrices[name], matrices[f"{name}_bias"] = layer.weight.movedim(1, -1).flatten(1).T, layer.bias
        return {name: matrix.detach().half().contiguous().numpy() for name, matrix in matrices.items()}


def best_paths(likeness: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The turn's frame for each of the take's, by the rules of pi_table/hearing/matching.py.

    `likeness` is by the take's frame, the turn's frame and the pair.
    """
    best = np.full((len(likeness), likeness.shape[1] + 2, len(lengths)), IMPOSSIBLE, np.float32)
    moved = best.copy()
    best[0, 2:] = moved[0, 2:] = likeness[0]
    for row in range(1, len(likeness)):
        moved[row, 2:] = np.maximum(best[row - 1, 1:-1], best[row - 1, :-2]) + likeness[row]
        best[row, 2:] = np.maximum(moved[row, 2:], moved[row - 1, 2:] + likeness[row])
    pairs, paths = np.arange(len(lengths)), []
    at, has_stayed = best[lengths - 1, :, pairs].argmax(1), np.zeros(len(lengths), bool)
    for row in reversed(range(len(likeness))):
        paths.append(at - 2)
        has_stayed = (row < lengths) & ~has_stayed & (best[row, at, pairs] > moved[row, at, pairs])
        step = 1 + (best[row - 1, at - 2, pairs] > best[row - 1, at - 1, pairs])
        at = at - step * ((row < lengths) & ~has_stayed)
    return np.array(paths[::-1]).T


def word_loss(sounds: Tensor, in_word: Tensor, words: Tensor) -> Tensor:
    (takes, turns), count = sounds.chunk(2), len(words)
    starts, lengths = in_word[:count].int().argmax(1), in_word[:count].sum(1)
    rows, pairs = torch.arange(lengths.max()), torch.arange(count)[:, None]
    is_take = rows < lengths[:, None]
    takes = takes[pairs, (starts[:, None] + rows).clamp(max=takes.shape[1] - 1)] * is_take[..., None]
    with torch.no_grad():
        # Rivals are picked without regard to the order of their sounds, since warping every pair is slow.
        rough = (turns.flatten(0, 1).bfloat16() @ takes[is_take].T.bfloat16()).unflatten(0, (count, -1)).amax(1)
        rough = torch.zeros(count, count).index_add(0, is_take.nonzero()[:, 0], rough.T.float())
        chosen = torch.cat([pairs, rough.masked_fill(words[:, None] == words, IMPOSSIBLE).topk(RIVALS).indices], 1)
    likeness = takes @ turns.index_select(0, chosen.flatten()).reshape(count, -1, SOUND_SIZE).mT
    by_pair = likeness.detach().unflatten(2, (1 + RIVALS, -1)).permute(1, 3, 0, 2).flatten(2).numpy()
    paths = torch.from_numpy(best_paths(by_pair, lengths.repeat_interleave(1 + RIVALS).numpy()))
    paths = paths.unflatten(0, (count, -1)).mT + torch.arange(1 + RIVALS) * turns.shape[1]
    scores = SHARPNESS * likeness.gather(2, paths).sum(1) / lengths[:, None]
    own, others = scores[:, 0] - SHARPNESS * MARGIN, scores[:, 1:].logsumexp(1)
    # Each must also beat the other takes' rivals, so that a score means the same for every word.
    return (functional.softplus(others - own) + functional.softplus(others.logsumexp(0) - np.log(count) - own)).mean()


def losses(encoder: Encoder, known_voices: Tensor, batch: Batch) -> Tensor:
    sounds, voices, speech = encoder(torch.from_numpy(compressed(batch.power)))
    in_word, in_any_word = (torch.from_numpy(rows[:, 1::STRIDE]) for rows in (batch.in_word, batch.in_any_word))
    likeness = functional.normalize((voices * in_word[..., None]).sum(1)) @ functional.normalize(known_voices).T
    return torch.stack(
        [
            word_loss(sounds, in_word, torch.from_numpy(batch.words)),
            0.15 * functional.cross_entropy(SHARPNESS * likeness, torch.from_numpy(batch.voices)),
            2 * functional.binary_cross_entropy_with_logits(speech, in_any_word.float()),
        ]
    )


def batches_of(corpora: Corpora) -> Batches:
    rng = np.random.default_rng(0)
    adults = [speaker.without(CALL_WORDS | TUNING_WORDS) for speaker in corpora.adults("train")]
    readers = [speaker.without(DIGITS) for speaker in corpora.readers("train")]
    crowd = Crowd(corpora.talk(), corpora.laughs("train"))
    return Batches([(adults, 3), (readers, 7), (invented(60, rng), 1)], crowd, rng)


def train(batches: Batches) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    encoder = Encoder().to(memory_format=torch.channels_last)
    known_voices = nn.Parameter(0.1 * torch.randn(batches.voices, VOICE_SIZE))
    optimiser = torch.optim.AdamW([*encoder.parameters(), known_voices], weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, STEPS, pct_start=0.05)
    lately = []
    for step in range(1, STEPS + 1):
        parts = losses(encoder, known_voices, batches.draw())
        optimiser.zero_grad()
        parts.sum().backward()
        optimiser.step()
        schedule.step()
        lately.append(parts.detach())
        if step % 500 == 0:
            print(f"step {step}: losses of word, voice and speech", torch.stack(lately[-500:]).mean(0).numpy())
            np.savez(ENCODER, **encoder.eval().as_matrices())
            encoder.train()


if __name__ == "__main__":
    train(batches_of(Corpora(*map(Path, sys.argv[1:]))))
