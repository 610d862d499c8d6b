"""The page has words for all that the table can tell it."""

import re
from typing import get_args

import pytest

from pi_table.app import config
from pi_table.phone.answers import STATUSES
from pi_table.phone.assets import PAGE
from pi_table.phone.wire import OfStorage
from pi_table.storage import backup
from pi_table.table.people.roster import LONGEST_NAME, MOST_PEOPLE
from pi_table.table.requests import Reason, When
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.texts import catalogue, read_keys

WORDS = {language: read_keys(PAGE / "words" / f"{language}.toml") for language in LANGUAGES}
OUR_OWN_FAULTS = {"wrong_method", "not_json", "fault"}  # these share refusal.unexpected


def test_the_languages_have_the_same_keys_and_blanks():
    english, *others = (
        {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in words.items()} for words in WORDS.values()
    )
    assert others == [english] * len(others)


def test_every_refusal_and_every_when_has_words():
    reasons = {*get_args(Reason), *get_args(OfStorage), *STATUSES} - OUR_OWN_FAULTS - {"not_saved"}
    wanted = {f"refusal.{reason}" for reason in reasons} | {f"done.{when}" for when in (*get_args(When), "not_saved")}
    assert wanted - WORDS["en"].keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_refusals_give_the_real_limits(language):
    assert f" {LONGEST_NAME} " in WORDS[language]["refusal.long_name"]
    assert f" {MOST_PEOPLE} " in WORDS[language]["refusal.too_many_players"]
    assert f" {backup.LARGEST // 10**6} MB" in WORDS[language]["refusal.large_backup"]
    assert f"LARGEST = {backup.LARGEST:_};" in (PAGE / "backup.js").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["tango", "epleslang"])
def test_every_house_rule_has_a_name_and_help(game):
    for key in config.load(None).boxes[game].config.__struct_fields__:
        assert f"house.{key}" in catalogue("en", game)
        assert f"house.{game}.{key}.help" in WORDS["en"]


def test_every_key_that_the_scripts_spell_out_is_there():
    scripts = "".join(file.read_text(encoding="utf-8") for file in PAGE.glob("*.js"))
    used = {*re.findall(r'"(page:[\w.]+)"', scripts), *re.findall(r'(?:say|phrase|whoWins)\("([\w.:]+)"', scripts)}
    known = {*catalogue("en"), *(f"page:{key}" for key in WORDS["en"])}
    assert len(used) > 50
    assert {key for key in used if not {key, f"{key}.many"} & known} == set()
