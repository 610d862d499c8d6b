"""The table's own tunes."""

from pi_table.games.inputs import MS
from pi_table.views.kit.frame import Note, Tune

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


def length_us(tune: Tune) -> int:
    return sum(note.ms for note in tune) * MS
