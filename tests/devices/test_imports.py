import subprocess
import sys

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
