"""Installed away from the checkout, it still has its pictures, fonts, texts and garden. Needs the network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLAY = """
import pathlib, random, sys, tempfile
import pi_table
from pi_table import games
from pi_table.views.render.paint import render
from tests import tour

assert pi_table.__file__.startswith(sys.prefix), pi_table.__file__
for game in games.NAMES:
    frames = tour.frames(game, pathlib.Path(tempfile.mkdtemp(dir=".")), random.Random(1), language="nb")
    for _, frame in frames:
        render(frame.scene)
    print(game, any(getattr(shape, "text", "") == "Seire i kveld" for shape in frames[-1][1].scene.shapes))
"""


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("pi_table-*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_it_plays_both_games_to_the_end(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv" / "bin"
    run(tools / "pip", "install", "--quiet", source(tmp_path))
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    assert run(tools / "python", "-c", PLAY, cwd=tmp_path).endswith("tango True\nepleslang True\n")
    assert "wins!" in run(tools / "pi-table", cwd=tmp_path)
