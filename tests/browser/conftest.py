import shutil
from contextlib import ExitStack

import pytest

from tests.browser import party
from tests.browser.live_table import LiveTable
from tests.browser.phone import Phone, chromium
from tests.browser.webkit import webkit_phone


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def table(tmp_path):
    """A new table, with a deck for short games."""
    with LiveTable(tmp_path, party.RACES) as live:
        yield live


@pytest.fixture(scope="session")
def past(tmp_path_factory):
    return party.play_many_games(tmp_path_factory.mktemp("past"))


@pytest.fixture
def old_table(tmp_path, past):
    """One that has players, and more than a page of history."""
    with LiveTable(shutil.copytree(past, tmp_path / "state"), party.RACES) as live:
        yield live


@pytest.fixture
def phones(browser):
    """Opens the page on another phone. In every test, no request may leave the table and nothing may go wrong."""
    opened = []

    def scan(table, url=None, refused=(), **options):
        """Chromium logs a refusal as an error, so `refused` has those that are meant to come."""
        opened.append((phone := Phone(browser, **options), table.origin, refused))
        return phone.scan(url or table.url)

    yield scan
    for phone, _, _ in opened:
        phone.context.close()
    for phone, origin, refused in opened:
        assert [url for url in phone.requests if not url.startswith(f"{origin}/")] == []
        assert [error for error in phone.errors if not any(str(each) in error for each in refused)] == []


@pytest.fixture
def phone(table, phones):
    return phones(table)


@pytest.fixture
def webkit_phones(tmp_path_factory):
    """As `phones`, in Safari's engine."""
    opened = []
    with ExitStack() as stack:

        def scan(table, refused=()):
            opened.append((phone := stack.enter_context(webkit_phone(tmp_path_factory.mktemp("webkit"))), refused))
            return phone.scan(table.url)

        yield scan
        for phone, refused in opened:
            assert [error for error in phone.errors if not any(each in error for each in refused)] == []
