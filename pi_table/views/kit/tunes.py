"""The table's own tunes."""

from typing import Literal

from msgspec import Struct

from pi_table.games.inputs import MS


class Note(Struct, frozen=True):
    """One note of a tune."""

    hz: float  # 0 is a rest
    ms: int
    glide_to_hz: float | None = None
    voice: Literal["soft", "reed"] = "soft"


Tune = tuple[Note, ...]


C5, D5, E5, G5, A5, C6 = 523, 587, 659, 784, 880, 1047

CHIME_US = 180 * MS  # the voice waits this long for a new screen's chime

TICK = (Note(A5, 45),)
GO_ON = (Note(E5, 55), Note(A5, 80))
FANFARE = (
    *(Note(hz, 130, voice="reed") for hz in (C5, E5, G5)),
    Note(C6, 260, voice="reed"),
    Note(G5, 130),
    Note(C6, 520),
)
SCALE = tuple(Note(hz, 220) for hz in (C5, D5, E5, G5, A5, C6))
JOINED = tuple((note,) for note in SCALE)
TANGO = SNEAK = FANFARE
AWARD = SCALE[2:]
BEAT_US = 500 * MS  # of the tango


def length_us(tune: Tune) -> int:
    return sum(note.ms for note in tune) * MS
