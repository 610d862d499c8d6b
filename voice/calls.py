"""The animals' calls, which no voice would guess from their spelling, and the robots' way of making them."""

import numpy as np
from scipy import signal

from voice import audio
from voice.instrument import Note, instrument

ROBOTS = "tango.robot."
CLIPS = ("tango.call.", ROBOTS)  # how the calls' names begin
ROBOT_SECONDS = 0.58
ROBOT_HERTZ = 120
CALLS = {  # by their texts: phonemes, each with its length in milliseconds where that matters; else 60 at most
    "Woof woof!": "w:90 ˈʊ:120 f:150 ,_:90 w:90 ˈʊ:120 f:170",
    "Voff voff!": "v:80 ˈɔ:130 f:150 ,_:90 v:80 ˈɔ:130 f:170",
    "Moo!": "m:200 ˈ uː|pˈ(uː)l.:480",
    "Mø mø!": "m:110 ˈ uː|ɛː|ʊː:240 ,_:70 m:110 ˈ uː|ɛː|ʊː:300",
    "Hee-haw!": "h:110 ˈiː:280 _ h:110 ˈ fˈ(ɔː)l.:360",
    "Å hi å hi!": "ˈ ɡˈ(əʊ)ld.:190 _ h:90 ˈiː:220 ,_:90 ˈ ɡˈ(əʊ)ld.:190 _ h:90 ˈiː:280",
    "Maa!": "m:140 ˈ aː|fˈ(ɑː)ðə.:460",
    "Meow!": "m:110 i:150 ˈaʊ:460",
    "Mjau!": "m:110 j:110 ˈaʊ:460",
    "Arrh!": "ˈɑː:340 ɹ:240",
}


def call(text: str) -> audio.Samples:
    return instrument().play(_notes(text, 1))


def robot(text: str) -> audio.Samples:
    """Hurried until it is short enough not to hold up the next turn."""
    for scale in np.arange(1, 0.2, -0.05):
        samples = audio.trim(_drone(instrument().play(_notes(text, scale))))
        if len(samples) <= ROBOT_SECONDS * audio.RATE:
            return samples
    raise ValueError(f"{text!r} is too long for a robot")


def _notes(text: str, scale: float) -> list[Note]:
    sounds = (sound.replace("_", " ").partition(":") for sound in f"{CALLS[text]} !".split())
    return [Note(english, scale * int(ms or 0), scale * int(ms or 60)) for english, _, ms in sounds]


def _drone(samples: audio.Samples) -> audio.Samples:
    """Gives every short slice the same phases, which keeps the vowels and puts them on one low pitch."""
    hop = audio.RATE // ROBOT_HERTZ
    slices = signal.ShortTimeFFT(signal.windows.hann(2 * hop, sym=False), hop, audio.RATE)
    sweep = np.exp(-1j * np.pi * hop / 4 * np.linspace(0, 1, slices.f_pts) ** 2)  # spreads each pulse's peak
    return slices.istft(np.abs(slices.stft(samples)) * sweep[:, None], k1=len(samples))
