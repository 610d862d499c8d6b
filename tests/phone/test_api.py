"""What a page with the key gets, from a daemon that is well, hangs or is gone."""

import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from msgspec.structs import replace

from pi_table.phone import wire
from pi_table.table.requests import AddPlayer
from tests.phone.stand import CHANGE, TONIGHT, TOPICS, until

NAMES = "table", "players", "rules"


def plain(message):
    return json.loads(msgspec.json.encode(message))


def test_each_topic_is_passed_on_as_it_is(phone):
    assert [phone.get(f"/api/{name}").json for name in NAMES] == list(map(plain, TOPICS))


def test_a_stream_begins_with_the_latest_of_each_and_goes_on_with_what_changes(phone, daemon):
    with phone.events() as events:
        assert events.response.headers["Content-Type"] == "text/event-stream"
        first = [next(events) for _ in range(4)]
        assert first == [*zip(NAMES, map(plain, TOPICS), strict=True), ("link", {"up": True})]
        seated = replace(TONIGHT, seats=(wire.Somebody(1, 1000, "李\n\nevent: link\r"),))
        daemon.say(seated)
        assert next(events) == ("table", plain(seated))
    assert phone.get("/api/table").json == plain(seated)


def test_a_change_is_done_or_refused_by_the_daemon(phone, daemon):
    daemon.answer = lambda ask: wire.Done(ask.id, "after_round", 1234)
    assert phone.do().json.items() >= {"when": "after_round", "player": 1234}.items()
    assert daemon.next(wire.Request).change == AddPlayer("Åse", "fox")
    daemon.answer = lambda ask: wire.Refusal(ask.id, "name_taken", "Åse")
    answer = phone.do()
    assert (answer.status, answer.json) == (422, {"reason": "name_taken", "detail": "Åse"})


def test_answers_find_their_own_askers(phone, daemon):
    daemon.answer = lambda ask: None
    with ThreadPoolExecutor() as phones:
        asking = [phones.submit(phone.do, {"do": "delete_player", "player": number}) for number in (1001, 1002)]
        asks = daemon.next(wire.Request), daemon.next(wire.Request)
        daemon.say(*(wire.Done(ask.id, player=ask.change.player) for ask in reversed(asks)))
        assert [each.result().json["player"] for each in asking] == [1001, 1002]


HOSTILE = {
    "empty": "",
    "torn": '{"do": "add_pl',
    "a list": "[]",
    "a press": '{"do": "slap", "seat": 1}',
    "an unknown field": json.dumps(CHANGE | {"seat": 1, "slap": True}),
    "no such seat": json.dumps(CHANGE | {"seat": 6}),
    "deep": "[" * 8000,
    "deep before the tag": '{"x": ' + "[" * 4000 + "]" * 4000 + ', "do": "add_player"}',
    "a lone surrogate": json.dumps(CHANGE | {"name": "\ud800"}),
    "a lone surrogate as a field": json.dumps(CHANGE | {"\udc00": 1}),
    "not UTF-8": b'{"do": "add_player", "picture": "fox", "name": "\xff\xed\xa0\x80"}',
    "a field that is not UTF-8": b'{"do": "add_player", "\xff": 1}',
    "thousands of digits": '{"do": "set_help", "game": "tango", "who": 1, "level": ' + "9" * 5000 + "}",
    "a hundred digits": '{"do": "set_setting", "key": "volume", "value": -' + "9" * 100 + "}",
    "a huge exponent": '{"do": "set_setting", "key": "volume", "value": 1e999999}',
    "NaN": '{"do": "set_setting", "key": "volume", "value": NaN}',
}


def test_hostile_json_is_refused_and_never_reaches_the_daemon(phone, daemon):
    assert {name: phone.do(body).refusal for name, body in HOSTILE.items()} == dict.fromkeys(
        HOSTILE, (422, "malformed")
    )
    assert phone.do().status == 200
    assert daemon.next(wire.Request).change == AddPlayer("Åse", "fox")


def test_an_unknown_address_or_method_is_named(phone):
    assert phone.get("/api/stacks").refusal == (404, "not_found")
    answer = phone.get("/api/do")
    assert (answer.refusal, answer.headers["Allow"]) == ((405, "wrong_method"), "POST")


def test_health_is_the_doctors_report_and_can_be_downloaded(phone, daemon):
    report = {"checks": [{"name": "chip", "status": "ok", "detail": "Å"}]}
    daemon.answer = lambda examine: wire.Findings(examine.id, report)
    shown, file = phone.get("/api/health"), phone.get("/api/health?download=1")
    assert shown.json == file.json == report
    assert "Content-Disposition" not in shown.headers
    assert file.headers["Content-Disposition"] == 'attachment; filename="pi-table-health.json"'
    daemon.answer = lambda examine: wire.Refusal(examine.id, "busy")
    assert phone.get("/api/health").refusal == (422, "busy")


def test_a_daemon_that_hangs_gives_503_until_it_speaks_again(daemon, start_server):
    phone = start_server(answer_s=0.05, findings_s=0.05).phone()
    daemon.answer = lambda question: None
    with phone.events() as events:
        assert events.next("link") == {"up": True}
        assert (phone.get("/api/health").refusal, phone.get("/api/table").status) == ((503, "no_table"), 200)
        assert phone.do().refusal == phone.get("/api/table").refusal == (503, "no_table")
        assert events.next("link") == {"up": False}
        daemon.say(wire.Done(daemon.next(wire.Request).id))
        assert events.next("link") == {"up": True}


def test_a_daemon_that_goes_gives_503_and_is_found_again_with_the_same_key(phone, daemon, start_daemon):
    daemon.answer = lambda question: daemon.close()
    with phone.events() as events:
        assert events.next("link") == {"up": True}
        assert phone.do().refusal == (503, "no_table")
        assert events.next("link") == {"up": False}
        for path in *NAMES, "health", "history":
            assert phone.get(f"/api/{path}").refusal == (503, "no_table")
        assert phone.get("/").status == 200
        assert start_daemon().next(wire.Serving).url == phone.url
        assert events.next("link") == {"up": True}
    assert phone.do().status == 200


@pytest.mark.parametrize("line", [b"nonsense", b'{"kind": "news"}', b'{"kind": "done", "id": 99}'])
def test_a_line_that_means_nothing_is_passed_over(phone, daemon, line):
    daemon.say(line, replace(TONIGHT, doing="asleep"))
    until(lambda: phone.get("/api/table").json["doing"] == "asleep")
