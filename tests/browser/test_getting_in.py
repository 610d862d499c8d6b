"""The key, other sites, and finding the table again."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.phone.stand import until
from tests.storage.test_results import HOUR

OFF_THE_AIR = ["net::ERR_"]


@pytest.fixture
def other_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><title>Another site</title><body>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_wrong_key_says_how_to_get_in_and_the_right_one_leaves_the_address(table, phones):
    phone = phones(table, f"{table.origin}/?key=wrong", refused=[401])
    expect(phone.main).to_contain_text("an old code or link no longer works")
    expect(phone.main).to_contain_text("Skann koden på bordet")
    assert phone.context.request.get(f"{table.origin}/api/table").status == 401
    phone.scan(table.url)
    expect(phone.main).to_contain_text("Slap to play!")
    assert phone.page.url == f"{table.origin}/"
    phone.scan(f"{table.origin}/?key=yesterdays")
    expect(phone.main).to_contain_text("Slap to play!")


def test_another_site_can_neither_act_nor_read_through_a_guests_browser(table, browser, other_site):
    """It is on the same host, so the browser does send the cookie."""
    phone = Phone(browser).scan(table.url)
    page, address = phone.page, f"{table.origin}/api/do"
    change = json.dumps({"do": "add_player", "name": "x=y", "picture": "fox"})
    attempt = """([address, options]) =>
        fetch(address, { credentials: "include", ...options }).then(answer => answer.type, () => "blocked")"""
    as_json = {"method": "POST", "body": change, "headers": {"Content-Type": "application/json"}}
    page.goto(other_site)
    assert page.evaluate(attempt, [address, as_json]) == "blocked"
    assert page.evaluate(attempt, [address, as_json | {"mode": "no-cors"}]) in ("blocked", "opaque")
    assert page.evaluate(attempt, [f"{table.origin}/api/players", {}]) == "blocked"
    with page.expect_response(address) as answer:
        page.evaluate(
            """([action, name, value]) => {
                const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
                const form = document.body.appendChild(make("form", { action, method: "post", enctype: "text/plain" }));
                form.append(make("input", { name, value }));
                form.submit();
            }""",
            [address, *change.split("=")],
        )
    assert (answer.value.status, table.table.people.roster.people) == (403, {})

    page.wait_for_url(address)
    phone.scan(table.origin)
    assert (page.evaluate(attempt, [address, as_json]), len(table.table.people.roster.people)) == ("basic", 1)
    phone.context.close()


def test_it_says_that_the_network_is_lost_keeps_the_typing_and_catches_up(table, phones):
    phone = phones(table, refused=OFF_THE_AIR)
    table.press(1)
    phone.seat(1).get_by_role("button", name="Tap to add a name").tap()
    phone.page.keyboard.type("Kim")
    phone.context.set_offline(True)
    expect(phone.trouble).to_contain_text("No contact with the table")
    phone.tap("Save")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("The table didn’t answer")
    table.press(2)
    phone.context.set_offline(False)
    expect(phone.trouble).to_be_hidden()
    expect(phone.seat(2)).to_contain_text("Tap to add a name")
    phone.tap("Save")
    expect(phone.seat(1)).to_contain_text("Kim")


def test_it_waits_for_a_table_that_restarts(table, phone):
    table.press(1)
    phone.name_seat(1, "Kim")
    table.switch_off()
    expect(phone.trouble).to_contain_text("The table isn’t running")
    table.switch_on()
    expect(phone.trouble).to_be_hidden()
    expect(phone.seat(1)).to_contain_text("Empty")
    phone.follow("Players")
    expect(phone.main).to_contain_text("Kim")


def test_when_the_evening_has_ended_it_says_to_scan_again_and_then_carries_on(table, phones):
    phone = phones(table, refused=[*OFF_THE_AIR, 401])
    table.wait(9 * HOUR)
    table.press(1)
    table.url = until(lambda: (url := table.table.equipment.page.url) != table.url and url)
    expect(phone.main).to_contain_text("Scan the code again")
    phone.look_away()
    phone.context.new_page().goto(table.url)
    phone.look_away(False)
    expect(phone.main).to_contain_text("Slap to play!")


def test_a_hidden_page_lets_go_of_its_stream(table, phone):
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/api/events")):
        phone.look_away()
    table.press(3)
    with phone.page.expect_request("**/api/events"):
        phone.look_away(False)
    expect(phone.seat(3)).to_contain_text("Tap to add a name")


def test_a_stream_that_has_fallen_silent_is_opened_again(table, phone):
    phone.page.clock.install()
    phone.page.reload()
    expect(phone.seat(1)).to_be_visible()
    with phone.page.expect_request("**/api/events"):
        phone.page.clock.fast_forward(30_000)
    table.press(1)
    expect(phone.seat(1)).to_contain_text("Tap to add a name")
    expect(phone.trouble).to_be_hidden()


def test_a_stream_that_has_grown_long_is_opened_again(table, phone):
    long = f'event: link\ndata: {{"up": true}}\n\n:{"x" * 3_000_000}\n\nevent: table\ndata: {{"cut'
    phone.page.route("**/api/events", lambda route: route.fulfill(body=long, content_type="text/event-stream"), times=1)
    phone.page.clock.install()
    phone.page.clock.pause_at(2**32)  # so that it isn't opened again merely for having ended
    phone.page.reload()
    expect(phone.main).to_contain_text("Slap to play!")


def test_back_and_reload_keep_the_tab_and_the_phones_own_language(table, phone):
    title = phone.page.get_by_role("heading", level=1)
    phone.follow("Rules", "Epleslang", "History")
    phone.tap("Norsk")
    phone.page.reload()
    expect(title).to_have_text("Historikk")
    phone.page.go_back()
    expect(phone.main).to_contain_text("Regler for Epleslang")
    assert table.table.settings.language == "en"
