"""What to tell somebody whose file was refused: what is wrong with it, and what to write instead."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from msgspec import ValidationError
from msgspec.structs import fields

from pi_table.app.config.spelling import TRUTHS
from pi_table.devices.wiring import HEADER_PINS, LedChip, Pin
from pi_table.table.record import tidy

KINDS = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "str": 'text in "quotes"',
    "array": "a [list]",
    "object": "a [section]",
}
BOUNDS = {"": "", ">= ": "at least ", "<= ": "at most ", "> ": "more than ", "< ": "less than "}
MICROS = {"µs": 1, "us": 1, "ms": 1000, "s": 10**6, "sec": 10**6, "seconds": 10**6, "sek": 10**6, "sekunder": 10**6}
MICROS |= dict.fromkeys(("min", "minutes", "minutter"), 60 * 10**6) | dict.fromkeys(
    ("h", "hour", "hours"), 3600 * 10**6
)
HERTZ = {"hz": 1, "khz": 1000, "mhz": 10**6}
UNITS: tuple[dict[str, int], ...] = (MICROS, HERTZ, {"ma": 1, "a": 1000}, {"mb": 1, "gb": 1000})
LONGEST_MENDED = 200


def for_syntax(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1].strip(" \t")
    return f"{str(error)[:200]}: {_quoted(line)}. {_mend(line[:LONGEST_MENDED], str(error))}."


def _mend(line: str, error: str) -> str:
    if error.startswith("Cannot declare") and line.startswith("["):
        return f"There is a {line.partition(']')[0]}] above already: delete this line, and move its keys up there"
    if error.startswith(("Cannot overwrite", "Duplicate inline")):
        return "That key is given twice: delete one of them"
    if re.search("[“”‘’«»]", line):  # noqa: RUF001
        return 'Use straight quotes, like "these"'
    if "\xa0" in line:
        return "It has a no-break space, as from a web page: type that line again"
    if "\\" in line:
        return "Write / in place of \\"
    for guess in _guesses(line):
        with suppress(ValueError):
            tomllib.loads(guess)
            return f"Write {guess}"
    return 'Lines look like key = 12 or key = "text"'


def _guesses(line: str) -> Iterator[str]:
    """What a line that isn't TOML may have been meant as, likeliest first."""
    if comment := re.match(r"(?:;|//|--) *(.*)", line):
        yield f"# {comment[1]}"
    elif section := re.fullmatch(r"\[ *([\w.]+) *|([\w.]+) *[]:]", line):
        yield f"[{section[1] or section[2]}]"
    elif pair := re.fullmatch(r"([\w-]+)\s*(?:[=:]+|\s)\s*(\S.*?)[\s,;]*(?:(?:#|\s//|\s;).*)?", line):
        key, value = pair.groups()
        if "=" in line or ":" in line or " " not in value:  # or it is a sentence
            yield from (f"{key} = {guess}" for guess in _values(key, value))


def _values(key: str, value: str) -> Iterator[object]:
    if tidy(value) in TRUTHS and key != "language":
        yield str(TRUTHS[tidy(value)]).lower()
    if (number := _in_the_unit_of(key, value)) is not None:
        yield number
    if re.fullmatch(r"[1-9][0-9]{0,2}([ ,.][0-9]{3})+", value):
        yield re.sub(r"\D", "", value)
    numbers = re.sub(r"(?i)\b(?:gpio|bcm)? ?0*(?=[0-9])|°", lambda dropped: " " * dropped[0].startswith(" "), value)
    yield from (value, numbers, f"[{numbers.strip('[]()')}]")
    if not value.startswith(("[", "{")):
        yield '"' + value.strip("\"'") + '"'


def _in_the_unit_of(key: str, value: object) -> int | None:
    """2000, for limit_ms and "2s"."""
    wanted = key.lower().rpartition("_")[2]
    if typed := re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) *([a-zµ]+)", tidy(str(value))):
        for units in UNITS:
            if wanted in units and typed[2] in units:
                return round(float(typed[1].replace(",", ".")) * units[typed[2]] / units[wanted])
    return None


def for_unknown_key(name: str, beside: Collection[str], file: type) -> str:
    """`file` is the shape of the whole file, in which the key may belong elsewhere."""
    homes = {field.name: "at the top, before the first [section]" for field in fields(file)}
    for field in fields(file):
        inner = getattr(field.type, "__struct_fields__", ())
        homes |= dict.fromkeys(inner, f"under [{field.name}]")
        if inner:
            homes[field.name] = f"on a line of its own, as [{field.name}]"
    if name in homes:
        return f"there is no such key here. Put it {homes[name]}."
    if not _closest(name, beside) and (meant := _closest(name, homes)):
        return f"there is no such key. Did you mean {meant}, {homes[meant]}?"
    return f"there is no such key. {_nearest(name, beside)}"


def for_value(value: Any, hint: Any, error: ValidationError, key: str) -> str:
    """msgspec's refusal of `value` as a `hint`, in the words of the file."""
    refusal, shown = str(error), _quoted(value)
    if hint is Pin:
        return f'must be a GPIO number from {HEADER_PINS[0]} to {HEADER_PINS[-1]}, like 17 or "GPIO17", not {shown}'
    if hint is LedChip:  # a WS2811 is one letter from a WS2801, but no misspelling of it
        return f"must be {' or '.join(get_args(hint))}, not {shown}. LEDs with no clock wire, like WS2811, don't work"
    if get_origin(hint) is Literal:
        return f"{shown} is not known. {_nearest(value, get_args(hint))}"
    if (number := _in_the_unit_of(key, value)) is not None:
        return f"must be a whole number, not {shown}. Write {key.rpartition('.')[2]} = {number}"
    if kind := re.match(r"Expected `(\w+)`, got", refusal):
        return f"must be {KINDS[kind[1]]}, not {shown}"
    if length := re.match(r"Expected `array` of length ([<>]= |)(\d+)", refusal):
        return f"must have {BOUNDS[length[1]]}{length[2]} entries, not {len(value)}"
    if bound := re.match(r"Expected `(?:int|float)` ([<>]=? )(\S+)", refusal):
        limits = get_args(hint)[1]
        allowed = BOUNDS[bound[1]] + bound[2]
        if limits.ge is not None and limits.le is not None:
            allowed = limits.ge if limits.ge == limits.le else f"from {limits.ge} to {limits.le}"
        return f"must be {allowed}, not {shown}. {limits.description or ''}".strip()
    return refusal  # from a `__post_init__`, which is worded for the user


def _quoted(value: object) -> str:
    shown = str(value).lower() if isinstance(value, bool) else repr(value) if isinstance(value, str) else str(value)
    return shown if len(shown) <= 60 else f"{shown[:60]}..."


def _nearest(word: object, known: Iterable[object]) -> str:
    names = [str(name) for name in known]
    meant = _closest(word, (name for name in names if not name.isdigit()))  # 190 only looks like 90
    return f"Did you mean {meant}?" if meant else f"Choose from {', '.join(names)}."


def _closest(word: object, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(tidy(str(word))[:60], list(names), n=1)), None)
