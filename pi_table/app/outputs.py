"""Frames out to the lamps, the display, the LEDs and the speaker."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pi_table.app.config.sections import Config
from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.devices import now_us
from pi_table.devices.pins import Panel
from pi_table.devices.speaker import RATE, Mixer, Speaker
from pi_table.devices.strip import Apa102, Strip
from pi_table.games.inputs import Shown
from pi_table.table.messages import Input
from pi_table.table.preferences import LEVELS, Preferences
from pi_table.views.frame import Cue, Frame, Lights, Tune
from pi_table.views.render import leds, synth
from pi_table.views.scene import Scene

if TYPE_CHECKING:
    from pi_table.devices.display import Display


@dataclass(frozen=True)
class Parts:
    """How to connect each device. The simulator brings its own display and strip."""

    display: Callable[[], "Display"]
    strip: Callable[[], Strip]
    speaker: Callable[[], Speaker]

    @staticmethod
    def real(config: Config) -> "Parts":
        def display() -> "Display":
            from pi_table.devices.display import Framebuffer

            return Framebuffer(config.display)

        return Parts(display, lambda: Apa102(config.leds), lambda: Mixer(config.sound))


class Canvas:
    """A display with its painter. Reports each reveal once, when it is on the glass."""

    def __init__(self, display: "Display", post: Callable[[Input], None]) -> None:
        import pygame

        from pi_table.views.render.paint import Painter

        self._device = display
        self._painter = Painter(pygame.Surface(display.size, depth=32))
        self._post = post
        self._reveal = 0

    def show(self, picture: tuple[Scene, int]) -> None:
        scene, reveal = picture
        if changed := self._painter.paint(scene):
            self._device.show(self._painter.surface, changed)
        if reveal and reveal != self._reveal:
            self._post(Shown(now_us(), reveal))
        self._reveal = reveal

    def close(self) -> None:
        self._device.close()


class _TunePlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker

    def show(self, sound: tuple[Tune, float, int]) -> None:
        tune, loudness, sent_at = sound
        if tune and now_us() - sent_at < 500_000:  # one that waited for a retry would only confuse
            self._speaker.play(synth.synthesise(tune, RATE, loudness))

    def close(self) -> None:
        self._speaker.close()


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

    def __init__(self, parts: Parts, config: Config, post: Callable[[Input], None]) -> None:
        self._layout = config.leds
        self._display = DeviceThread(Reconnecting("display", lambda: Canvas(parts.display(), post)))
        self._strip = DeviceThread(Reconnecting("LEDs", parts.strip))
        # Tried seldom, since ALSA logs each failure.
        self._speaker = DeviceThread(Reconnecting("sound", lambda: _TunePlayer(parts.speaker())), retry_s=30)
        self.threads = (self._display, self._strip, self._speaker)
        self._picture: tuple[Scene, int] | None = None
        self._lights: tuple[Lights, int] | None = None
        self._cue: Cue | None = None
        self._audible = False

    def present(self, frame: Frame, preferences: Preferences, awake: bool = True) -> None:
        """Sends on only what has changed."""
        self._show_picture(frame)
        self._show_lights(frame.lights, preferences.brightness)
        self._play(frame.cue, preferences.volume if awake else 0)

    def _show_picture(self, frame: Frame) -> None:
        if self._picture != (frame.scene, frame.reveal):
            self._picture = (frame.scene, frame.reveal)
            self._display.send(self._picture)

    def _show_lights(self, lights: Lights, brightness: int) -> None:
        if self._lights != (lights, brightness):
            self._lights = (lights, brightness)
            self._strip.send(leds.pixels(lights, self._layout, 0.25 + 0.75 * brightness / LEVELS))

    def _play(self, cue: Cue | None, volume: int) -> None:
        """The card is opened as soon as there may be sound, and let go of while there can be none."""
        tune = cue.tune if cue and cue != self._cue else ()
        if volume and (tune or not self._audible):
            self._speaker.send((tune, (volume / LEVELS) ** 2, now_us()))
        elif not volume and self._audible:
            self._speaker.send(None)
        self._cue, self._audible = cue or self._cue, volume > 0
