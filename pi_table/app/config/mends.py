"""What to tell somebody whose file was refused: what is wrong with it, and what to write instead."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from msgspec import ValidationError

from pi_table.devices.wiring import HEADER_PINS, Pin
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
    mend = 'Lines look like key = 12 or key = "text"'
    if re.search("[“”‘’«»]", line):  # noqa: RUF001
        mend = 'Use straight quotes, like "these"'
    elif "\xa0" in line:
        mend = "It has a no-break space, as from a web page: type that line again"
    elif "\\" in line:
        mend = "Write / in place of \\"
    return f"{str(error)[:200]}: {_quoted(line)}. {mend}."


def for_unknown_key(name: str, known: Mapping[str, Any]) -> str:
    for section, hint in known.items():
        if name in getattr(hint, "__struct_fields__", ()):
            return f"there is no such key. Put it under [{section}]."
    return f"there is no such key. {_nearest(name, known)}"


def for_value(value: Any, hint: Any, error: ValidationError) -> str:
    """msgspec's refusal of `value` as a `hint`, in the words of the file."""
    refusal, shown = str(error), _quoted(value)
    if hint is Pin:
        return f'must be a GPIO number from {HEADER_PINS[0]} to {HEADER_PINS[-1]}, like 17 or "GPIO17", not {shown}'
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
    close = get_close_matches(tidy(str(word))[:60], names, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(names)}."
