"""Installed away from the checkout, it still has its pictures, fonts, texts, clips and garden. Needs the network."""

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
from pi_table.app.voice import Voice
from pi_table.devices.speaker import silent_mixer
from pi_table.views.render.paint import render
from tests import tour

assert pi_table.__file__.startswith(sys.prefix), pi_table.__file__
for game in games.NAMES:
    frames = tour.frames(game, pathlib.Path(tempfile.mkdtemp(dir=".")), random.Random(1), language="nb")
    for _, frame in frames:
        render(frame.scene)
    print(game, any("Mester" in getattr(shape, "text", "") for _, frame in frames for shape in frame.scene.shapes))
with silent_mixer():
    print([len(samples) > 20_000 for samples in Voice("nb").samples(["youngest", "epleslang:lesson.moon"])])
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
    assert run(tools / "python", "-c", PLAY, cwd=tmp_path).endswith("tango True\nepleslang True\n[True, True]\n")
    assert "wins!" in run(tools / "pi-table", cwd=tmp_path)
