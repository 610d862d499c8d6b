import logging
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.phone.stand import Daemon, Running


@pytest.fixture
def folder():
    """With a path that is short enough for a socket."""
    with TemporaryDirectory() as name:
        yield Path(name)


@pytest.fixture
def start_daemon(folder):
    with ExitStack() as started:
        yield lambda at=folder, **more: started.enter_context(closing(Daemon(at, **more)))


@pytest.fixture
def daemon(start_daemon):
    return start_daemon()


@pytest.fixture
def start_server(folder, caplog):
    """Whatever a test does to a server, it must log no error."""
    with ExitStack() as started:
        yield lambda folders=(folder,), **more: started.enter_context(closing(Running(folders, **more)))
    logged = caplog.get_records("call") + caplog.records
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


@pytest.fixture
def phone(daemon, start_server):
    return start_server().phone()
