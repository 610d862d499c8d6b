"""The Makefile, on a computer whose Pythons are stand-ins: this one's, which claims another version."""

import shutil
import subprocess
import sys

import pytest

from card.prepare import REPO

PYTHON = """#!{real} -S
import pathlib, shutil, sys
sys.version_info, sys.version = {version}, "{name}"
match sys.argv[1:]:
    case ["--version"]:
        print("Python {name}")
    case ["-c", code]:
        exec(code)
    case ["-m", "venv", *_, folder]:
        shutil.rmtree(folder, ignore_errors=True)
        (tools := pathlib.Path(folder, "bin")).mkdir(parents=True)
        pathlib.Path(folder, "pyvenv.cfg").touch()
        shutil.copy(__file__, tools / "python")
        if not {has_pip}:
            sys.exit("ensurepip is not available")
        for tool in "pip", "pi-table":
            shutil.copy(__file__, tools / tool)
    case arguments:
        print("{name} runs", *arguments, sep="|")
"""


class Computer:
    def __init__(self, folder):
        self.path, self.checkout = folder / "bin", folder / "checkout"
        self.path.mkdir()
        for tool in "make", "rm", "touch":
            (self.path / tool).symlink_to(shutil.which(tool))
        named = "Makefile", "pyproject.toml", "voice/requirements.txt"
        for file in *(REPO / name for name in named), *REPO.glob("*.mk"), *REPO.glob("[a-z]*/**/*.mk"):
            (copy := self.checkout / file.relative_to(REPO)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)

    def install(self, command, name, has_pip=True):
        version = tuple(map(int, name.split(".")))
        (self.path / command).write_text(PYTHON.format(real=sys.executable, **locals()))
        (self.path / command).chmod(0o755)

    def run(self, *command, **environment):
        environment["PATH"] = str(self.path)
        done = subprocess.run(command, cwd=self.checkout, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def venvs(self):
        return list(self.checkout.glob(".venv*"))


@pytest.fixture
def mac(tmp_path):
    mac = Computer(tmp_path)
    mac.install("python3", "3.9.6")
    return mac


@pytest.mark.parametrize("target", ["run", "test", "voice"])
def test_an_old_python_is_told_so_and_nothing_is_left(mac, target):
    status, said = mac.run("make", target)
    assert status and "pi-table needs Python 3.11 or later. This is: Python 3.9.6" in said
    assert mac.venvs() == []


def test_a_newer_python_on_the_path_is_used_and_installs_once(mac):
    mac.install("python3.14", "3.14.0")
    first, second = mac.run("make", "run")[1], mac.run("make", "run")[1]
    assert "3.14.0 runs|install" in first and "3.14.0 runs|sim" in first
    assert "install" not in second and "3.14.0 runs|sim" in second


@pytest.mark.parametrize("fault", ["too old", "its Python is gone", "no pip"])
def test_a_broken_venv_is_made_again(mac, fault):
    mac.install("python3.12", "3.12.1")
    mac.run("python3" if fault == "too old" else "python3.12", "-m", "venv", ".venv")
    (mac.checkout / ".venv/.run").touch()
    if fault != "too old":
        (mac.checkout / ".venv/bin" / ("pip" if fault == "no pip" else "python")).unlink()
    status, said = mac.run("make", "run")
    assert status == 0 and "3.12.1 runs|install" in said and "3.12.1 runs|sim" in said


def test_debian_without_python3_venv_is_left_with_nothing(mac):
    mac.install("python3", "3.11.2", has_pip=False)
    status, said = mac.run("make", "run")
    assert (status, mac.venvs()) == (2, []) and "ensurepip" in said


def test_an_old_python_makes_a_card_with_what_make_is_told_and_not_what_the_environment_has(mac):
    ubuntu_with_conda = {"LANGUAGE": "en_US:en", "LANG": "C", "BUILD": "x86_64-conda-linux-gnu"}
    assert mac.run("make", "card", **ubuntu_with_conda) == (0, "3.9.6 runs|card/prepare.py|\n")
    said = mac.run("make", "card", "BOOT=/Åse's kort", "LANGUAGE=nb", "country=great britain", **ubuntu_with_conda)[1]
    assert said == "3.9.6 runs|card/prepare.py|/Åse's kort|LANGUAGE=nb|country=great britain\n"


def test_a_misspelt_choice_is_passed_on_to_be_refused(mac):
    assert mac.run("make", "card", "COUNTY=NO")[1] == "3.9.6 runs|card/prepare.py||COUNTY=NO\n"


def test_a_venv_is_not_deleted_when_no_other_can_be_made(mac):
    mac.run("python3", "-m", "venv", ".venv")
    assert mac.run("make", "run")[0] and (mac.checkout / ".venv/bin/pip").exists()


def test_the_module_tells_an_old_python_so_before_it_imports_anything(mac):
    status, said = mac.run("python3", "-c", (REPO / "pi_table/__main__.py").read_text())
    assert (status, said) == (1, "pi-table needs Python 3.11 or later. This is: Python 3.9.6\n")
