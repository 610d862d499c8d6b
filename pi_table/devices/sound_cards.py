"""Which sound cards there are, which of them is likeliest to be heard, and which is a microphone."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from pi_table.devices import Absent
from pi_table.devices.screens import hdmi_connector
from pi_table.table.equipment import SpeakerKind

CARDS = Path("/proc/asound/cards")
REFUSALS = ("none", "off", "no", "false", "nei", "ingen")  # in place of a microphone's name
T = TypeVar("T")

# USB and HDMI say when something is plugged in. The amplifier's card is there whether it is wired or not.
_LIKELIEST_FIRST: tuple[SpeakerKind, ...] = ("usb", "tv", "amplifier", "other", "jack", "screen")


class SoundCard(Struct, frozen=True):
    """An ALSA card that can play."""

    number: int  # a card that is pulled and plugged in again while it is open gets a new one
    id: str
    driver: str
    name: str
    kind: SpeakerKind

    def __str__(self) -> str:
        known = self.kind in ("usb", "tv")
        return f"{self.id} ({self.name})" + ("" if known else ", whose driver can't tell whether a speaker is there")

    @property
    def devices(self) -> tuple[str, str]:
        """To try in turn. vc4 takes only IEC958 subframes, which plughw can't make before ALSA 1.2.12."""
        direct, converting = f"plughw:CARD={self.id}", f"sysdefault:CARD={self.id}"
        return (converting, direct) if self.kind in ("tv", "screen") else (direct, converting)


class CaptureCard(Struct, frozen=True):
    """An ALSA card that can capture, and its first device that does."""

    number: int
    id: str
    name: str
    pcm: int

    def __str__(self) -> str:
        return f"{self.id} ({self.name})"

    @property
    def device(self) -> str:
        return f"plughw:CARD={self.id},DEV={self.pcm}"

    @property
    def node(self) -> str:
        return f"pcmC{self.number}D{self.pcm}c"


def cards() -> list[SoundCard]:
    """The likeliest first, without microphones and HDMI ports that lead to no speaker. Empty off Linux."""
    found = [
        SoundCard(int(number), card, driver, name, kind)
        for number, card, driver, name in _listed()
        if _plays(CARDS.with_name(f"card{number}")) and (kind := _kind(f"{card} {driver} {name}".lower()))
    ]
    return sorted(found, key=lambda card: _LIKELIEST_FIRST.index(card.kind))


def cards_to_try(name: str = "", chosen: str = "") -> list[SoundCard]:
    """The one chosen at the table if it is there, and then those that have the config's `name`."""
    found = cards()
    named = [card for card in found if name.lower() in f"{card.id} {card.driver} - {card.name}".lower()]
    wanted = list(dict.fromkeys([*(card for card in found if card.id == chosen), *named]))
    if name and not wanted:
        raise Absent(
            f'No sound card that can play is named "{name}" (found: {", ".join(card.id for card in found) or "none"}). '
            "Plug it in, or change `card` under [sound] in the config."
        )
    return wanted


def find_microphone(name: str = "") -> CaptureCard:
    """USB comes first, and one that can't play before a speaker or a dongle, whose input may be an empty socket."""
    ranked = []
    for number, card, driver, title in _listed():
        folder, kind = CARDS.with_name(f"card{number}"), _kind(f"{card} {driver} {title}".lower())
        pcms = [int(each.name[3:-1]) for each in folder.glob("pcm*c")]
        if pcms and (name or kind in ("usb", "other")):
            ranked.append((kind != "usb", _plays(folder), CaptureCard(int(number), card, title, min(pcms))))
    return named_microphone(name, [card for *_, card in sorted(ranked, key=lambda each: each[:2])])


def refuses_microphones(name: str) -> bool:
    return name.strip().lower() in REFUSALS


def named_microphone(name: str, found: Sequence[T]) -> T:
    """The first that has the config's `name`."""
    if refuses_microphones(name):
        raise Absent("The config refuses any microphone.")
    for each in found:
        if name.strip().lower() in str(each).lower():
            return each
    if not name:
        raise Absent("No microphone is plugged in.")
    raise Absent(
        f'No microphone is named "{name}" (found: {", ".join(map(str, found)) or "none"}). '
        "Plug it in, or change `microphone` under [sound] in the config."
    )


def _listed() -> list[tuple[str, str, str, str]]:
    """Each card's number, id, driver and name."""
    try:
        return re.findall(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", CARDS.read_text(errors="replace"), re.MULTILINE)
    except OSError:
        return []


def _plays(folder: Path) -> bool:
    return any(folder.glob("pcm*p")) or not any(folder.glob("pcm*c"))


def _kind(words: str) -> SpeakerKind | None:
    if "usb-audio" in words:
        return "usb"
    if "max98357a" in words:
        return "amplifier"
    if port := re.search(r"vc4-?hdmi-?(\d?)", words):
        if (connector := hdmi_connector(int(port[1] or 0))) is None:
            return "screen"
        if connector.connected and connector.takes_sound:
            return "tv" if connector.is_tv else "screen"
        return None
    return "screen" if "hdmi" in words else "jack" if "headphones" in words else "other"
