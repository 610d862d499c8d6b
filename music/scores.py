"""From the text in scores/ to notes in time.

band.toml has the instruments, stings.toml the short sounds, and each piece has a file. Its `mix` gives each part's
level in dB. A part is a row of notes, which is repeated if it is shorter than its section:

    bandoneon = "r:2 a4. g#4. a4. d5!:3 e5:1 f5.:2 r | e5!:3 d5:1 c#5.:2 d5. a4!:6 r:2"

    c4  f#5  bb3  d4+f4   middle C, a sharp, a flat, and two notes together
    r  x                  a rest, and a hit on a drum or an effect
    *  1  3  5  8         the bar's chord from `chords`, and its root, third, fifth and octave
    c5>g4                 a slide
    !  .                  an accent, and staccato
    :3                    three steps long, as are the notes that follow
    |                     a bar line, which is checked
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from music import levels

SCORES = Path(__file__).with_name("scores")
PIECES = ("tango", "sneak")
DRUMS = 128  # the bank of the kits
PLAIN, ACCENTED = 84, 112  # MIDI velocities
STACCATO = 0.5

_LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_SIGNS = {"": 0, "#": 1, "b": -1}
_CHORDS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10)}
_NOTE = re.compile(r"(?P<keys>[^>!.:]+)(>(?P<to>[^!.:]+))?(?P<accent>!?)(?P<short>\.?)(:(?P<steps>\d+))?")


class Instrument(Struct, frozen=True, forbid_unknown_fields=True):
    program: int
    bank: int = 0
    key: str = "c4"
    reverb: int = 40


class Piece(Struct, forbid_unknown_fields=True):
    step_ms: int
    bar: int  # in steps
    form: list[str]
    mix: dict[str, float]
    sections: dict[str, dict[str, str]]


class Sting(Struct, forbid_unknown_fields=True):
    ms: int
    play: dict[str, str]
    step_ms: int = 100
    db: float = 0
    mix: dict[str, float] = {}
    transpose: list[int] = []


class Note(NamedTuple):
    at_ms: int
    ms: int
    keys: tuple[int, ...]
    velocity: int
    slide: int  # in semitones, by its end


class Part(NamedTuple):
    instrument: Instrument
    db: float  # beside the other parts
    notes: list[Note]


class Score(NamedTuple):
    ms: int
    loops: bool
    lufs: float
    peak_db: float
    parts: list[Part]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:16]


def read(folder: Path = SCORES) -> dict[str, Score]:
    """By the names of their sounds. Raises `ValueError` for a mistake in one."""

    def load(name: str, kind: Any) -> Any:
        return msgspec.toml.decode((folder / f"{name}.toml").read_bytes(), type=kind)

    band = load("band", dict[str, Instrument])
    scores = {name: _piece(load(name, Piece), band) for name in PIECES}
    for name, sting in load("stings", dict[str, Sting]).items():
        family = {f"{name}-{place}": up for place, up in enumerate(sting.transpose)} or {name: 0}
        scores |= {member: _sting(sting, up, band) for member, up in family.items()}
    return scores


def _piece(piece: Piece, band: dict[str, Instrument]) -> Score:
    """A part that is shorter than its section is repeated."""
    played: dict[str, list[Note]] = {player: [] for player in piece.mix}
    bar_ms, at_ms = piece.bar * piece.step_ms, 0
    for name in piece.form:
        section = dict(piece.sections[name])
        chords = section.pop("chords").split()
        for player, text in section.items():
            steps = 1
            for number, (chord, bar) in enumerate(zip(chords, cycle(text.split("|")))):
                notes = list(_notes(bar, band[player], piece.step_ms, at_ms + number * bar_ms, steps, chord))
                if sum(steps for _, steps in notes) != piece.bar:
                    raise ValueError(f"{name}, {player}: the bar {bar.strip()!r} is not {piece.bar} steps long")
                played[player] += [note for note, _ in notes if note.keys]
                steps = notes[-1][1]
        at_ms += len(chords) * bar_ms
    parts = [Part(band[player], piece.mix[player], notes) for player, notes in played.items()]
    return Score(at_ms, True, levels.MUSIC_LUFS, levels.PEAK_DB, parts)


def _sting(sting: Sting, up: int, band: dict[str, Instrument]) -> Score:
    parts = []
    for player, text in sting.play.items():
        notes = [note for note, _ in _notes(text, band[player], sting.step_ms) if note.keys]
        notes = [note._replace(keys=tuple(key + up for key in note.keys)) for note in notes]
        parts.append(Part(band[player], sting.mix.get(player, 0), notes))
    return Score(sting.ms, False, levels.STING_LUFS + sting.db, levels.PEAK_DB, parts)


def _notes(
    text: str, instrument: Instrument, step_ms: int, at_ms: int = 0, steps: int = 1, chord: str = "C"
) -> Iterator[tuple[Note, int]]:
    """Each with its steps. A rest has no keys."""
    for word in text.split():
        if not (found := _NOTE.fullmatch(word)):
            raise ValueError(f"{word!r} is not a note")
        steps = int(found["steps"] or steps)
        keys = tuple(key for name in found["keys"].split("+") for key in _keys(name, instrument, chord))
        slide = _keys(found["to"], instrument, chord)[0] - keys[-1] if found["to"] else 0
        ms = round(steps * step_ms * (STACCATO if found["short"] else 1))
        yield Note(at_ms, ms, keys, ACCENTED if found["accent"] else PLAIN, slide), steps
        at_ms += steps * step_ms


@cache
def _keys(name: str, instrument: Instrument, chord: str) -> tuple[int, ...]:
    if not (found := re.fullmatch(r"([A-G][#b]?)(m|7|)", chord)):
        raise ValueError(f"{chord!r} is not a chord")
    lowest, tones = _key(instrument.key), _CHORDS[found[2]]
    root = lowest + (_key(f"{found[1].lower()}4") - lowest) % 12
    match name:
        case "r":
            return ()
        case "x":
            return (lowest,)
        case "*":
            return tuple(sorted(lowest + (root + tone - lowest) % 12 for tone in tones))
        case "1" | "3" | "5" | "8":
            return (root + {"1": 0, "3": tones[1], "5": 7, "8": 12}[name],)
    return (_key(name),)


def _key(name: str) -> int:
    if not (found := re.fullmatch(r"([a-g])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is not a pitch")
    return _LETTERS[found[1]] + _SIGNS[found[2]] + 12 * (int(found[3]) + 1)
