"""Only those at the table get in, and only from the table's own page."""

import logging
import secrets
from base64 import urlsafe_b64decode

import pytest
import segno

from pi_table.phone import assets, wire
from pi_table.phone.limits import Rate
from tests.phone.stand import TOPICS, Answer, until

PATHS = "/api/table /api/players /api/rules /api/events /api/do /api/health /api/backup /api/history /api/history/1"
PATHS += " /api/history/1/record /page/index.html /font.ttf /art/crown.svg /words/en.json /nowhere /api/ //"


def cookie(phone):
    return phone.get(f"/?key={phone.key}", key=None).headers["Set-Cookie"].partition(";")[0]


def nothing_was_asked(daemon):
    return all(isinstance(message, wire.Serving) for message in daemon.heard.queue)


def test_with_no_table_the_key_is_new_each_time_and_fits_a_small_code(start_server):
    first, second = start_server().phone().key, start_server().phone().key
    assert first != second
    assert len(urlsafe_b64decode(first)) * 8 == 96
    assert segno.make_qr(f"http://192.168.100.100:65535/?key={first}", error="L").version == 3


def test_without_the_key_every_route_and_method_is_refused_alike(phone, daemon):
    for path in PATHS.split():
        for method in "GET", "POST", "PUT", "DELETE", "OPTIONS":
            assert phone.ask(method, path, key=None).refusal == (401, "key"), (method, path)
        assert phone.ask("HEAD", path, key=None).status == 401
    assert phone.ask("POST", "/", key=None).refusal == phone.ask("OPTIONS", "*", key=None).refusal == (401, "key")
    assert phone.do(key=None).headers["WWW-Authenticate"] == "Bearer"
    assert nothing_was_asked(daemon)


def test_a_key_that_is_nearly_right_or_not_even_text_is_wrong(phone):
    name = cookie(phone).partition("=")[0]
    for key in phone.key[:-1], phone.key + "A", phone.key.swapcase(), "\xff\xfe", "x" * 2000:
        assert phone.get("/api/table", key=key).refusal == (401, "key")
        assert phone.get("/api/table", key=None, Cookie=f"{name}={key}").refusal == (401, "key")
    for query in "", "%ff%00", "%ED%A0%80":
        assert phone.get(f"/api/table?key={query}", key=None).refusal == (401, "key")


def test_an_old_link_does_not_lock_out_a_phone_that_is_in(phone):
    answer = phone.get("/?key=yesterdays", key=None, Cookie=cookie(phone))
    assert answer.status == 303 and answer.headers["Set-Cookie"].startswith(f"{cookie(phone)};")


def test_the_tables_key_is_the_one_shown_and_when_it_ends_so_do_its_pages(start_daemon, start_server):
    daemon, running = start_daemon(topics=(wire.Keys(("old",)), *TOPICS)), start_server()
    phone = running.phone()
    assert phone.key == "old"
    with phone.events() as events:
        daemon.say(wire.Keys(("new", "old")))
        assert (running.phone().key, phone.get("/api/table").status) == ("new", 200)
        daemon.say(wire.Keys(("new",)))
        list(events)
    assert (phone.get("/api/table").status, phone.get("/api/table", key="new").status) == (401, 200)


def test_a_key_that_was_printed_before_the_table_came_holds_until_the_tables_ends(start_daemon, start_server):
    phone = (running := start_server()).phone()
    daemon = start_daemon(topics=(wire.Keys(("first",)), *TOPICS))
    assert running.phone().key == "first"
    until(lambda: phone.get("/api/table").status == 200)
    daemon.say(wire.Keys(("second",)))
    assert (running.phone().key, phone.get("/api/table").status) == ("second", 401)


def test_keys_are_compared_in_constant_time(phone, mocker):
    compare = mocker.spy(secrets, "compare_digest")
    phone.get("/api/table", key="guess")
    compare.assert_called_once_with(b"guess", phone.key.encode())


@pytest.mark.parametrize("path", ["/", "/?key=old"])
def test_the_front_page_says_how_to_get_in(phone, path):
    answer = phone.get(path, key=None)
    assert (answer.status, answer.body) == (200, (assets.PAGE / "locked.html").read_bytes())
    assert "Set-Cookie" not in answer.headers
    assert "style-src 'self' 'sha256-" in answer.headers["Content-Security-Policy"]


def test_the_code_lets_a_browser_in_from_a_camera_app_and_leaves_the_key_out_of_its_address(phone):
    from_an_app = {"key": None, "Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    welcome = phone.get(f"/?key={phone.key}", **from_an_app)
    assert (welcome.status, welcome.headers["Location"], welcome.body) == (303, "/", b"")
    given, *attributes = welcome.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(attributes)
    assert phone.get("/", Cookie=given, **from_an_app).body == (assets.PAGE / "index.html").read_bytes()
    others = 'theme={"odd": 1}; pi-table-1=another'
    own = {"Origin": phone.origin, "Sec_Fetch_Site": "same-origin"}
    assert phone.do(key=None, Cookie=f"{others}; {given}", **own).status == 200


@pytest.mark.parametrize(
    "told",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
        {"Sec_Fetch_Site": "same-site"},
        {"Host": "rebound.example:8080", "Origin": "http://rebound.example:8080"},
        {"Host": "127.0.0.1.rebound.example"},
    ],
    ids=str,
)
def test_another_site_can_neither_act_nor_read_through_a_guests_browser(phone, daemon, told):
    browser = {"key": None, "Cookie": cookie(phone), **told}
    answers = phone.do(**browser), phone.get("/api/table", **browser), phone.get("/", **browser)
    assert {answer.refusal for answer in answers} == {(403, "other_site")}
    assert not any(name.startswith("Access-Control") for answer in answers for name in answer.headers)
    assert nothing_was_asked(daemon)


def test_another_site_can_lead_only_to_the_front_page(phone):
    assert phone.get("/api/health", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 403


def test_a_form_can_make_no_change_even_from_a_browser_that_names_no_origin(phone, daemon):
    for kind in "text/plain", "application/x-www-form-urlencoded", "multipart/form-data; x=application/json":
        assert phone.do(Content_Type=kind).refusal == (415, "not_json")
    assert nothing_was_asked(daemon)


def test_the_tables_names_at_home_are_its_own(phone):
    for host in "pitable.local:8080", "PiTable.local.", "pitable", "localhost:80", "[fe80::1]:8080", "pi.home.arpa":
        assert phone.get("/api/table", Host=host, Origin=f"http://{host}").status == 200


def test_every_answer_forbids_framing_sniffing_storing_and_telling_other_sites(phone):
    with phone.events() as events:
        answers = [events.response, phone.get(f"/?key={phone.key}")]
    answers += [phone.get(path, key=key) for path in ("/", "/api/table", "/nowhere") for key in ("", None)]
    for headers in (answer.headers for answer in answers):
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(headers["Content-Security-Policy"].split("; "))
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
        assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")
        assert headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_the_key_is_never_logged(daemon, start_server, caplog):
    caplog.set_level(logging.DEBUG)
    phone = start_server().phone()
    phone.get(f"/?key={phone.key}")
    with phone.connect(f"GET /?key={phone.key} HTTP/9\r\n\r\n".encode()) as broken:
        assert Answer.on(broken).status == 400
    assert phone.get(f"/?key={phone.key}&{'x' * 9000}").status == 400
    assert phone.key not in caplog.text


def test_a_fault_is_logged_without_the_key_and_answered(phone, mocker):
    log = mocker.patch("pi_table.phone.access.log")
    mocker.patch("pi_table.phone.link.Link.require", side_effect=KeyError)
    assert phone.get(f"/api/table?key={phone.key}").refusal == (500, "fault")
    log.exception.assert_called_once_with("A request for %s failed", "/api/table")


def test_guessing_is_slowed_and_locks_no_guest_out_even_at_the_same_address(daemon, start_server):
    phone = start_server(strangers=Rate(3, 0)).phone()
    assert [phone.get("/api/table", key="guess").status for _ in range(4)] == [401, 401, 401, 429]
    assert phone.get("/?key=guess", key=None).refusal == (429, "too_fast")
    assert (phone.get(f"/?key={phone.key}", key=None).status, phone.get("/api/table").status) == (303, 200)
