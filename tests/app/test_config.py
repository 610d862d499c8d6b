import re
import shutil
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from pi_table.app import config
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
    assert all(f"`{key}`" in (ROOT / "docs" / "config.md").read_text() for key in keys)


@pytest.mark.parametrize(
    "saved",
    [
        *(
            CLEAN.encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "latin-1")
        ),
        CLEAN.encode() + "# Blåbær".encode("cp1252"),
        "# Blåbær\n".encode("utf-8-sig") + CLEAN.encode("cp1252"),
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
        ("[leds]\neyes = [3]", "LED 3 is listed twice"),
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
def test_a_file_that_the_card_has_lost_falls_back_too(tmp_path, mocker, fault):
    path, store = tmp_path / "my.toml", Store(tmp_path)
    path.write_text(CLEAN)
    config.load_or_last_good(path, store)
    store.flush(1)
    path.write_text("")
    if fault == "unreadable":
        mocker.patch("io.TextIOWrapper", side_effect=OSError(5, "Input/output error"))
    settings, complaint = config.load_or_last_good(path, store)
    assert settings.config.pins.centre == 14
    assert {"emptied": "is empty", "unreadable": "can't be read: Input/output error"}[fault] in str(complaint)
