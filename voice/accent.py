"""Norwegian sounds as the English voice can make them. instrument.py explains the notation."""

from voice.instrument import Note
from voice.spelling import phonemes

SLOWNESS = 1.05
# The voice is American but was taught with British phonemes, so it hears an r in ɑː, ɔː, ɜː and a final ə.
VOWELS = {
    "ɑː": "fˈ(ɑː)ðə.|aː",
    "ɑ": "a|ʌ",
    "eː": "eɪ|ɪː",
    "e": "ɛ",
    "ɛ": "ɛ|e",
    "iː": "iː",
    "i": "ɪ",
    "uː": "ʊː|ww",
    "u": "ʊ",
    "ʉː": "uː",
    "ʉ": "ʊ|u",
    "yː": "iː|uː",
    "y": "ɪ",
    "æː": "aː",
    "æ": "a",
    "øː": "uː|ɛː",
    "œ": "ɜ|ʊ",
    "oː": "əʊ",
    "o": "ɡˈ(ə)ʊld.",
    "ɔ": "ɔ",
    "ə": "ɛ|ɪ",
}
OTHERS = {"ç": "ʃ|h", "w": "ʊ", ":": ","}
STRESSES = ("ˈ", "ˌ")
DOUBLED = set("ptkbdɡfslmn")
LONG_MS, SHORT_MS, DOUBLED_MS, R_MS = 120, 55, 90, 35
# With so strong an accent, words that run together are lost. A stressed word gets a short break after it.
GAP, BREAK = Note(" ", 70), Note(", ", 90, 130)


def notes(sentence: str) -> list[Note]:
    played: list[Note] = []
    for word in phonemes(sentence):
        sounds = ["", "", *word, ""]
        played += [note for at in range(len(word)) for note in _notes(*sounds[at : at + 4])]
        played.append(BREAK if "ˈ" in word and word[-1] not in ",:;" else GAP)
    return played[:-1]


def _notes(earlier: str, before: str, sound: str, after: str) -> list[Note]:
    if sound == "ə":
        return [Note("ə|ɛ" if after == "r" else VOWELS[sound], SHORT_MS)]
    if sound in VOWELS:
        vowel = Note(VOWELS[sound], LONG_MS if "ː" in sound else SHORT_MS)
        return [vowel] if before in STRESSES else [Note("ˌ"), vowel]  # or English would swallow it
    if sound == "r":
        return [Note("ɹ", longest_ms=R_MS)]  # as near to a tap as the voice gets
    if sound == "ɻ":
        return [Note("ɹ")]
    if sound == "j" and before in VOWELS and after not in STRESSES:
        return [Note("i")]
    if sound in DOUBLED and earlier == "ˈ" and "ː" not in before:  # a short stressed vowel has a long consonant
        return [Note(sound * 2 if after in VOWELS else sound, DOUBLED_MS)]
    return [Note(OTHERS.get(sound, sound))]
