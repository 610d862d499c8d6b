"""Word errors between a line and what was heard, forgiving only what can't be heard."""

import re
from typing import NamedTuple

import jiwer

from voice.wording import spoken

BRITISH = {
    "center": "centre",
    "color": "colour",
    "favorite": "favourite",
    "neighbor": "neighbour",
    "practice": "practise",
    "spoiled": "spoilt",
}


class Score(NamedTuple):
    name: str
    text: str
    heard: str
    errors: int
    words: int


def score(name: str, text: str, heard: str, language: str) -> Score:
    said = _words(text, language)
    found = jiwer.process_words(" ".join(said), " ".join(_words(heard, language)))
    return Score(name, text, heard, found.substitutions + found.deletions + found.insertions, len(said))


def error_rate(scores: list[Score]) -> float:
    return sum(each.errors for each in scores) / max(1, sum(each.words for each in scores))


def _words(text: str, language: str) -> list[str]:
    text = spoken(text, language).lower().replace("'", "").replace("é", "e")
    if language == "en":
        text = re.sub(rf"\b({'|'.join(BRITISH)})", lambda found: BRITISH[found[0]], text)
    return re.findall(r"\w+", text)
