"""pi_table/devices/wiring.py is the one source: firmware/, hardware/ and the docs must agree with it."""

import re

import pytest
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from hardware.tools.pinmap import HEADER, place, uses
from pi_table.devices.wiring import BUS_PINS, Leds, Pins
from tests.guides import HARDWARE, ROOT

GUIDE = (HARDWARE / "table.md").read_text()
BOOT = [line for line in (ROOT / "firmware/config.txt").read_text().splitlines() if not line.startswith("#")]
PAGES = [*HARDWARE.glob("*.md"), *HARDWARE.glob("pictures/*.svg"), *ROOT.glob("docs/**/*.md"), ROOT / "README.md"]

# Fixed in the Pi's silicon.
SPI0 = {7, 8, 9, 10, 11}
I2S = {18, 19, 20, 21}
ADD_ON_EEPROM = {0, 1}


def collisions(pins: Pins) -> set[int]:
    taken = [*pins.buttons.values(), *pins.lamps.values(), pins.backlight]
    taken += {*BUS_PINS, *SPI0, *I2S, *ADD_ON_EEPROM}
    return {pin for pin in taken if taken.count(pin) > 1}


def disagreements(pins: Pins) -> set[str]:
    """The pages and drawings that put a signal on another pin."""
    return {
        page.relative_to(ROOT).as_posix()
        for page in PAGES
        for use, gpio in uses(pins).items()
        for said in re.findall(re.escape(use) + r": (GPIO\d+, pin \d+)", page.read_text())
        if said != place(gpio)
    }


def test_no_pin_has_two_jobs():
    assert collisions(Pins()) == set()
    assert BUS_PINS.keys() >= SPI0 | I2S


@pytest.mark.parametrize("pin", sorted(SPI0 | I2S | {Pins().centre}))
def test_a_lamp_on_a_bus_or_a_button_would_be_noticed(pin):
    assert collisions(replace(Pins(), centre_lamp=pin)) == {pin}


def test_the_header_is_the_one_that_gpiozero_knows():
    board = MockFactory(revision="c03111").board_info.headers["J8"].pins
    names = {"3.3 V": "3V3", "5 V": "5V", "ground": "GND"}
    assert [names.get(pin, f"GPIO{pin}") for pin in HEADER] == [board[number].name for number in range(1, 41)]


def test_the_drawings_and_docs_agree_with_the_pin_map():
    assert disagreements(Pins()) == set()


@pytest.mark.parametrize(
    "change",
    [{"centre": 14}, {"centre_lamp": 14}, {"backlight": 14}, {"seats": Pins().seats[::-1]}],
    ids=lambda change: next(iter(change)),
)
def test_a_pin_changed_in_the_software_alone_would_be_noticed(change):
    assert "hardware/pictures/header.svg" in disagreements(replace(Pins(), **change))


def test_the_guide_takes_its_jumper_from_a_free_pin():
    (gpio,) = map(int, re.findall(r"--jumper (\d+)", GUIDE))
    assert gpio not in uses(Pins()).values()
    assert f"jumper from header pin {HEADER.index(gpio) + 1} " in GUIDE


def test_only_the_centre_is_on_a_pin_with_the_boards_own_pull_up():
    # The schematic gives it a smaller resistor, and a lamp there would light from power-on.
    assert {Pins().centre, Pins().backlight} == {2, 3}


def test_the_boot_settings_claim_the_bus_pins_and_free_the_rest():
    pins = uses(Pins())
    (display,) = [set(line.split(",")) for line in BOOT if line.startswith("dtoverlay=fbtft,")]
    assert display >= {"spi0-0", f"dc_pin={pins['display DC']}", f"reset_pin={pins['display reset']}"}
    assert Leds().device == "/dev/spidev0.1"
    assert set(BOOT) >= {"dtparam=spi=on", "dtparam=i2c_arm=off", "dtoverlay=max98357a,no-sdmode"}
