import os
import pickle
import re
import subprocess
import sys
from functools import cache
from tempfile import TemporaryDirectory

import pytest

from tests.arm import trixie
from tests.kernel.rig.cache import CACHE, REPO, run
from tests.kernel.rig.disk import PIP


class Python:
    """An interpreter that runs the product from its wheel, and fails at a warning that isn't a library's own."""

    def __init__(self, command, *paths):
        self._command = [*command, "-P", "-W", "default"]
        self._environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (*paths, REPO)))}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling is most of an emulated start
        self.work = cache(lambda *task: pickle.loads(self.run("-m", "tests.arm.workout", *task)))

    def run(self, *arguments):
        with TemporaryDirectory() as folder:
            command = [*self._command, *map(str, arguments)]
            done = subprocess.run(command, cwd=folder, env=self._environment, capture_output=True)
        errors = done.stderr.decode()
        assert done.returncode == 0, errors
        for file, kind in re.findall(r"^(.*):\d+: (\w*Warning): ", errors, re.MULTILINE):
            # An open file is reported from wherever the collector happened to run.
            assert file.startswith((str(CACHE), sys.prefix)) and kind != "ResourceWarning", errors
        return done.stdout

    def cli(self, *arguments):
        return self.run("-m", "pi_table", *arguments).decode()


@pytest.fixture(scope="session")
def product(tmp_path_factory):
    folder = tmp_path_factory.mktemp("product")
    run(*PIP, "install", "--no-deps", "--no-compile", "--target", folder, REPO)
    return folder


@pytest.fixture(scope="session")
def arm(product):
    root = trixie.python_root()
    return Python(trixie.python(root), product, root / "wheels")


@pytest.fixture(scope="session")
def native(product):
    return Python([sys.executable], product)
