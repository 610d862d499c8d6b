from pathlib import Path

import pytest

CLEAN = (Path(__file__).parents[1] / "games/tango/cases/steps.record.jsonl").read_text()
LINES = CLEAN.splitlines(keepends=True)
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def replay(cli, tmp_path):
    def run(content):
        (tmp_path / "game.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("replay", tmp_path / "game.jsonl", "--json")

    return run


@pytest.mark.parametrize(
    "saved",
    [
        "\n \n" + CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.rstrip(),
        CLEAN.replace('"tango"', '"Tango "').replace(': "steps"', ': "STEPS"'),
    ],
    ids=["blank lines", "Windows", "byte-order mark", "no last newline", "spelling"],
)
def test_an_ordinary_record_reads_as_the_clean_one(replay, saved):
    result = replay(saved)
    assert (result.exit_code, result.stdout, result.stderr) == (0, replay(CLEAN).stdout, "")


@pytest.mark.parametrize(
    "tail", [b'{"us": 99', b"\0" * 4096, b"\xff\xfe\n12\nrubbish\n"], ids=["cut", "zeros", "garbage"]
)
def test_a_bad_tail_is_left_out_with_a_warning(replay, tail):
    result = replay(CLEAN.encode() + tail)
    assert (result.exit_code, result.stdout) == (0, replay(CLEAN).stdout)
    assert f"from line {len(LINES) + 1} on" in result.stderr


def test_a_record_of_format_1_is_as_forgiving(replay):
    old = (SAMPLES / "tango-format-1/steps.record.jsonl").read_text()
    result = replay(old.replace('"centre"', '"Center "').replace('"steps"', '"STEPS"').encode("utf-16"))
    assert (result.exit_code, result.stdout) == (0, replay(old).stdout)


def test_an_unknown_kind_of_line_lets_time_pass_and_is_pointed_out(replay):
    result = replay("".join(LINES[:3]) + '{"us": 9000000, "doorbell": true}')
    assert "too_slow" in result.stdout and "line 4: an unknown kind" in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("".join(LINES[:3]) + '\n{"us": 5}', "line 5: time runs backwards"),
        (CLEAN.replace("goat-1", "moose-1"), "line 1: unknown card 'moose-1'"),
        (CLEAN.replace('"format": 2', '"format": 3'), "line 1: format 3 is newer"),
        (CLEAN.replace('"format": 2', '"format": 0'), "line 1: there is no format 0"),
        (CLEAN.replace('"tango"', '"chess"'), "line 1: unknown game 'chess'"),
        (CLEAN.replace('"first": 1', '"first": 4'), "line 1: `first` is 4"),
        (CLEAN.replace('"controls"', '"control"'), "line 1: Object contains unknown field `control`"),
        (LINES[0] + '{"us": 1, "button": "seat6", "down": true}', "line 2: Invalid enum value 'seat6'"),
        (LINES[0] + '{"us": 1.5}', "line 2: Expected `int`"),
        (LINES[0] + '{"us": 1' + "0" * 400 + "}", "line 2"),
        (LINES[0] + "rubbish\n" + LINES[1], "line 2: is not a line of JSON"),
        (LINES[0] + "x" * 1_000_001, "line 2: is longer than 1 MB"),
        (LINES[0] + "[" * 200_000, "line 2: is nested too deeply"),
        ("", "line 1: the record is empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_record_is_refused_with_its_line(replay, content, message):
    result = replay(content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"game.jsonl: {message}" in result.stderr


@pytest.mark.parametrize("sample", ["tango-1", "tango-2", "epleslang-1", "epleslang-2"])
def test_a_record_of_each_format_gives_the_events_that_it_gave_when_it_was_played(cli, sample):
    printed = cli("replay", SAMPLES / f"{sample}.jsonl", "--json").stdout_bytes
    assert printed == (SAMPLES / f"{sample}.events.jsonl").read_bytes()


def test_the_tables_own_words_are_never_escaped(cli):
    for record in (Path(__file__).parents[1] / "samples").glob("*-1.jsonl"):
        told = cli("replay", record).stdout
        assert told.count("\n") > 30 and "\\" not in told
