"""What only a maker can mend is shown whole. The messages come from the code that raises them."""

import errno
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest
from msgspec.structs import replace

from pi_table.app import config
from pi_table.devices import DeviceError, gpiod_factory, rpigpio_factory
from pi_table.devices.access import denied
from pi_table.devices.pins import _Input
from pi_table.games.inputs import Button
from pi_table.storage.files import FileError
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.scene import HEIGHT, Scene, Text
from pi_table.views.kit.texts import Texts
from pi_table.views.render.lettering import Lettering
from pi_table.views.render.paint import render
from pi_table.views.stage.overlays import trouble

SIZES = [(320, 240), (800, 480), (1920, 1080)]
HOLDERS = [None, "lg", "onewire@4", "w1", "spi0 CS0", "pi-table", "HOME_AUTOMATION_DOORBELL_DAEMON"]  # 31 at most
PATHS = [
    config.BOOT_CONFIG,
    Path("/home/somebody/Documents/projects/raspberry-pi/party-games/pi-table/firmware/pi-table.toml"),
]
FAULTY = [
    "[pins]\ncentre = 4",
    "[tango]\nnonsense = 1",
    "[leds]\nchip = 'ws2811'",
    f"[table]\nlanguage = '{'x' * 90}'",
    "[sound]\ncard = The little loudspeaker that is under the table, beside the power supply",
    f"[{'long_' * 50}]\n" * 2,
]


def refusal(call, *arguments):
    with pytest.raises((DeviceError, FileError)) as raised:
        call(*arguments)
    return str(raised.value)


def rpigpio_fails(error, doing="detect edges on GPIO17"):
    with rpigpio_factory._explained(doing):
        raise error


@pytest.fixture
def about_pins(mocker):
    def held(holder, pin):
        chip = Mock()
        chip.get_info.return_value = SimpleNamespace(label="pinctrl-bcm2711", num_lines=27)
        chip.get_line_info.return_value = SimpleNamespace(used=True, consumer=holder)
        return refusal(gpiod_factory.GpiodFactory.require_free, SimpleNamespace(chip=chip), pin)

    device = mocker.MagicMock(**{"__str__.return_value": "/dev/gpiochip0"})
    device.stat.return_value = SimpleNamespace(st_rdev=0, st_mode=0, st_gid=0)
    mocker.patch.object(gpiod_factory, "Path").return_value.glob.return_value = []  # none of this computer's chips
    mocker.patch("pi_table.devices.pins.InputDevice", side_effect=RuntimeError("Failed to add edge detection"))
    return [
        *(held(holder, pin) for holder in HOLDERS for pin in (4, 17)),
        held(None, 27),
        refusal(gpiod_factory.find_chip),
        str(denied(device, "gpio")),
        *(str(gpiod_factory.GpiodPin._failed("GPIO4", OSError(code, "Busy"))) for code in (errno.EBUSY, errno.ENODEV)),
        refusal(_Input, Button.CENTRE, 17, None, None),
        refusal(rpigpio_fails, ImportError("No module named 'RPi'")),
        refusal(rpigpio_fails, RuntimeError("Cannot determine SOC peripheral base address")),
    ]


def about_the_config():
    return [refusal(config.load, path, lambda _, text=text: text) for path in PATHS for text in FAULTY]


def ink(shape, size):
    """Where it lands on a display."""
    picture = render(Scene("#000000", (shape,)), size)
    picture.set_colorkey("#000000")
    return picture.get_bounding_rect()


def faults(scene, message, size):
    lettering, texts = Lettering(size[1] / HEIGHT), [shape for shape in scene.shapes if isinstance(shape, Text)]
    places = [ink(text, size) for text in texts]
    for text, place in zip(texts, places, strict=True):
        lines, drawn_size, is_whole = lettering.fit(text)
        # Centred, and with room to spare, nothing can be cut from it.
        uncut = replace(text, text="\n".join(lines), size=drawn_size, width=1000, align="centre")
        if not is_whole or place.width < lettering.draw(uncut).get_bounding_rect().width - 3:
            yield f"cut off: {text.text}"
        if not pygame.Rect((0, 0), size).inflate(-4, -4).contains(place) or len(place.collidelistall(places)) > 1:
            yield f"no room: {text.text}"
    if "".join(message.split()) != "".join(texts[1].text.split()):
        yield f"shortened: {message}"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_every_message_is_shown_whole(about_pins, size, language):
    say = Texts(language)
    screens = [("pins", message, "waiting") for message in about_pins]
    screens += [("config", message, footer) for message in about_the_config() for footer in ("mend", "last_good")]
    assert [
        fault
        for title, message, footer in screens
        for fault in faults(trouble(say(f"trouble.{title}"), message, say(f"trouble.{footer}")), message, size)
    ] == []


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("align", ["left", "right"])
def test_a_line_that_is_drawn_wider_than_it_was_measured_keeps_its_ends_and_its_margin(size, align):
    text = Text("config.txt and reboot, or choose another pin", 160, 120, 14, width=1000, align="centre")
    lettering = Lettering(size[1] / HEIGHT)
    measured = lettering._measure(text.text) * text.size / 100 + 0.01
    tight = replace(text, width=measured, align=align)
    assert ink(tight, size).width == pytest.approx(ink(text, size).width, abs=1)
    edge = 160 + measured / 2 * (1 if align == "right" else -1)
    assert getattr(ink(tight, size), align) == pytest.approx(size[0] / 2 + (edge - 160) * size[1] / HEIGHT, abs=6)
