"""A text as it is read aloud, with numbers and units in words."""

import re

from num2words import num2words

UNITS = {
    "en": {"s": ("second", "seconds"), "ms": ("millisecond", "milliseconds")},
    "nb": {"s": ("sekund", "sekunder"), "ms": ("millisekund", "millisekunder")},
}
PLUS = {"en": "plus ", "nb": "pluss "}


def spoken(text: str, language: str) -> str:
    text = re.sub(r"\{\w+\}\W*", "", text)  # a blank that only the screen fills in
    text = re.sub(r"([\d.,]*\d) (m?s)\b", lambda m: f"{m[1]} {UNITS[language][m[2]][m[1] != '1']}", text)
    text = text.replace("+", PLUS[language]).replace("’", "'").replace(" / ", ". ")
    text = re.sub(r"\d+([.,]\d+)?", lambda m: _number(m[0], language), text).strip(" …")
    # The voices learned from whole sentences, and trail off without a full stop.
    return text if text.endswith((".", "!", "?")) else text.rstrip(":,") + "."


def _number(digits: str, language: str) -> str:
    if language == "en":
        return num2words(digits.replace(",", ""))
    words = num2words(digits.replace(",", "."), lang="no")
    return re.sub(r"\ben (?=hundre|tusen)", "ett ", words)
