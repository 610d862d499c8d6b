"""RPi.GPIO, or rpi-lgpio in its place as on current Pi OS: gpiozero's own factory, with errors that give the mend."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path

from gpiozero import Factory, Pin

from pi_table.devices import Absent, DeviceError
from pi_table.devices.pins import ANY_40_PIN_BOARD
from pi_table.devices.wiring import Pins

MEND = (
    "Current Pi OS needs rpi-lgpio as its RPi.GPIO: `sudo apt install python3-rpi-lgpio`, or "
    "`pip install '.[legacy]'` in a clone. Or set factory = \"gpiod\" under [pins] in the config."
)


def open_rpigpio(pins: Pins) -> Factory:
    """Nothing is refused by the board or the kernel: what works depends on which of the two libraries this is."""
    _find_header(pins)
    with _explained("start"), _folder_for_lgpio():
        from gpiozero.pins.rpigpio import RPiGPIOFactory, RPiGPIOPin

        class ExplainedPin(RPiGPIOPin):  # type: ignore[misc]
            def _enable_event_detect(self) -> None:
                with _explained(f"detect edges on {self}"):  # the original can't, from kernel 6.6 on
                    super()._enable_event_detect()

        class ExplainedFactory(RPiGPIOFactory):  # type: ignore[misc]
            def pin(self, name: int) -> Pin:
                with _explained(f"use GPIO{name}"):
                    return super().pin(name)

            def _get_revision(self) -> int:
                return ANY_40_PIN_BOARD

        factory = ExplainedFactory()
    factory.pin_class = ExplainedPin
    return factory


def _find_header(pins: Pins) -> None:
    """rpi-lgpio can't say who holds a line, and some of its releases guess the chip's number."""
    with suppress(ImportError, Absent):
        from pi_table.devices.gpiod_factory import GpiodFactory

        with closing(GpiodFactory(pins.chip, needs=pins.buttons.values())) as header:
            os.environ.setdefault("RPI_LGPIO_CHIP", header.chip.get_info().name.removeprefix("gpiochip"))
            os.environ.setdefault("RPI_LGPIO_REVISION", f"{ANY_40_PIN_BOARD:x}")


@contextmanager
def _folder_for_lgpio() -> Iterator[None]:
    """As it is imported, lgpio opens a pipe in the working folder, which under systemd is read-only."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["LG_WD"] = str(Path.cwd())
        yield


@contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise DeviceError(f"RPi.GPIO is not installed ({error}). {MEND}") from error
    except Exception as error:  # lgpio's errors have no narrower base
        raise DeviceError(f"RPi.GPIO can't {doing} ({error}). {MEND}") from error
