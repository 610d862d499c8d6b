"""Frames out to the lamps, the display, the LEDs and the speaker."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from pi_table.app.config.sections import Config
from pi_table.app.device_thread import Device, DeviceThread, Reconnecting, T
from pi_table.app.ears.tape import Tape
from pi_table.app.health import Use
from pi_table.app.outputs.to_play import Jingle, Sound, Utterance, loudness_at
from pi_table.devices import now_us
from pi_table.devices.microphone import NO_MICROPHONES, CardMicrophones, Microphones
from pi_table.devices.pins import Panel
from pi_table.devices.speaker import Mixer, Speaker
from pi_table.devices.strip import SpiStrip, Strip
from pi_table.table.messages import Input
from pi_table.table.settings.preferences import LEVELS, Preferences, Wordiness
from pi_table.views.kit.frame import Cue, Frame, Lights, Speech
from pi_table.views.kit.scene import Scene
from pi_table.views.render import leds

if TYPE_CHECKING:
    from pi_table.devices.display import Display

REVIEW_S = 2.0  # how often the choice of display and sound card is, and the LEDs' frame is sent again over any noise
PICTURE_FIRST_S = 1.0  # the longest that the sound card waits for the first picture, which its work would hold up
HEAD_START_S = 0.001  # the longest that the loop stands back for a card, so that other threads don't delay it


class Parts(Struct, frozen=True):
    """How to connect each device. The simulator brings its own display, strip and microphone."""

    display: Callable[[], "Display"]
    strip: Callable[[], Strip]
    speaker: Callable[[str], Speaker]  # given the card that was chosen at the table
    microphones: Microphones = NO_MICROPHONES
    on_a_pi: bool = False  # so there may be a supply to watch, sound cards to choose from, and a console

    @staticmethod
    def real(config: Config) -> "Parts":
        def display() -> "Display":
            from pi_table.devices.display import Framebuffer

            return Framebuffer(config.display)

        microphones = CardMicrophones(config.sound.microphone)
        return Parts(display, lambda: SpiStrip(config.leds), partial(Mixer, config.sound), microphones, on_a_pi=True)


class _Picture(NamedTuple):
    scene: Scene
    reveal: int
    upcoming: Scene | None = None


class Lamps:
    """The buttons' lamps and the backlight. They are only pins, so they are set at once, with no thread."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._awake = False

    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None:
        self._panel.light(frame.lights.lamps)
        if awake != self._awake:
            self._awake = awake
            self._panel.backlight(awake)


class Outputs:
    """The display, the LEDs and the speaker, each on a thread of its own."""

    def __init__(
        self,
        parts: Parts,
        config: Config,
        post: Callable[[Input], None],
        on_use: Callable[[str, Use], None],
        recordings: Path | None,
        tape: Tape,
    ) -> None:
        def thread(name: str, connect: Callable[[], Device[T]]) -> DeviceThread[T]:
            return DeviceThread(Reconnecting(name, connect, partial(on_use, name)), review_s=REVIEW_S)

        def canvas() -> Device[_Picture]:
            from pi_table.app.outputs.canvas import Canvas

            return Canvas(parts.display(), report)

        def sound_player() -> Device[Sound]:
            self._display.wait_for_first_try(PICTURE_FIRST_S)
            from pi_table.app.outputs.sounds import SoundPlayer

            return SoundPlayer(parts.speaker, recordings, tape)

        def report(news: Input) -> None:
            post(news)
            self._reported.set()

        self._reported = threading.Event()
        self._layout = config.leds
        self._display = thread("display", canvas)
        self._strip = thread("LEDs", parts.strip)
        self._speaker = thread("sound", sound_player)
        self.threads = (self._display, self._strip, self._speaker)
        self._picture: _Picture | None = None
        self._lights: tuple[Lights, int] | None = None
        self._cue: Cue | None = None
        self._speech: Speech | None = None
        self._sound: Sound | None = None

    def present(self, frame: Frame, preferences: Preferences, awake: bool = True) -> None:
        """Sends on only what has changed."""
        self._show_picture(frame)
        self._show_lights(frame.lights, preferences.brightness)
        self._play(frame, preferences, preferences.volume if awake else 0)

    def prepare(self, upcoming: Scene | None) -> None:
        """Has the display paint this out of sight, once it has shown the latest frame."""
        if self._picture and self._picture.upcoming != upcoming:
            self._picture = self._picture._replace(upcoming=upcoming)
            self._display.send(self._picture)

    def _show_picture(self, frame: Frame) -> None:
        before = self._picture
        if before and (before.reveal, before.scene) == (frame.reveal, frame.scene):
            return
        self._picture = _Picture(frame.scene, frame.reveal)
        self._reported.clear()
        self._display.send(self._picture)
        if before and frame.reveal not in (0, before.reveal):
            self._reported.wait(HEAD_START_S)

    def _show_lights(self, lights: Lights, brightness: int) -> None:
        if self._lights != (lights, brightness):
            self._lights = (lights, brightness)
            self._strip.send(leds.pixels(lights, self._layout, 0.25 + 0.75 * brightness / LEVELS))

    def _play(self, frame: Frame, preferences: Preferences, volume: int) -> None:
        """The card is opened as soon as there may be sound, and let go of while there can be none."""
        before, cue = self._sound, frame.cue
        jingle, utterance = (before.jingle, before.utterance) if before else (None, None)
        if cue and cue != self._cue:
            jingle = Jingle(cue.tune, now_us())
        if frame.speech != self._speech:
            if utterance:
                utterance.is_cut_off = True
            utterance = _utterance(frame.speech, preferences.voice)
        self._cue, self._speech = cue or self._cue, frame.speech
        loudness, music = loudness_at(volume), frame.music if preferences.music else None
        music_loudness = loudness * preferences.music / LEVELS
        sound = Sound(preferences.speaker, loudness, jingle, utterance, frame.tunes_ahead, music, music_loudness)
        self._sound = sound if volume else None
        if self._sound != before:
            self._speaker.send(self._sound)


def _utterance(speech: Speech | None, voice: Wordiness) -> Utterance | None:
    if speech is None or (voice == "off" and not speech.replay):
        return None
    keys = () if voice == "off" else speech.lines
    if voice == "all":
        keys += speech.extras
    return Utterance(speech.language, keys, speech.replay)
