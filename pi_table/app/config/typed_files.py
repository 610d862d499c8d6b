"""TOML that a person typed, to typed values: tidy the spelling, let msgspec judge it, and reword a refusal."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import msgspec
from msgspec import Struct

from pi_table.app.config import advice
from pi_table.app.config.spelling import respelt
from pi_table.games.protocol import T
from pi_table.storage.files import NOT_PLAIN_TEXT, FileError
from pi_table.table.record import tidy

# tomllib's time and memory grow with the square of a key's depth, so absurd files never reach it.
DEEPEST_KEY = 10
MOST_MARKS = 20_000  # the longest strip and the largest garden have a few thousand
_STRINGS_AND_COMMENTS = re.compile(
    r""""{3}(?:[^"\\]|\\.|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!'{2}))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_DOCUMENTS = ("{\\rtf", "%PDF", "<")  # how rich text, a PDF and a web page begin


class _Fault(Exception):
    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}" if key else reason)


class _UnknownKey(Exception):
    def __init__(self, key: str, name: str, beside: Collection[str]) -> None:
        self.key, self.name, self.beside = key, name, beside


def parse(text: str, shape: type[T], path: Path) -> T:
    """Raises `FileError`, for the first fault in the file."""
    if text.lstrip().startswith(_DOCUMENTS) or "\0" in text:
        raise FileError(path, NOT_PLAIN_TEXT)
    bare = _STRINGS_AND_COMMENTS.sub("", text)
    try:
        if re.search(rf"(?:\.[^.=,\n]*+){{{DEEPEST_KEY}}}", bare) or sum(map(bare.count, ".=,[")) > MOST_MARKS:
            raise RecursionError
        return convert(tomllib.loads(text.rstrip("\x1a")), shape, path)
    except RecursionError:
        raise FileError(path, "has too many entries or is nested too deeply, so it can't be the right file") from None
    except ValueError as error:
        raise FileError(path, advice.for_syntax(text, error)) from None


def convert(typed: dict[str, Any], shape: type[T], path: Path) -> T:
    """Raises `FileError`, for the first fault."""
    try:
        converted: T = _convert(typed, shape, key="")
    except _UnknownKey as unknown:
        raise FileError(path, f"{unknown.key}: {advice.for_unknown_key(unknown.name, unknown.beside, shape)}") from None
    except _Fault as fault:
        raise FileError(path, fault) from None
    return converted


def _convert(value: Any, hint: Any, key: str) -> Any:
    """Innermost values first, so that a fault has its whole key: msgspec's own paths leave out a dict's keys."""
    if get_args(hint)[1:] == (NoneType,):  # optional, and TOML has no None
        hint = get_args(hint)[0]
    try:
        return msgspec.convert(_tidied(value, hint, key), hint)
    except msgspec.ValidationError as error:
        if missing := re.match(r"Object missing required field `(\w+)`", str(error)):
            raise _Fault(f"{key}.{missing[1]}".lstrip("."), "is missing") from None
        raise _Fault(key, advice.for_value(respelt(value, hint), hint, error)) from None


def _tidied(value: Any, hint: Any, key: str) -> Any:
    """In its one true spelling, with all that it holds converted. What doesn't fit is left for msgspec to refuse."""
    value = respelt(value, hint)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _tidied(value, arguments[0], key)
    if origin is tuple and isinstance(value, list):
        return _entries(value, arguments, key)
    if origin is dict and isinstance(value, dict):
        return _pairs(value, arguments, key)
    if isinstance(value, dict) and origin is None and issubclass(hint, Struct):
        return _section(value, hint, key)
    return value


def _entries(entries: list[Any], hints: tuple[Any, ...], key: str) -> list[Any]:
    if hints[-1] is Ellipsis:
        hints = hints[:1] * len(entries)
    if len(hints) != len(entries):
        return entries
    return [_convert(entry, hint, key) for entry, hint in zip(entries, hints, strict=True)]


def _pairs(pairs: dict[str, Any], hints: tuple[Any, ...], key: str) -> dict[Any, Any]:
    name_hint, item_hint = hints
    tidied = {
        _convert(name, name_hint, key): _convert(item, item_hint, f"{key}.{name[:60]}") for name, item in pairs.items()
    }
    if len(tidied) < len(pairs):
        raise _Fault(key, "has the same key twice, in different spellings")
    return tidied


def _section(section: dict[str, Any], shape: type[Struct], key: str) -> dict[str, Any]:
    hints, prefix = _hints(shape), f"{key}." if key else ""
    tidied: dict[str, Any] = {}
    for written, item in section.items():
        name = tidy(written)
        if name not in hints:  # not left to msgspec: the same garden, in a record, may have keys from a later release
            raise _UnknownKey(prefix + written[:60], name, hints)
        if name in tidied:
            raise _Fault(prefix + name, "is given twice")
        tidied[name] = _convert(item, hints[name], prefix + name)
    return tidied


@cache
def _hints(shape: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(shape)}
