import json
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")
NAMES = sorted(path.name.removesuffix(".record.jsonl") for path in CASES.glob("*.record.jsonl"))


def test_the_cases_are_all_there():
    assert len(NAMES) == 25


@pytest.mark.parametrize("name", NAMES)
def test_a_record_gives_its_events(cli, name):
    printed = cli("replay", CASES / f"{name}.record.jsonl", "--json").stdout
    expected = [json.loads(line) for line in (CASES / f"{name}.events.jsonl").read_text().splitlines()]
    events = [json.loads(line) for line in printed.splitlines()]
    assert [{key: event[key] for key in wanted} for event, wanted in zip(events, expected, strict=True)] == expected
    assert len(cli("replay", CASES / f"{name}.record.jsonl").stdout.splitlines()) == len(expected)
