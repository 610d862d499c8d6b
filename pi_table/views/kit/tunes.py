"""The table's own music and sounds, by name. Their scores are in music/, and `make music` renders them."""

import json
from functools import cache
from pathlib import Path
from typing import final

from msgspec import Struct

from pi_table.games.inputs import MS

SOUNDS = Path(__file__).parents[1] / "sounds"
RENDERED = SOUNDS / "rendered.json"  # each sound's length, and a hash of the score that it was made from

CHIME_US = 180 * MS  # the voice waits this long for a new screen's chime
BEAT_US = 500 * MS  # of the tango


@final
class Tune(Struct, frozen=True):
    """A piece of music, or a short sound."""

    name: str


def rising(name: str, count: int) -> tuple[Tune, ...]:
    """A sound that is rendered at several pitches."""
    return tuple(Tune(f"{name}-{place}") for place in range(count))


TICK = Tune("tick")
GO_ON = Tune("go-on")
FANFARE = Tune("fanfare")
SCALE = Tune("scale")
AWARD = Tune("award")
JOINED = rising("joined", 6)
TANGO = Tune("tango")
SNEAK = Tune("sneak")


def file_of(tune: Tune) -> Path:
    return SOUNDS / f"{tune.name}.ogg"


def length_us(tune: Tune) -> int:
    return _lengths_ms()[tune.name] * MS


@cache
def _lengths_ms() -> dict[str, int]:
    return {name: entry["ms"] for name, entry in json.loads(RENDERED.read_bytes()).items()}
