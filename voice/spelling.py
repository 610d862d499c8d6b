"""Bokmål to phonemes, as spoken around Oslo: rules for regular spelling, and lexicon.toml for the rest."""

import re
import tomllib
from pathlib import Path

LEXICON = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
UNSTRESSED = set(LEXICON["unstressed"].split())
ENDINGS = r"(|e|en|ene|ens|er|ere|eren|erne|es|et|a|s|t|te)"

VOWEL = "ai|ei|øy|oi|au|[aeiouyæøåOəE]"
LONG = dict(zip("aeiouyæøåOəE", ["ɑː", "eː", "iː", "uː", "ʉː", "yː", "æː", "øː", "oː", "u", "ə", "e"], strict=True))
SHORT = dict(zip("aeiouyæøåOəE", "ɑɛiɔʉyæœɔuəe", strict=True))
DIPHTHONGS = {"ai": "ɑ j", "ei": "æ j", "øy": "œ j", "oi": "ɔ j", "au": "æ w"}
LETTERS = [  # in order, before the vowels' lengths are read from the consonants after them
    (r"^hv", "v"),
    (r"^[hgl]j|^g(?=[iy])", "j"),
    (r"skj|sj|^sk(?=[iy]|øy)|^s(?=l)", "ʃ"),
    (r"kj|^tj|^k(?=[iy])", "ç"),
    (r"(?<=..)ig(?=[et]?$)", "i"),
    (r"(?<=[nl])d(?!r)", "D"),
    (r"e(?=r[^aeiouyæøåə'rs])", "æ"),
    (r"c", "k"),
    (r"z", "s"),
    (r"x", "ks"),
    (r"w", "v"),
    (r"q", "k"),
]
CONSONANTS = [
    (r"D", ""),
    (r"(.)\1", r"\1"),
    (r"ng", "ŋ"),
    (r"n(?=k)", "ŋ"),
    (r"rs", "ʃ"),
    (r"r(?=[tnl])", "ɻ"),
    ("g", "ɡ"),
]


def phonemes(sentence: str) -> list[list[str]]:
    """Each word's sounds, with "ˈ" or "ˌ" before a stressed vowel, and its punctuation last."""
    return [_word(word, mark) for word, mark in re.findall(r"([a-zæøåé]+)([,:;.!?]?)", sentence.lower())]


def _word(word: str, mark: str) -> list[str]:
    if word in UNSTRESSED and not mark:
        return _part(_respelt(word), "")
    parts = _respelt(word).split("-")
    main = next((number for number, part in enumerate(parts) if "'" in part), 0)
    return [
        *(sound for number, part in enumerate(parts) for sound in _part(part, "ˈ" if number == main else "ˌ")),
        *mark,
    ]


def _respelt(word: str) -> str:
    if word in LEXICON["words"]:
        return LEXICON["words"][word]
    for length in range(len(word), 1, -1):
        if word[:length] in LEXICON["stems"] and re.fullmatch(ENDINGS, word[length:]):
            return LEXICON["stems"][word[:length]] + word[length:]
    return word.replace("é", "e")


def _part(part: str, stress: str) -> list[str]:
    for pattern, replacement in LETTERS:
        part = re.sub(pattern, replacement, part)
    before = len(re.findall(VOWEL, part.partition("'")[0])) if "'" in part else 0
    onset, *rest = re.split(f"({VOWEL})", part.replace("'", ""))
    sounds = _consonants(onset)
    for number, (vowel, coda) in enumerate(zip(rest[::2], rest[1::2], strict=True)):
        strong = number == before and stress
        if strong:
            sounds.append(stress)
        if vowel in DIPHTHONGS:
            sounds += DIPHTHONGS[vowel].split()
        elif vowel == "e" and number != before:
            sounds.append("ə")
        elif len(coda) < 2 or ":" in coda:
            sounds.append(LONG[vowel] if strong else LONG[vowel][0])
        else:
            sounds.append(SHORT[vowel])
        sounds += _consonants(coda.replace(":", ""))
    return sounds


def _consonants(letters: str) -> list[str]:
    for pattern, replacement in CONSONANTS:
        letters = re.sub(pattern, replacement, letters)
    return list(letters)
