"""Made-up voices that bleat, howl, squawk and laugh, since the corpora hold only calm speech."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import uniform_filter1d
from scipy.signal import istft, stft
from scipy.signal.windows import tukey

from pi_table.hearing.spectrum import RATE, Samples
from training.corpora import Speaker, bare
from training.room import faster, gain, hum

CALLS, TAKES = 12, 4


def invented(count: int, rng: Generator) -> list[Speaker]:
    speakers = []
    for number in range(count):
        pitch, throat, slope = np.exp(rng.uniform(4.5, 6)), rng.uniform(0.9, 1.35), rng.uniform(0.3, 1.3)
        words = {f"invented {number}.{call}": _takes(pitch, throat, slope, rng) for call in range(CALLS)}
        speakers.append(Speaker(f"invented {number}", words))
    return speakers


def made_up_laughs(speakers: list[Speaker], count: int, rng: Generator) -> list[Samples]:
    """Real vowels, cut short and repeated. There are too few real laughs, and the encoder knows them by heart."""
    words = [said for speaker in speakers for takes in speaker.words.values() for said in takes]
    laughs = []
    for word in (words[at] for at in rng.integers(len(words), size=count)):
        length = int(rng.uniform(0.08, 0.3) * RATE)
        loudest = int(uniform_filter1d(word**2, length).argmax())
        vowel, speed, bursts = word[max(0, loudest - length // 2) :][:length], rng.uniform(0.9, 1.4), []
        for number in range(rng.integers(1, 8)):
            burst = faster(vowel, speed * rng.uniform(0.94, 1.0) ** number)
            burst = burst + hum(len(burst), rng) * burst.std() * gain(rng.uniform(-25, -5))
            bursts += [burst * tukey(len(burst)) * gain(rng.normal(-number, 3)), np.zeros(rng.integers(RATE // 8))]
        laughs.append(bare(np.concatenate(bursts).astype(np.float32)))
    return laughs


def _takes(pitch: float, throat: float, slope: float, rng: Generator) -> list[Samples]:
    seconds, knots = rng.uniform(0.22, 0.85), rng.integers(2, 6)
    tune = pitch * np.exp(rng.normal(0.1, 0.25) + rng.normal(0, 0.15, knots))
    formants = throat * rng.uniform([250, 700, 2400, 3400], [850, 2300, 3000, 4200], (knots, 4)).T
    loudness, breath = rng.uniform(0.3, 1, knots), rng.random(knots) ** 3 * rng.choice([0.05, 1])
    bleat = rng.choice([0, 0, rng.uniform(0.2, 0.9)])

    def glide(values: np.ndarray, length: int, slip: float) -> np.ndarray:
        return np.interp(np.linspace(0, knots - 1, length), range(knots), values * rng.lognormal(0, slip, knots))

    def take() -> Samples:
        length = int(seconds * rng.uniform(0.87, 1.15) * RATE)
        tremor = bleat * np.sin(2 * np.pi * (rng.uniform(7, 11) * np.arange(length) / RATE + rng.random()))
        cycles = (glide(tune, length, 0.04) * rng.lognormal(0, 0.06) * (1 + 0.06 * tremor)).cumsum() / RATE
        pulses = np.diff(np.floor(cycles), prepend=0)
        noisy = glide(breath, length, 0.2).clip(0, 1)
        hertz, _, spectrum = stft((1 - noisy) * pulses / pulses.std() + noisy * rng.standard_normal(length), RATE)
        hertz = hertz[:, None]
        spectrum *= (hertz > 60) / (1 + hertz / 200) ** slope
        for formant in (glide(values, spectrum.shape[1], 0.04) for values in formants):
            spectrum /= np.hypot(1 - (hertz / formant) ** 2, 150 * hertz / formant**2)
        swell = np.interp(np.linspace(0, 1, length), (0, rng.uniform(0.03, 0.15), 0.8, 1), (0, 1, 1, 0))
        return bare((istft(spectrum)[1][:length] * swell * glide(loudness, length, 0.15) * (1 + tremor)).astype("f4"))

    return [take() for _ in range(TAKES)]
