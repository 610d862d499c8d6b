"""Sound, through SDL's mixer."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from pi_table.devices import Absent, DeviceError
from pi_table.devices.wiring import SoundConfig

RATE = 22050
CARDS = Path("/proc/asound/cards")

_AMPLIFIER = "max98357a"
_BUFFER = 512  # 23 ms. The mixer wakes once a buffer, so a shorter one costs more CPU in silence


class Speaker(Protocol):
    """Where the sound goes."""

    def play(self, samples: bytes) -> None:
        """Start mono, signed 16-bit samples at `RATE`, over whatever is playing. Never blocks."""

    def close(self) -> None: ...


def cards() -> dict[str, str]:
    """Every ALSA card's id and description. Empty off Linux."""
    try:
        text = CARDS.read_text(errors="replace")
    except OSError:
        return {}
    return dict(re.findall(r"^ *\d+ \[(\S+) *\]: (.*)$", text, re.MULTILINE))


def find_card(name: str = "") -> str | None:
    """The id of the card with this name, or else of the amplifier. None is the system's default."""
    found = cards()
    for card, description in found.items():
        if (name.lower() or _AMPLIFIER) in f"{card} {description}".lower():
            return card
    if name:
        raise Absent(
            f'No sound card is named "{name}" (found: {", ".join(found) or "none"}). '
            "Change `card` under [sound] in the config."
        )
    return None


class Mixer:
    """Keeps the card open until `close`, because the amplifier pops each time that it starts."""

    def __init__(self, sound: SoundConfig) -> None:
        import pygame

        self.card = find_card(sound.card)
        if (
            sys.platform == "linux"
            and not cards()
            and os.environ.keys().isdisjoint(("SDL_AUDIODRIVER", "PULSE_SERVER"))
        ):
            raise Absent("There is no sound card. On a Pi, check the amplifier's line in config.txt.")
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SDL swallows SIGTERM
        if sys.platform == "linux":
            _hush_alsa()
        if self.card:
            # SDL lists its devices only after opening the default one, which fails on an idle HDMI port.
            os.environ.setdefault("SDL_AUDIODRIVER", "alsa")
            os.environ["AUDIODEV"] = f"plughw:CARD={self.card}"
        try:
            pygame.mixer.init(RATE, -16, 1, _BUFFER, allowedchanges=0)
        except pygame.error as error:
            raise DeviceError(
                f"Can't open {f'the sound card {self.card}' if self.card else 'a sound card'} ({error}). "
                "Check that there is one, that libasound2 is installed and that you are in the group audio."
            ) from error

    def play(self, samples: bytes) -> None:
        import pygame

        if self.card and self.card not in cards():  # SDL would play on into nothing
            raise Absent(f"The sound card {self.card} has gone. Plug it in again.")
        try:
            pygame.mixer.find_channel(force=True).play(pygame.mixer.Sound(buffer=samples))
        except pygame.error as error:
            raise DeviceError(f"Can't play a sound ({error}). Check it with `pi-table doctor`.") from error

    def close(self) -> None:
        import pygame

        pygame.mixer.quit()


def _hush_alsa() -> None:
    """ALSA would log several lines at each try of a card that won't open, and one at each underrun."""
    import ctypes

    with suppress(OSError):
        # Any C function that ignores its arguments will do. A Python one would make SDL's thread wait for the GIL.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
