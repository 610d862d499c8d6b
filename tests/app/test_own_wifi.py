"""The table's side of its own Wi-Fi: what it offers and shows, and what it asks of systemd."""

import re
from typing import get_args

import pytest

from pi_table.games.inputs import SECOND
from pi_table.phone import WIFI_WANTED
from pi_table.table.equipment import WifiObstacle
from pi_table.views.kit.scene import Code
from pi_table.views.kit.texts import Texts
from tests import tour
from tests.driver import CENTRE, Driver
from tests.storage.test_results import HOUR


def at_a_cabin(table, server, wifi="off"):
    table.hold(CENTRE)
    table.choose("row.phone")
    tell(table, server, trouble="no_network", wifi=wifi)


def tell(table, server, **serving):
    server.say("serving", **serving)
    table.wait(SECOND)


def codes(table):
    return [shape.text for shape in table.frame.scene.shapes if isinstance(shape, Code)]


@pytest.fixture
def asked(table, connect):
    at_a_cabin(table, server := connect(table))
    table.press(CENTRE)
    return server


def test_it_is_offered_then_joined_by_one_code_and_the_page_is_the_next(table, connect, runtime):
    at_a_cabin(table, server := connect(table))
    assert "its own Wi-Fi?" in table.words and not (runtime / WIFI_WANTED).exists()
    table.press(CENTRE)
    wanted = runtime / WIFI_WANTED
    name, password = re.fullmatch(r"(pi-table-[a-z0-9]{4})\n([a-z0-9]{12})\n", wanted.read_text()).groups()
    assert wanted.stat().st_mode & 0o777 == 0o600
    tell(table, server, trouble="no_network", wifi="starting")
    assert "Starting" in table.words
    tell(table, server, url=tour.URL, wifi="up")
    assert codes(table) == [f"WIFI:T:WPA;S:{name};P:{password};;"] and password in table.words
    table.press(CENTRE)
    assert codes(table) == [tour.URL]
    table.press(CENTRE)
    assert table.screen == "attract"


def test_a_slap_says_no(table, connect, runtime):
    at_a_cabin(table, connect(table))
    table.press(1)
    assert table.screen == "attract" and not (runtime / WIFI_WANTED).exists()


@pytest.mark.parametrize("serving", [{"url": tour.URL, "wifi": "off"}, {"trouble": "no_network", "wifi": "absent"}])
def test_it_is_not_offered_beside_a_network_or_without_its_unit(table, connect, runtime, serving):
    at_a_cabin(table, server := connect(table))
    tell(table, server, **serving)
    table.press(CENTRE)
    assert table.screen == "attract" and not (runtime / WIFI_WANTED).exists()


@pytest.mark.parametrize("obstacle", get_args(WifiObstacle))
def test_what_is_in_its_way_is_named_with_the_mend(table, asked, obstacle):
    tell(table, asked, trouble="no_network", wifi=obstacle)
    assert all(Texts("en")(key) in table.words for key in (f"phone.{obstacle}", f"phone.mend.{obstacle}"))


def test_it_comes_back_the_same_after_a_power_cut(table, asked, connect, runtime):
    before = (runtime / WIFI_WANTED).read_text()
    (runtime / WIFI_WANTED).unlink()
    connect(Driver(table.folder))
    assert (runtime / WIFI_WANTED).read_text() == before


@pytest.mark.parametrize("by", ["the menu", "the night"])
def test_it_ends_with_the_page_and_with_the_evening(table, asked, runtime, by):
    password = (runtime / WIFI_WANTED).read_text().split()[1]
    table.press(1)
    if by == "the menu":
        table.hold(CENTRE)
        table.choose("row.stop_page")
    else:
        table.wait(9 * HOUR)
        table.press(1)
    assert not (runtime / WIFI_WANTED).exists() and password not in (table.folder / "page.json").read_text()
