import tempfile
from pathlib import Path

import pytest

from tests.app.page_server import Server, phones_of


@pytest.fixture
def runtime(monkeypatch):
    """As under systemd."""
    with tempfile.TemporaryDirectory() as short_path:
        monkeypatch.setenv("RUNTIME_DIRECTORY", short_path)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{short_path}/notify")
        yield Path(short_path)


@pytest.fixture
def connect(runtime):
    opened = []

    def open_phones(table, examine=dict):
        opened.append(phones := phones_of(table, examine))
        table.inbox.watch(phones)
        table.presenters.append(phones)
        table.subscribers.append(phones.on_effect)
        server = Server(table, runtime)
        opened.append(server.socket)
        return server

    yield open_phones
    for each in opened:
        each.close()
