"""What to tell somebody whose file was refused: what is wrong with it, and what to write instead."""

import re
from collections.abc import Collection, Iterable
from typing import Any, Literal, get_args, get_origin

from msgspec import ValidationError
from msgspec.structs import fields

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


def for_syntax(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1].strip(" \t")
    return f"{str(error)[:200]}: {_quoted(line)}. {_for_line(line, str(error))}."


def _for_line(line: str, error: str) -> str:
    if error.startswith("Cannot declare"):
        return "That section is above already: delete this line, and move its keys up there"
    if error.startswith(("Cannot overwrite", "Duplicate inline")):
        return "That key is given twice: delete one of them"
    if re.search("[“”‘’«»]", line):  # noqa: RUF001
        return 'Use straight quotes, like "these"'
    if "\xa0" in line:
        return "It has a no-break space, as from a web page: type that line again"
    if "\\" in line:
        return "Write / in place of \\"
    return 'Lines look like [section], # comment, key = "text", key = true, key = [4, 5] or key = 3000, with no unit'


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
    return f"there is no such key. {_nearest(name, beside)}"


def for_value(value: Any, hint: Any, error: ValidationError) -> str:
    """msgspec's refusal of `value` as a `hint`, in the words of the file."""
    refusal, shown = str(error), _quoted(value)
    if hint is Pin:
        return f'must be a GPIO number from {HEADER_PINS[0]} to {HEADER_PINS[-1]}, like 17 or "GPIO17", not {shown}'
    if hint is LedChip:  # a WS2811 is one letter from a WS2801, but no misspelling of it
        return f"must be {' or '.join(get_args(hint))}, not {shown}. LEDs with no clock wire, like WS2811, don't work"
    if get_origin(hint) is Literal:
        return f"{shown} is not known. {_nearest(value, get_args(hint))}"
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
    from difflib import get_close_matches

    names = [str(name) for name in known]
    words = [name for name in names if not name.isdigit()]  # 190 only looks like 90
    meant = get_close_matches(tidy(str(word))[:60], words, n=1)
    return f"Did you mean {meant[0]}?" if meant else f"Choose from {', '.join(names)}."
