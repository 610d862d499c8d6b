import subprocess
import sys
from pathlib import Path

# What macOS or Windows lacks.
CODE = """
import subprocess, sys
sys.modules.update(dict.fromkeys(["gpiod", "periphery", "fcntl", "grp"]))
from pi_table.devices import display, factories, microphone, mock_pins, pins, speaker, strip, systemd, wiring
from pi_table.app.inbox import Inbox
inbox = Inbox()
inbox.watch(pins.Panel(wiring.Pins(), mock_pins.MockPins()))
inbox.wait(0)
"""


def test_the_simulators_devices_need_nothing_of_linux():
    subprocess.run([sys.executable, "-c", CODE], check=True)


def test_the_console_needs_no_library_since_a_first_boot_moves_it_before_any_is_installed():
    code = "import sys; sys.modules['fcntl'] = sys; import pi_table.app.console"  # Windows has no fcntl
    subprocess.run([sys.executable, "-S", "-c", code], cwd=Path(__file__).parents[2], check=True)
