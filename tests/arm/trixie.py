"""Debian Trixie for arm64, which Pi OS is made from, and its Python under QEMU."""

from pathlib import Path

from card.prepare import SYSTEMS
from tests.kernel.rig.cache import cached, run
from tests.kernel.rig.disk import PIP, requirements

[TRIXIE] = [system for system in SYSTEMS if system.name == "Trixie"]
EMULATOR = "qemu-aarch64-static"


def unpack(packages: list[str], root: Path) -> None:
    """With all that they depend on. Their scripts aren't run, since this machine can't run them."""
    mirror = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[0]
    options = "--variant=extract", "--arch=arm64", "--skip=check/qemu", *(f"--include={name}" for name in packages)
    run("mmdebstrap", *options, "trixie", root, mirror)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")


def python(root: Path) -> list[str | Path]:
    """The command, on the processor of a Pi 3 or a Zero 2 W."""
    return [EMULATOR, "-cpu", "cortex-a53", "-L", root, root / "usr/bin/python3"]


def python_root() -> Path:
    """Python, with the product's dependencies in /wheels."""

    def build(out: Path) -> None:
        unpack(["python3", "libasound2t64", "libstdc++6"], out / "root")
        options = "--only-binary=:all:", "--no-compile", *TRIXIE.pip_options()
        run(*PIP, "install", *options, "--target", out / "root/wheels", *requirements())

    return cached("arm-python", [Path(__file__), *requirements()], build) / "root"


def compile_all(folder: Path) -> None:
    """Or the emulated Pi would spend its first start on that."""
    run(*python(python_root()), "-m", "compileall", "-q", folder)
