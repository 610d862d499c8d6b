"""A Pi needs no compiler. This asks the package index, so it lives with the other tests that download."""

import pytest

from tests.kernel.rig.cache import run
from tests.kernel.rig.disk import PIP, requirements


@pytest.mark.parametrize(("python", "glibc"), [("3.11", 36), ("3.13", 41)], ids=["bookworm", "trixie"])
def test_everything_has_an_aarch64_wheel(python, glibc, tmp_path):
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    target = [f"--python-version={python}", *(f"--platform={tag}_aarch64" for tag in tags)]
    run(*PIP, "download", "--only-binary=:all:", *target, "--dest", tmp_path, *requirements())
    compiled = {wheel.name.split("-")[0] for wheel in tmp_path.glob("*aarch64.whl")}
    assert {"aiohttp", "gpiod", "msgspec", "multidict", "pygame_ce", "yarl"} <= compiled
    assert {"ifaddr", "segno"} <= {wheel.name.split("-")[0] for wheel in tmp_path.glob("*-any.whl")}
