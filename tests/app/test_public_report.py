"""The form for a report from a real Pi asks for the doctor's JSON, which is then posted for all to read."""

import json

from pi_table.app.phones.keys import Keyring
from pi_table.games.inputs import MS
from pi_table.storage.store import Store
from pi_table.table.requests import AddPlayer, SetHelp
from tests.browser.live_table import LiveTable
from tests.browser.party import RACES, begin, race_to_the_end
from tests.phone.stand import Phone

NAME = "Gunnhild"


def test_neither_the_doctors_nor_the_pages_has_a_name_the_key_or_the_wifis_password(cli, machine, tmp_path):
    store = Store(tmp_path)
    Keyring(store).make_network()
    store.flush(0)
    with LiveTable(tmp_path, RACES) as table:
        table.press(1, 2)
        table.ask(AddPlayer(NAME, "fox", seat=1))
        table.ask(SetHelp("tango", table.table.people[1].who, 1))
        begin(table)
        race_to_the_end(table, lambda: {1: 300 * MS, 2: 400 * MS})
        phone = Phone(table.url)
        reports = cli("doctor", "--json").stdout, phone.get("/api/health?download=1").body.decode()
        network = json.loads((tmp_path / "page.json").read_text())["network"]
    for report in reports:
        assert "the table is running" in report  # so it is of this table
        assert [each for each in (NAME, phone.key, network["name"], network["password"]) if each in report] == []
