"""The microphone's check, and its test: a level meter, and then what it heard is played back."""

import math
import sys
import time
from array import array
from contextlib import closing

import click

from pi_table.app.checkup.installed import Installed
from pi_table.app.ears.levels import is_flat, measure, peak
from pi_table.app.ears.recorder import MUTED
from pi_table.app.health import MICROPHONE
from pi_table.app.outputs.sounds import for_replay, length_us
from pi_table.app.outputs.to_play import loudness_at
from pi_table.devices import Absent, DeviceError
from pi_table.devices.microphone import FULL_SCALE, Capture, CardMicrophones
from pi_table.devices.sound_cards import find_microphone, refuses_microphones
from pi_table.devices.speaker import Mixer
from pi_table.devices.wiring import SoundConfig
from pi_table.games.inputs import SECOND
from pi_table.storage.files import printable
from pi_table.table.settings.preferences import LEVELS, Preferences

LISTEN_S, READINGS = 5, 50
METER_DB, METER_WIDTH = 60, 40
QUIETEST_DB, LOUDEST_DB = -40, -0.5
ABOVE_THE_ROOM_DB = 12
GAIN = "its capture level in `alsamixer` (F6, then F4), and keep that with `sudo alsactl store`."


def report(name: str, table: Installed) -> str:
    """It opens nothing. Being without one is a warning only for somebody who has asked for one."""
    ears = table.preferences.ears
    if refuses_microphones(name):
        return "the config refuses any"
    try:
        card = find_microphone(name)
    except Absent:
        if name or ears != "off":
            raise
        return "none is plugged in, and none is needed"
    if ears != "off" and table.health.running and (use := table.health.parts.get(MICROPHONE)) and not use.works:
        raise Absent(f"The running table heard nothing when it last listened. {use.detail}")
    return f"{card}; the ears are {ears}"


def test(sound: SoundConfig, table: Installed) -> bool:
    """Says whether a call was heard well, and could be played back. It needs no buttons."""
    try:
        with closing(CardMicrophones(sound.microphone).open()) as capture:
            click.echo(printable(f"\nListening to {capture.where} for {LISTEN_S} seconds. Moo from the farthest seat."))
            heard = _listen(capture)
        fault = _fault(heard)
        if not is_flat(heard):
            _play_back(heard, sound, table.preferences)
            if sys.stdin.isatty() and not click.confirm("Did you hear yourself?", default=True):
                fault = fault or "The replay wasn't heard. Try `pi-table doctor --test sound`."
    except DeviceError as error:
        fault = str(error)
        if table.health.running:
            fault += " Stop the table first: `sudo systemctl stop pi-table`."
    click.echo(printable(f"  fail  Microphone: {fault}" if fault else "  ok    Microphone"))
    return not fault


def _listen(capture: Capture) -> bytes:
    heard = b""
    for _ in range(READINGS):
        time.sleep(LISTEN_S / READINGS)
        heard += (latest := b"".join(chunk.samples for chunk in capture.read()))
        if latest:
            click.echo(f"\r{_meter(peak(array('h', latest)))}", nl=False)
    call, room = map(_decibels, measure(heard))
    click.echo(f"\nThe call reached {call:.0f} dB, and the room {room:.0f} dB.")
    return heard


def _fault(heard: bytes) -> str | None:
    call, room = map(_decibels, measure(heard))
    if is_flat(heard):
        return MUTED
    if call > LOUDEST_DB:
        return f"The call was too loud for it. Move it away, or turn down {GAIN}"
    if call < room + ABOVE_THE_ROOM_DB:
        return "No call stood out from the room. Move it nearer to the players, and away from fans and speakers."
    if call < QUIETEST_DB:
        return f"The call was faint. Move it nearer, or turn up {GAIN}"
    return None


def _play_back(heard: bytes, sound: SoundConfig, preferences: Preferences) -> None:
    with closing(Mixer(sound, preferences.speaker)) as speaker:
        click.echo(printable(f"Playing it back on {speaker.where}."))
        replay = for_replay(heard)
        speaker.say(iter([replay]), loudness_at(preferences.volume or LEVELS))
        time.sleep(length_us(replay) / SECOND)


def _decibels(level: int) -> float:
    return 20 * math.log10(max(level, 1) / FULL_SCALE)


def _meter(level: int) -> str:
    filled = round(METER_WIDTH * max(0, 1 + _decibels(level) / METER_DB))
    return f"  [{'#' * filled:{METER_WIDTH}}] {_decibels(level):3.0f} dB"
