"""Installed away from the checkout, it still has its art, fonts, texts, clips, garden and page. Needs the network."""

import os
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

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


@pytest.fixture(scope="module", params=[wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def tools(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", request.param(folder))
    return folder / "venv/bin"


def test_it_plays_both_games_to_the_end(tmp_path, tools):
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    assert run(tools / "python", "-c", PLAY, cwd=tmp_path).endswith("tango True\nepleslang True\n[True, True]\n")
    assert "wins!" in run(tools / "pi-table", cwd=tmp_path)


def test_it_serves_the_whole_page(tmp_path, tools):
    page = ROOT / "pi_table/phone/page"
    files = [file for file in page.rglob("*.*") if file.parent.name != "words"]
    command = [tools / "pi-table", "phone", "--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"RUNTIME_DIRECTORY": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = urlsplit(server.stdout.readline().strip())
            browser = HTTPConnection(url.netloc)

            def get(path):
                browser.request("GET", path, headers={"Authorization": f"Bearer {url.query.removeprefix('key=')}"})
                response = browser.getresponse()
                assert response.status == 200, path
                return response.read()

            assert get("/") == (page / "index.html").read_bytes()
            assert [get(f"/page/{file.relative_to(page)}") for file in files] == [file.read_bytes() for file in files]
            assert b'"tango:name"' in get("/words/nb.json")
            assert b"<svg" in get("/art/people/fox.svg")
            assert get("/font.ttf").startswith(b"\0\1\0\0")
            browser.close()
        finally:
            server.terminate()
