import os
import re
import shutil
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from pi_table.app import config
from pi_table.app.config.sections import Config
from pi_table.app.config.typed_files import parse
from pi_table.storage.files import FileError
from pi_table.storage.store import Store

ROOT = Path(__file__).parents[2]
FIRST_BOOT = (ROOT / "firmware" / "pi-table.toml").read_text()
GARDEN = (ROOT / "pi_table/games/epleslang/garden.toml").read_text()
CLEAN = '# Blåbær\n[table]\nlanguage = "nb"\n[pins]\ncentre = 14\n[sound]\ncard = "høyttaler"\n'


@pytest.fixture
def check(cli, tmp_path):
    def run(content):
        (tmp_path / "my.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("config", tmp_path / "my.toml")

    return run


def test_what_it_prints_reads_back_the_same(cli, check):
    assert check(cli("config").stdout).stdout == cli("config").stdout != check(CLEAN).stdout


def test_the_first_boot_file_shows_every_key_with_its_default(cli, check):
    switched_on = re.sub(r"(?m)^# (\w+ = )", r"\1", FIRST_BOOT)
    assert check(FIRST_BOOT).stdout == check(switched_on).stdout == cli("config").stdout
    keys = set(re.findall(r"(?m)^(\w+) = ", cli("config").stdout)) - {"tarantula"}
    assert keys == set(re.findall(r"(?m)^(\w+) = ", switched_on))


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace('"nb"', '" NB "'),
        CLEAN.replace("centre", "center").replace("[pins]", "[Pins]"),
        *(CLEAN.replace("14", pin) for pin in ('"14"', '"GPIO14"', '" gpio 14"')),
    ],
)
def test_an_ordinary_file_reads_as_the_clean_one(check, saved):
    result = check(saved)
    assert (result.exit_code, result.stdout) == (0, check(CLEAN).stdout)
    assert "høyttaler" in result.stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[tango]\nlimit_sm = 1", "tango.limit_sm: there is no such key. Did you mean limit_ms?"),
        ("[tnago]", "Did you mean tango?"),
        ('language = "nb"', "Put it under [table]."),
        ('[table]\nlanguage = "sv"', "table.language: 'sv' is not known. Choose from en, nb."),
        ('[tango]\nlimit_ms = "soon"', "tango.limit_ms: must be a whole number, not 'soon'"),
        ("[tango]\nlimit_ms = true", "must be a whole number, not true"),
        ("[tango]\nlimit_ms = 2", "tango.limit_ms: must be from 500 to 60000, not 2"),
        ("[tango]\nlimit_ms = 600\nguard_ms = 700", "guard_ms must be less than limit_ms"),
        ("[tango]\ndeck = { dog-0 = 4 }", "a deck of 4 cards is too small"),
        ("[tango]\ndeck = { dgo-0 = 9 }", "Did you mean dog-0?"),
        ("[tango]\ndeck = { dog-0 = 9, Dog-0 = 1 }", "the same key twice"),
        ("[pins]\ncentre = 4", "GPIO4 is used twice, by pins.seats and pins.centre"),
        ("[pins]\ncentre = 40", "pins.centre: must be a GPIO number from 0 to 27"),
        ("[pins]\ncentre = 14\ncenter = 15", "pins.centre: is given twice"),
        ("[pins]\nseats = [4, 5]", "pins.seats: must have 5 entries, not 2"),
        ('[leds]\nchip = "WS2811"', "leds.chip: must be apa102 or ws2801, not 'WS2811'. LEDs with no clock wire"),
        ("[leds]\nspeed_hz = 0", "leds.speed_hz: must be from 100000 to 20000000"),
        ('[leds]\norder = ""', "leds.order: '' is not known"),
        ("[leds]\neyes = [3]\nlegs = [[3]]", "LED 3 is listed twice"),
        ("[leds]\nsides = [[1]]", "leds.sides: must have at least 5 entries"),
        ("pins = 3", "pins: must be a [section]"),
        ("format = 2\n[lasers]", "format: must be 1, not 2. A higher one needs a newer pi-table"),
        ("format =\xa01", "no-break space"),
        ("[table]\nlanguage = nb", "line 2"),
        ("[table]\nlanguage = “nb”", "Use straight quotes"),
        ("x = " + "[" * 50_000, "nested too deeply"),
        ("a." * 200_000 + "b = 1", "nested too deeply"),
        ("#" * 1_000_001, "larger than 1 MB"),
        (bytes(range(256)), "my.toml"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_refused_with_file_place_and_mend(check, content, message):
    result = check(content)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "my.toml: " in result.stderr and message in result.stderr


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        *((f'chip = "{chip}"', ("apa102", 4_000_000, "bgr")) for chip in ("APA-102C", "SK9822", "DotStar")),
        *((f'chip = "{chip}"', ("ws2801", 1_000_000, "rgb")) for chip in ("ws2801", " WS 2801 ", "WS2801S")),
        ('chip = "ws2801"\nspeed_hz = 500000\norder = "BGR"', ("ws2801", 500_000, "bgr")),
        ("", ("ws2801", 1_000_000, "rgb")),
    ],
)
def test_the_leds_chip_brings_its_usual_clock_and_order(lines, meant):
    read = parse(f"[leds]\n{lines}", Config, Path("my.toml"))
    assert (read.leds.chip, read.leds.speed_hz, read.leds.order) == meant
    assert read.cautions() == []


def test_a_ws2801_on_an_apa102s_clock_gets_a_caution(check):
    result = check('[leds]\nchip = "ws2801"\nspeed_hz = 4000000')
    assert result.exit_code == 0 and "WS2801 pixels may flicker" in result.stderr


def test_a_config_whose_own_leds_meet_the_defaults_opens_with_a_caution(check):
    result = check("[leds]\nsides = [[3, 2, 1, 0], [4], [5], [6], [7]]")
    assert result.exit_code == 0 and "Give sides, legs and eyes under [leds] together" in result.stderr


class NewSection(Struct):
    gain: float = 0.5
    rounds: Annotated[int, Meta(ge=1)] = 3


def test_a_new_kind_of_key_needs_no_code_of_its_own():
    assert parse("gain = 1", NewSection, Path("my.toml")) == NewSection(gain=1.0)
    for text, message in (("rounds = -5", "rounds: must be at least 1, not -5"), ("gain = true", "must be a number")):
        with pytest.raises(FileError, match=message):
            parse(text, NewSection, Path("my.toml"))


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ('{ kind = "grass", at = [13, 0] }', "fields.shed.at: must be from 0 to 12, not 13"),
        ('{ kind = "gras", at = [0, 0] }', "fields.shed.kind: 'gras' is not known. Did you mean grass?"),
        ('{ kind = "grass" }', "fields.shed.at: is missing"),
    ],
)
def test_a_fault_in_a_garden_names_its_field(check, tmp_path, field, message):
    (tmp_path / "hage.toml").write_text(GARDEN.replace("[fields]\n", f"[fields]\nshed = {field}\n"))
    assert message in check('[epleslang]\ngarden = "hage.toml"').stderr


def test_a_missing_file_or_a_folder_is_refused(cli, tmp_path):
    assert "no such file" in cli("config", tmp_path / "none.toml").stderr
    assert cli("config", tmp_path).exit_code == 2


def test_a_pin_of_a_bus_is_allowed_with_a_caution(check):
    result = check("[pins]\ncentre = 18")
    assert result.exit_code == 0 and "I2S" in result.stderr


def test_a_garden_is_found_beside_the_config_and_its_faults_name_it(check, tmp_path):
    (tmp_path / "hage.toml").write_text(GARDEN.replace('"grass"', '" Grass"'), encoding="utf-16")
    assert check('[epleslang]\ngarden = "hage.toml"').exit_code == 0
    (tmp_path / "hage.toml").write_text(GARDEN.replace('"entrance"', '"pavement"'))
    assert "hage.toml: there is no way in or out" in check('[epleslang]\ngarden = "hage.toml"').stderr


@pytest.mark.parametrize("spoilt", ["my.toml", "hage.toml"])
def test_a_bad_file_falls_back_on_the_last_good_one(tmp_path, spoilt):
    path, store = tmp_path / "my.toml", Store(tmp_path / "state")
    path.write_text(CLEAN + '[epleslang]\ngarden = "hage.toml"')
    (tmp_path / "hage.toml").write_text(GARDEN)
    good, _ = config.load_or_last_good(path, store)
    store.flush(1)
    (tmp_path / spoilt).write_text("oops")
    settings, complaint = config.load_or_last_good(path, store)
    assert settings.config == good.config and spoilt in str(complaint)
    with pytest.raises(FileError):
        config.load_or_last_good(path, Store(tmp_path / "elsewhere"))


def test_a_config_and_a_last_good_config_of_format_1_still_open(tmp_path):
    shutil.copy(ROOT / "tests/samples/last-good-config-1.json", tmp_path / "last-good-config.json")
    settings, _ = config.load_or_last_good(tmp_path / "gone.toml", Store(tmp_path))
    assert settings.config == config.load(ROOT / "tests/samples/config-1.toml").config
    assert (settings.config.table.language, settings.config.tango.tie_us) == ("nb", 150)


@pytest.mark.parametrize("fault", ["emptied", "unreadable"])
def test_a_file_that_the_card_has_lost_falls_back_too(tmp_path, fault):
    path, store = tmp_path / "my.toml", Store(tmp_path)
    path.write_text(CLEAN)
    config.load_or_last_good(path, store)
    store.flush(1)
    path.write_text("")
    if fault == "unreadable":
        path.unlink()
        path.mkdir()
    settings, complaint = config.load_or_last_good(path, store)
    assert settings.config.pins.centre == 14
    assert {"emptied": "is empty", "unreadable": "can't be read: "}[fault] in str(complaint)


@pytest.mark.parametrize(
    ("section", "key", "clean", "typed"),
    [
        ("display", "rotate", "270", ("-90", '"-90"', "630", '"270°"', "-450", '"−90"', "270.0")),
        ("display", "rotate", "0", ("360", "-360")),
        ("tango", "limit_ms", "3000", ('"3000"', '" 3000 "', "'3000'", '"3 000"', '"+3_000"')),
        ("tango", "dog_reverses_turns", "false", ('"false"', '"False"', '" FALSE"', '"no"', '"off"')),
        ("tango", "deck", "{ dog-0 = 9 }", ('{ dog-0 = "9" }',)),
        ("leds", "eyes", "[50, 51]", ('["50", "51"]',)),
        ("table", "language", '"nb"', ('"norsk"', '"no"', '"nb_NO"', '"nb-NO"', '"nb_NO.UTF-8"', '"Norsk bokmål"')),
        ("table", "language", '"en"', ('"English"', '"en_GB"', '"engelsk"')),
    ],
)
def test_a_value_as_people_type_it_reads_as_the_clean_one(check, section, key, clean, typed):
    wanted = check(f"[{section}]\n{key} = {clean}")
    assert wanted.exit_code == 0
    assert {value: check(f"[{section}]\n{key} = {value}").output for value in typed} == dict.fromkeys(
        typed, wanted.output
    )


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("[tango]\ndog_reverses_turns = False", "'dog_reverses_turns = False'. Lines look like"),
        ("[tango]\nlimit_ms = 2s\n", "(at line 2, column 13): 'limit_ms = 2s'. Lines look like"),
        ('[tango]\nlimit_ms = "2s"', "tango.limit_ms: must be a whole number, not '2s'"),
        ('[tango]\nlimit_ms = "3.000"', "must be a whole number"),
        ("[table]\nlanguage = no", 'key = "text"'),
        ('[sound]\nrecordings = "C:\\Music"', "Write / in place of"),
        ("[tango]\n[table]\n[tango]", "'[tango]'. That section is above already"),
        ("[tango]\ntie_us = 1\ntie_us = 2\n", "given twice: delete one"),
        ("[epleslang]\nlimit_ms = 3000", "Put it under [tango]."),
        ("[epleslang]\nlimit_sm = 3000", "epleslang.limit_sm: there is no such key. Choose from garden."),
        ("[sound]\nformat = 1", "Put it at the top"),
        ("[display]\nrotate = 190", "Choose from 0, 90, 180, 270."),
        ('[table]\nlanguage = "nynorsk"', "Choose from en, nb."),
        (r"{\rtf1\ansi\ansicpg1252 [tango]\par}", "Save it as plain text"),
        (b"PK\x03\x04\x14\x00", "Save it as plain text"),
        (b"\x89PNG\x81", "Save it as plain text"),
        (CLEAN.encode("utf-16-le"), "Save it as plain text in UTF-8"),
    ],
)
def test_a_refusal_says_what_to_do(check, content, advice):
    result = check(content)
    assert result.exit_code == 2 and advice in result.stderr


@pytest.mark.parametrize("name", ["pi-table.toml.txt", "pi-table.txt", "pi-table.toml.rtf"])
def test_a_file_that_the_editor_has_renamed_is_named(cli, tmp_path, monkeypatch, name):
    (tmp_path / name).write_text(CLEAN)
    monkeypatch.setattr(config, "BOOT_CONFIG", tmp_path / "pi-table.toml")
    assert f"there is {name}. Rename it pi-table.toml" in cli("config", config.default_path()).stderr


@pytest.mark.parametrize(
    "content",
    [
        '"#".' + "a." * 30_000 + "a=1",
        "x = '\"'\n['#'" + ' . "a"' * 30_000 + "]",
        "".join(f"k{number}{'.a' * 200}=1\n" for number in range(2400)),
        "".join(f"k{number}.a.a.a=1\n" for number in range(50_000)),
    ],
    ids=range(4),
)
def test_an_absurd_file_never_reaches_the_parser(check, mocker, content):
    loads = mocker.patch("tomllib.loads")
    assert ("can't be the right file" in check(content).stderr, loads.called) == (True, False)


def test_dots_in_comments_and_text_are_no_depth(check):
    assert check(f'# {"a." * 500}\n[sound]\ncard = "{"a." * 500}"  # {"." * 30_000}').exit_code == 0


@pytest.mark.parametrize("sly", [r"\u001b]0;x\u0007", r"a\n\u200b\nb", r"\u009b2J\u202e"])
def test_control_characters_are_shown_escaped(check, cli, tmp_path, sly):
    (tmp_path / "hage.toml").write_text(GARDEN.replace("[fields]\n", f'[fields]\n"{sly}" = {{ kind = "grass" }}\n'))
    results = [
        check(f'"{sly}" = 1'),
        check('[epleslang]\ngarden = "hage.toml"'),
        check(f'[epleslang]\ngarden = "{sly}"'),
        check(f'[leds]\ndevice = "{sly}"'),
        cli("doctor", "--config", tmp_path / "my.toml"),
    ]
    for result in results:
        assert result.output.replace("\n", "").isprintable() and "\\u" in result.output
    assert check(results[3].stdout).stdout == results[3].stdout


def test_a_file_name_that_is_not_utf_8_is_kept_as_the_last_good_one(tmp_path):
    folder = tmp_path / os.fsdecode(b"bl\xe5")
    folder.mkdir()
    (folder / "hage.toml").write_text(GARDEN)
    (folder / "my.toml").write_text(CLEAN + '[epleslang]\ngarden = "hage.toml"')
    store = Store(tmp_path)
    good, _ = config.load_or_last_good(folder / "my.toml", store)
    store.flush(1)
    (folder / "my.toml").write_text("oops")
    loaded, complaint = config.load_or_last_good(folder / "my.toml", store)
    assert loaded.config == good.config and r"bl\udce5" in str(complaint)


def test_rpigpio_is_allowed_with_a_caution(check):
    result = check('[pins]\nfactory = "rpigpio"')
    assert result.exit_code == 0 and "timing is coarser" in result.stderr
