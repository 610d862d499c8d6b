"""Choosing gpiozero's pin factory. Only the chosen one is imported."""

import os

from gpiozero import Factory

from pi_table.devices import DeviceError
from pi_table.devices.wiring import Pins


def open_factory(pins: Pins) -> Factory:
    """The pin factory that the config names, and never another in its place."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "").strip().lower() == "mock" or pins.factory == "mock":
        from pi_table.devices.mock_pins import MockPins

        return MockPins()
    if pins.factory == "rpigpio":
        from pi_table.devices.rpigpio_factory import open_rpigpio

        return open_rpigpio(pins)
    try:
        from pi_table.devices.gpiod_factory import GpiodFactory
    except ImportError as error:
        raise DeviceError(
            f"Real buttons need Linux and gpiod 2 ({error}). On this computer, use `pi-table sim`."
        ) from error
    return GpiodFactory(pins.chip, needs=pins.buttons.values())
