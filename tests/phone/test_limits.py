"""Sizes, rates, connections and patience: each has a limit, and a refusal that says so."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest
from msgspec.structs import replace

from pi_table.phone import wire
from pi_table.phone.assets import PAGE
from pi_table.phone.limits import REMEMBERED_ADDRESSES, Allowance, Limits, Rate
from tests.phone.stand import CHANGE, TONIGHT, Answer, until

JSON = "Content-Type: application/json"


def bulky(number):
    return replace(TONIGHT, game="x" * 50_000, score={1: number})


def test_the_largest_body_reaches_the_daemon_and_a_larger_one_is_refused(phone, daemon):
    def of_size(size):
        return json.dumps(CHANGE | {"name": "n" * (size - len(json.dumps(CHANGE | {"name": ""})))})

    assert phone.do(of_size(Limits().body - 1)).status == 200
    for size in Limits().body + 1, 100_000, 5_000_000:
        assert phone.do(of_size(size)).refusal == (413, "too_large")
    assert phone.do(iter([b" " * 1000] * 20)).refusal == (413, "too_large")  # in chunks, with no length told


def test_a_packed_body_is_not_unpacked(phone):
    assert phone.do(b"\x1f\x8b\x08 not really", Content_Encoding="gzip").refusal == (422, "malformed")


@pytest.mark.parametrize(("count", "size"), [(1, Limits().header + 1), (Limits().headers, 1)])
def test_too_much_in_headers_is_refused(phone, count, size):
    headers = {f"X{number}": "x" * size for number in range(count)}
    assert phone.get("/api/table", **headers).status == 400


def test_an_overlong_address_is_refused(phone):
    assert phone.get("/" + "x" * Limits().header).status == 400


def test_what_is_not_http_is_refused(phone):
    assert phone.get("/", key=None, Expect="wonders").status == 417
    with phone.connect(b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n") as https:
        assert Answer.on(https).status == 400
    with phone.connect(phone.head("POST /api/do", JSON, "Transfer-Encoding: chunked") + b"zz\r\n") as broken:
        assert Answer.on(broken).status == 400


@pytest.mark.parametrize(("header", "status"), [("X: x", 200), ("Origin: other", 403), ("Expect: wonders", 417)])
def test_a_connection_serves_one_request_and_says_so(phone, header, status):
    with phone.connect(phone.head("GET /api/table", header) * 2) as connection:
        answer = Answer.on(connection)
        assert (answer.status, answer.headers["Connection"], connection.recv(1)) == (status, "close", b"")


def test_ten_phones_load_the_page_at_once(phone):
    paths = [f"/page/{file.name}" for file in PAGE.glob("*.js")] + ["/font.ttf"]
    with ExitStack() as held, ThreadPoolExecutor(10 * 5) as loaders:  # a browser's sixth connection has the events
        assert {held.enter_context(phone.events()).response.status for _ in range(10)} == {200}
        assert {answer.status for answer in loaders.map(phone.get, paths * 10)} == {200}


def test_a_stranger_is_refused_before_their_body_has_come(phone):
    with phone.connect(b"POST /api/do HTTP/1.1\r\nHost: table\r\nContent-Length: 100\r\n\r\n") as stranger:
        assert Answer.on(stranger).refusal == (401, "key")


def test_a_stranger_who_asks_too_often_is_not_waited_for(daemon, start_server):
    phone = start_server(strangers=Rate(0, 0)).phone()
    with phone.connect(b"POST /api/do HTTP/1.1\r\nHost: table\r\nContent-Length: 100\r\n\r\n") as stranger:
        assert stranger.recv(1) == b""


def test_a_stranger_is_hung_up_on_once_answered(phone):
    with phone.connect(b"GET /api/table HTTP/1.1\r\nHost: table\r\n\r\n") as stranger:
        assert (Answer.on(stranger).status, stranger.recv(1)) == (401, b"")


def test_a_guest_who_asks_too_often_is_told_to_wait(daemon, start_server):
    phone = start_server(guests=Rate(5, 0), work=Rate(2, 0)).phone()
    assert [phone.do().status for _ in range(3)] == [200, 200, 429]
    assert [phone.get("/api/table").status for _ in range(2)] == [200, 200]
    answer = phone.get("/api/table")
    assert (answer.refusal, answer.headers["Retry-After"]) == ((429, "too_fast"), "1")


def test_an_allowance_is_for_one_address_and_grows_back_as_far_as_its_burst():
    now = 0
    allowance = Allowance(Rate(2, 1), lambda: now)
    assert [allowance.take(address) for address in "aaab"] == [True, True, False, True]
    now = 1
    assert [allowance.take("a") for _ in range(2)] == [True, False]
    now = 1000
    assert [allowance.take("a") for _ in range(3)] == [True, True, False]


def test_only_so_many_addresses_are_remembered():
    allowance = Allowance(Rate(1, 0))
    assert all(allowance.take(str(number)) for number in range(REMEMBERED_ADDRESSES + 1))
    assert (allowance.take("1"), allowance.take("0")) == (False, True)


def test_one_page_too_many_is_refused_until_another_closes(daemon, start_server):
    phone = start_server(streams=2).phone()
    with phone.events():
        with phone.events():
            assert phone.get("/api/events").refusal == (503, "too_many")
            assert phone.get("/api/table").status == 200

        def opens():
            with phone.events() as events:
                return events.response.status == 200

        until(opens)


def test_strangers_who_fill_every_connection_make_way_for_a_guest(daemon, start_server):
    phone = start_server(connections=4).phone()
    with ExitStack() as held:
        page = held.enter_context(phone.events())
        strangers = [held.enter_context(phone.connect()) for _ in range(10)]
        assert strangers[6].recv(1) == b""
        assert phone.get("/api/table").status == 200
        daemon.say(replace(TONIGHT, doing="asleep"))
        assert any(data.get("doing") == "asleep" for _, data in page)


def test_a_guests_spare_connection_makes_way_before_anybody_is_refused(daemon, start_server):
    phone = start_server(connections=2).phone()
    with phone.events(), phone.connect() as spare:
        assert phone.get("/api/table").status == 200
        assert spare.recv(1) == b""


def test_when_guests_fill_every_connection_the_newcomer_is_hung_up_on(daemon, start_server):
    phone = start_server(connections=2).phone()
    with phone.events(), phone.events(), phone.connect() as newcomer:
        assert newcomer.recv(1) == b""


def test_a_silent_connection_is_closed_and_a_slow_request_refused(daemon, start_server):
    phone = start_server(patience_s=0.2).phone()
    with (
        phone.connect() as silent,
        phone.connect(b"GET / HTTP/1.1\r\nHost: ta") as slow_head,
        phone.connect(phone.head("POST /api/do", JSON, "Content-Length: 100") + b"{") as slow_body,
    ):
        assert silent.recv(1) == slow_head.recv(1) == b""
        assert Answer.on(slow_body).refusal == (408, "too_slow")


def test_an_idle_connection_is_closed_but_a_quiet_stream_is_kept(daemon, start_server):
    phone = start_server(patience_s=0.5, heartbeat_s=0.05).phone()
    with phone.events() as page, phone.connect() as idle:
        assert idle.recv(1) == b""
        assert b":\n" in page.response
        daemon.say(replace(TONIGHT, doing="asleep"))
        assert any(data.get("doing") == "asleep" for _, data in page)


def test_changes_do_not_pile_up_for_a_daemon_that_has_stopped_reading(daemon, start_server):
    phone, wakes = start_server(work=Rate(1000, 0), answer_s=1000).phone(), Event()
    daemon.answer = lambda ask: wakes.wait() and None
    body = json.dumps(CHANGE | {"name": "n" * 8000}).encode()
    with ExitStack() as held:
        held.callback(wakes.set)
        for _ in range(100):
            held.enter_context(phone.connect(phone.head("POST /api/do", JSON, f"Content-Length: {len(body)}") + body))
        until(lambda: phone.get("/api/table").status == 503)
        assert phone.do().refusal == (503, "no_table")


def test_a_page_that_never_reads_holds_up_nobody_and_has_nothing_queued_for_it(phone, daemon):
    with phone.events() as asleep, phone.events() as awake:
        awake.next("link")
        for number in range(100):
            daemon.say(bulky(number))
            assert awake.next("table")["score"] == {"1": number}
        asleep.next("link")
        scores = [asleep.next("table")["score"]["1"]]
        while scores[-1] != 99:
            scores.append(asleep.next("table")["score"]["1"])
    assert len(scores) < 10


def test_a_page_that_never_reads_loses_its_place_in_the_end(start_daemon, start_server):
    start_daemon(topics=(replace(TONIGHT, game="x" * 1_000_000), wire.Players((), {}, ()), wire.Offered((), ())))
    phone = start_server(streams=1, unread_s=0.3, guests=Rate(10**6, 0)).phone()

    def opens():
        with phone.events() as events:
            return events.response.status == 200

    with phone.events() as asleep:
        assert asleep.response.status == 200
        until(opens)
