"""Installed away from the checkout, the table plays, speaks, hears and serves its page. Needs the network."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.phone.stand import Phone

ROOT = Path(__file__).parents[2]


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


@pytest.fixture
def party(tmp_path, tools):
    """Has the installed Python do a part of party.py, in a folder that has the tests and nothing else."""
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    command = tools / "python", "-m", "tests.installed.party"
    return lambda part: json.loads(run(*command, part, cwd=tmp_path).splitlines()[-1])  # after pygame's greeting


def test_it_plays_both_games_to_the_end_and_has_sound_for_all_that_it_says(party):
    games = party("play")
    assert list(games) == ["tango", "epleslang"]
    for game in games.values():
        assert "Mester!" in game["words"]
        assert "fanfare" in game["sounds"] and min(game["sounds"].values()) > 3000, game["sounds"]
        for peaks in game["peaks"]["en"], game["peaks"]["nb"]:
            assert "over.again" in peaks and min(peaks.values()) > 3000, peaks


def test_with_no_screen_the_command_tells_a_game(tmp_path, tools):
    assert "wins!" in run(tools / "pi-table", cwd=tmp_path)


def test_it_learns_a_players_calls_and_settles_a_challenge_of_a_right_one_and_of_a_wrong_one(party):
    assert party("hear") == {"cow": [None, None], "cat": ["table", 2]}


def test_a_phone_names_a_player_and_finds_their_win(party):
    [game] = party("serve")
    assert (game["game"], game["winners"], game["seats"][0]["name"]) == ("tango", [1], "Åse")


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
