import subprocess
from contextlib import closing

import pytest

from tests.kernel.guest.board import Board
from tests.kernel.guest.daemon import RACES, Daemon


@pytest.fixture(scope="session", autouse=True)
def _no_text_console():
    subprocess.run(["systemd/console", "off"], check=True)


@pytest.fixture
def board():
    with closing(Board()) as board:
        yield board


@pytest.fixture
def start(board, tmp_path):
    started = []

    def start(config=RACES, state=tmp_path / "state", speaks=False, **options):
        """QEMU is very slow at decoding and at painting, so the voice, the music and motion are off unless wanted."""
        if not speaks and state == tmp_path / "state" and not state.exists():
            state.mkdir()
            (state / "choices.json").write_text('{"voice": "off", "music": 0, "calm": true}')
        started.append(Daemon(board, tmp_path / str(len(started)), config, state, **options))
        return started[-1]

    yield start
    for daemon in started:
        daemon.process.kill()
        daemon.process.wait()


@pytest.fixture
def race(start):
    """A tarantula has just been turned up."""
    table = start()
    table.sit_down()
    assert table.lay()["card"] == "tarantula"
    return table
