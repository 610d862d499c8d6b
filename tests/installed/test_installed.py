"""Installed away from the checkout, the table plays, speaks, hears and serves its page. Needs the network."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from pi_table import __version__
from tests.phone.stand import Phone

ROOT = Path(__file__).parents[2]
RELEASE = f"pi_table-{__version__}"
WHEEL = f"{RELEASE}-py3-none-any.whl"


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """`make dist` builds the wheel from the sdist, and fails unless both pass `twine check --strict`."""
    folder = tmp_path_factory.mktemp("dist")
    run("make", "dist", f"DIST={folder}", cwd=ROOT)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def tools(request, tmp_path_factory):
    source = request.getfixturevalue("dist") / WHEEL if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    venv = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--quiet", "--no-compile", source)
    return venv / "bin"


@pytest.fixture
def party(tmp_path, tools):
    """Has the installed Python do a part of party.py, in a folder that has the tests and nothing else."""
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    command = tools / "python", "-m", "tests.installed.party"
    return lambda part: json.loads(run(*command, part, cwd=tmp_path).splitlines()[-1])  # after pygame's greeting


def test_the_sdist_and_the_wheel_hold_the_whole_package_and_nothing_stray(dist):
    package = set(run("git", "ls-files", "pi_table", cwd=ROOT).splitlines())
    beside = {".gitignore", "CHANGELOG.md", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml"}
    with tarfile.open(dist / f"{RELEASE}.tar.gz") as sdist, ZipFile(dist / WHEEL) as wheel:
        assert {name.removeprefix(f"{RELEASE}/") for name in sdist.getnames()} == package | beside
        assert {name for name in wheel.namelist() if not name.startswith(f"{RELEASE}.dist-info/")} == package


def test_the_command_tells_the_version_that_pip_installed(tmp_path, tools):
    ask = "from importlib.metadata import version; print('pi-table', version('pi-table'))"
    assert run(tools / "pi-table", "--version", cwd=tmp_path) == run(tools / "python", "-c", ask, cwd=tmp_path)


def test_it_plays_both_games_to_the_end_and_has_sound_for_all_that_it_says(party):
    games = party("play")
    assert list(games) == ["tango", "epleslang"]
    for game in games.values():
        assert "Mester!" in game["words"]
        assert {"fanfare", "tango"} <= game["sounds"].keys() and min(game["sounds"].values()) > 3000, game["sounds"]
        for peaks in game["peaks"]["en"], game["peaks"]["nb"]:
            assert "over.again" in peaks and min(peaks.values()) > 3000, peaks


def test_with_no_screen_the_command_tells_a_game(tmp_path, tools):
    assert "wins!" in run(tools / "pi-table", cwd=tmp_path)


def test_it_learns_a_players_calls_and_settles_a_challenge_of_a_right_one_and_of_a_wrong_one(party):
    assert party("hear") == {"cow": [None, None], "cat": ["table", 2]}


def test_the_daemon_plays_both_games_with_voice_and_music_and_a_phone_finds_the_winners(party):
    told = party("serve")
    assert told["voices"]["tango"] > 3000 and told["voices"]["epleslang"] > 3000
    epleslang, tango = told["history"]
    assert (tango["game"], tango["winners"], tango["seats"][0]["name"]) == ("tango", [1], "Åse")
    assert epleslang["game"] == "epleslang" and epleslang["winners"]


def test_it_serves_the_whole_page(tmp_path, tools):
    page = ROOT / "pi_table/phone/page"
    files = [file for file in page.rglob("*.*") if file.parent.name != "words"]
    command = [tools / "pi-table", "phone", "--host", "127.0.0.1", "--port", "0"]
    environment = os.environ | {"RUNTIME_DIRECTORY": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            phone = Phone(server.stdout.readline().strip())

            def get(path):
                answer = phone.get(path)
                assert answer.status == 200, path
                return answer.body

            assert get("/") == (page / "index.html").read_bytes()
            assert [get(f"/page/{file.relative_to(page)}") for file in files] == [file.read_bytes() for file in files]
            assert b'"tango:name"' in get("/words/nb.json")
            assert b"<svg" in get("/art/people/fox.svg")
            assert get("/font.ttf").startswith(b"\0\1\0\0")
        finally:
            server.terminate()
