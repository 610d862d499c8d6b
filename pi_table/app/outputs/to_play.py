"""What the loop sends to the speaker's thread."""

from msgspec import Struct

from pi_table.games.inputs import Span
from pi_table.table.settings.preferences import LEVELS
from pi_table.views.kit.tunes import Tune

LOUDEST = 0.7  # the voice, a sting and the ducked music then fit together, even if their peaks meet


class Jingle(Struct, frozen=True):
    """A tune, and when it was asked for."""

    tune: Tune
    sent_at: int


class Utterance(Struct, eq=False):
    """Lines to say. The loop marks it when they are no longer wanted, since decoding them takes a while."""

    language: str
    keys: tuple[str, ...]
    replay: Span | None = None
    is_cut_off: bool = False


class Sound(Struct, frozen=True):
    """All that should be heard. The thread may skip one of these, so each repeats what still holds."""

    card: str
    loudness: float
    jingle: Jingle | None
    utterance: Utterance | None
    tunes_ahead: tuple[Tune, ...] = ()
    music: Tune | None = None
    music_loudness: float = 0


def loudness_at(volume: int) -> float:
    return float(LOUDEST * (volume / LEVELS) ** 1.5)
