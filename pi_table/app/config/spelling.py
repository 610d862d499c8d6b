"""Values as people type them, in their one true spelling. What can't be read is left as it is, to be refused."""

import re
from typing import Any, Literal, get_args, get_origin

from pi_table.devices.wiring import LedChip, Pin, Rotation
from pi_table.table.record import tidy
from pi_table.table.settings.preferences import Language

TRUTHS = dict.fromkeys(("true", "yes", "on", "ja"), True) | dict.fromkeys(("false", "no", "off", "nei"), False)
LANGUAGES = {
    "nb": r"(nb|no|nob|nor)([-_]no)?([.@].*)?|(norsk|norwegian)[ (]*(bokm[åa]l\)?)?|bokm[åa]l",
    "en": r"(en|eng)([-_][a-z]{2})?([.@].*)?|english|engelsk",
}
LED_CHIPS = {"apa102": r"apa[-_ ]?102c?|sk[-_ ]?9822|dot ?star", "ws2801": r"ws[-_ ]?2801s?"}


def respelt(value: Any, hint: Any) -> Any:
    """For a number, a switch or a choice."""
    if isinstance(value, list | dict):
        return value
    word = tidy(str(value))
    if hint is Pin:
        return int(named[1]) if (named := re.fullmatch(r"(?:gpio|bcm)? *([0-9]{1,4})", word)) else value
    if hint is Rotation:
        degrees = _whole_number(re.sub(r" *(°|deg|degrees|\.0)$", "", word))
        return value if degrees is None or degrees % 90 else degrees % 360
    if hint is Language or hint is LedChip:
        spellings = LANGUAGES if hint is Language else LED_CHIPS
        return next((code for code, names in spellings.items() if re.fullmatch(names, word)), value)
    if get_origin(hint) is Literal:
        return {str(choice): choice for choice in get_args(hint)}.get(word, value)
    if hint is bool and isinstance(value, str):
        return TRUTHS.get(word, value)
    if hint is int and isinstance(value, str) and (number := _whole_number(word)) is not None:
        return number
    return value


def _whole_number(word: str) -> int | None:
    """Not 3,000 or 3.000: each is three thousand in one of the table's languages, and three in the other."""
    word = word.replace("−", "-")
    return int(re.sub(r"[\s_]", "", word)) if re.fullmatch(r"[-+]?[0-9]{1,18}([\s_][0-9]{3}){0,5}", word) else None
