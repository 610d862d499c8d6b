"""What a setting or a game declares has its texts and its pictures. A failure lists all that are still to be made."""

from typing import Annotated

import pytest
from msgspec import Struct

from pi_table import games
from pi_table.games.protocol import FITTED, HELP_LEVELS
from pi_table.table.settings import choices
from pi_table.table.settings.preferences import LANGUAGES, Offer
from pi_table.views.kit.artwork import art_file
from pi_table.views.kit.script import script
from pi_table.views.kit.texts import Texts, catalogue, words_file
from pi_table.views.registry import VIEWS


def texts_of(choice):
    return [choice.label, choice.help, *(key for option in choice.options for key in (option.label, option.help))]


def lacking(keys, icons, language):
    """By the file that should have them."""
    found = {}
    for key in filter(None, dict.fromkeys(keys)):
        game, _, name = key.rpartition(":")
        if name not in catalogue(language, game):
            found.setdefault(str(words_file(language, game)), []).append(name)
    faults = [f"{art_file(icon)} is not there" for icon in icons if icon and not art_file(icon).is_file()]
    return "\n".join(faults + [f"{file} lacks {', '.join(names)}" for file, names in found.items()])


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_setting_has_its_texts_and_its_picture(table, language):
    offered = [table.table.settings.choice(key) for key in choices.offers()]
    each_value = [choices.of_setting(each.key, option.value, ()) for each in offered for option in each.options]
    keys = [key for choice in each_value for key in texts_of(choice)]
    if faults := lacking(keys, [choice.icon for choice in offered], language):
        pytest.fail(faults, pytrace=False)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", games.NAMES)
def test_a_game_has_the_texts_and_pictures_that_the_table_asks_for(table, game, language):
    box, rules = games.BOXES[game], table.table.settings.rules(game).values()
    awards = [f"award.{award.name}.{rank}" for award in box.awards for rank in ("best", "good")]
    own = ["name", "blurb", *awards, *(f"house.{key}" for key in box.Config.__struct_fields__)]
    if any(setting.per_seat for setting in box.settings):
        own += [f"handicap.{level}" for level in range(1, HELP_LEVELS)]
    if box.fits_help:
        own.append(f"handicap.{FITTED}")
    keys = [*(f"{game}:{key}" for key in own), *(key for rule in rules for key in texts_of(rule))]
    icons = [VIEWS[game].EMBLEM, *(each.icon for each in (*rules, *box.ladder, *box.awards))]
    faults = lacking(keys, icons, language)
    if unspoken := [key for key in awards if f"{game}:{key}" not in script(language)]:
        faults += f"\nviews/{game}/speech/{language}.toml lacks {', '.join(unspoken)}"
    if faults:
        pytest.fail(faults, pytrace=False)


def test_what_is_lacking_is_listed_by_its_file():
    assert lacking(["row.calm", "row.new", "help.new", "tango:new", ""], ["calm", "tango/new"], "nb").splitlines() == [
        f"{art_file('tango/new')} is not there",
        f"{words_file('nb')} lacks row.new, help.new",
        f"{words_file('nb', 'tango')} lacks new",
    ]


def test_a_text_that_is_missing_is_named_with_its_file():
    with pytest.raises(KeyError, match=r"no text \W*new\W* in .*tango.+words.+nb\.toml"):
        Texts("nb")("tango:new")


def test_a_setting_whose_values_cannot_be_listed_is_refused(monkeypatch):
    class Unbounded(Struct):
        speed: Annotated[int, Offer("star")] = 1

    monkeypatch.setattr(choices, "Preferences", Unbounded)
    monkeypatch.setattr(choices, "offers", lambda: {"speed": Offer("star")})
    with pytest.raises(TypeError, match="'speed' must be a bool, a Literal, or an int with"):
        choices.of_setting("speed", 1, ())
