"""From a voice's raw samples to a clip: trimmed, levelled and compressed."""

import io
from pathlib import Path

import av
import numpy as np
import pyloudnorm
import soundfile
from numpy.typing import NDArray
from scipy import ndimage, signal

Samples = NDArray[np.floating]

RATE = 24_000  # Opus has no 22,050 Hz
LOUDNESS = -18.0  # LUFS
TOLERANCE = 1.0  # LU
CEILING = -1.0  # dBTP, after decoding
BITRATE = 16_000


def resample(samples: Samples, source: int, target: int = RATE) -> Samples:
    return signal.resample_poly(samples, target, source)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE))


def trim(samples: Samples) -> Samples:
    """Leaves 10 ms at either end, faded so that the cut doesn't click."""
    margin = RATE // 100
    power = ndimage.uniform_filter1d(samples**2, margin)
    heard = np.flatnonzero(power > power.max() * 10 ** (-42 / 10))
    kept = samples[max(0, heard[0] - margin) : heard[-1] + margin]
    ramp = np.minimum(1, np.arange(len(kept)) / margin)
    return kept * ramp * ramp[::-1]


def loudness(samples: Samples) -> float:
    """In LUFS. A clip shorter than the meter's 400 ms block is repeated to fill it."""
    return pyloudnorm.Meter(RATE).integrated_loudness(np.resize(samples, max(len(samples), RATE // 2)))


def true_peak(samples: Samples) -> float:
    return float(20 * np.log10(np.abs(signal.resample_poly(samples, 4, 1)).max()))


def encode(samples: Samples, tag: str) -> bytes:
    """Ogg Opus. The codec moves both loudness and peaks, so they are corrected from what it decodes to."""
    samples = signal.sosfilt(signal.butter(2, 80, "highpass", fs=RATE, output="sos"), samples)
    gain, limit = LOUDNESS - loudness(samples), CEILING - 1.5
    for slack in np.linspace(0.3, 0.95, 14) * TOLERANCE:  # the meter's gate can make a clip's loudness jump
        clip = _opus(_limit(samples * 10 ** (gain / 20), 10 ** (limit / 20)), tag)
        heard = decode(io.BytesIO(clip))
        short, over = LOUDNESS - loudness(heard), true_peak(heard) - CEILING
        if abs(short) < slack and over < 0:
            return clip
        gain += short
        limit -= over + 0.5 if over >= 0 else 0
    raise ValueError(f"{short:.1f} LU too quiet and {over:.1f} dB over the ceiling")


def decode(file: Path | io.BytesIO) -> Samples:
    return resample(*soundfile.read(file))


def tag(file: Path) -> str:
    """What `encode` was given, or nothing if the clip is missing or broken."""
    try:
        with soundfile.SoundFile(file) as clip:
            return clip.artist
    except soundfile.LibsndfileError:
        return ""


def _limit(samples: Samples, limit: float) -> Samples:
    width = RATE // 100
    room = limit / np.maximum(np.abs(samples), limit)
    return samples * ndimage.uniform_filter1d(ndimage.minimum_filter1d(room, 2 * width), width)


def _opus(samples: Samples, tag: str) -> bytes:
    """Through FFmpeg, because libsndfile pads every file with 700 bytes."""
    file = io.BytesIO()
    with av.open(file, "w", "ogg", options={"fflags": "bitexact"}) as container:
        stream = container.add_stream("libopus", RATE, {"frame_duration": "60"}, layout="mono", bit_rate=BITRATE)
        stream.metadata["artist"] = tag
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        container.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()
