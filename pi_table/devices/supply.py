"""The Pi's under-voltage alarm."""

from contextlib import suppress
from pathlib import Path

HWMON = Path("/sys/class/hwmon")
HOLDS_S = 2  # the kernel asks the firmware this often, and clears what it is told
MEND = "Use a stronger supply or thicker leads, or lower `budget_ma` under [leds]."


def find_alarm() -> Path | None:
    for name in HWMON.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm")
    return None


def is_raised(alarm: Path) -> bool:
    return alarm.read_text().strip() != "0"
