import subprocess
import sys

from pi_table import __version__

HEALTH = """
import sys
from pi_table.app.spared import import_sparingly
import_sparingly()
import pi_table.app.checkup.checks
assert "importlib.metadata" not in sys.modules
"""


def test_the_command_and_the_module_tell_it_alike(cli):
    module = subprocess.check_output([sys.executable, "-m", "pi_table", "--version"], text=True)
    assert cli("--version").stdout == module == f"pi-table {__version__}\n"


def test_a_running_table_can_tell_it_to_a_phone_without_loading_importlib_metadata():
    subprocess.run([sys.executable, "-c", HEALTH], check=True)
