"""Rules and settings from a phone. They are in force at once, but a game under way has them after its round."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from pi_table.games.protocol import Value
from pi_table.table.dealer import Dealer
from pi_table.table.notices import Notice, Notices, figure
from pi_table.table.plan import Plan
from pi_table.table.requests import Refused, When, merged
from pi_table.table.saved import Waiting
from pi_table.table.settings.choices import Choice, offers
from pi_table.table.settings.settings import LEVEL, Settings


class RuleChanges:
    """Each says when it takes effect, or raises `Refused`."""

    def __init__(self, settings: Settings, plan: Plan, dealer: Dealer, notices: Notices) -> None:
        self._settings, self._plan, self._dealer, self._notices = settings, plan, dealer, notices

    def require_setting(self, key: str, value: Value) -> None:
        _require_offered(self._settings.offered(), {key: value})

    def set_setting(self, key: str, value: Value) -> When:
        self._settings.choose(**{key: value})
        notice = _notice(self._settings.choice(key))
        if offers()[key].is_dealt:
            return self._post_for_a_game(notice)
        self._notices.post(notice)
        return "now"

    def set_rules(self, game: str, values: Mapping[str, Value]) -> When:
        self._require_game(game)
        _require_offered(self._settings.rules(game), values)
        return _latest({self._set_rule(game, key, value) for key, value in values.items()})

    def set_house_rules(self, game: str, typed: Mapping[str, Any], was: Mapping[str, Any]) -> When:
        """A rule of the lobby that has the same key would override it, so that goes back to the usual."""
        self._require_game(game)
        settings = self._settings
        before, amendable = asdict(settings.boxes[game].config), self._amendable(game)
        wanted = {key: merged(was[key], each, before.get(key)) if key in was else each for key, each in typed.items()}
        settings.house.change(game, wanted)
        twins = (each for each in settings.rule_settings(game) if each.key in typed)
        usual = {each.key: each.default for each in twins if settings.rule(game, each) != each.default}
        settings.set_rules(game, usual)
        after = asdict(settings.boxes[game].config)
        notices = {
            key: _house_notice(game, key, each) for key, each in after.items() if each != before[key] or key in usual
        }
        whens = {self._tell(game, amendable, [notice for key, notice in notices.items() if key in amendable])}
        return _latest(whens | {self._post_for_a_game(each) for key, each in notices.items() if key not in amendable})

    def take_up(self, waiting: Waiting) -> None:
        """After a power cut: what the unfinished game was still to be told."""
        game, settings = self._plan.game, self._settings
        house = (_house_notice(game, key, value) for key, value in asdict(settings.boxes[game].config).items())
        notices = (*map(_notice, settings.rules(game).values()), *house)
        self._notices.of_rules = {each.label: each for each in notices if each.label in waiting.rules}
        self._notices.amendments = {
            key: each for key, each in self._amendable(game).items() if key in waiting.amendments
        }

    def _require_game(self, game: str) -> None:
        if game not in self._settings.boxes:
            raise Refused("not_offered")

    def _amendable(self, game: str) -> dict[str, Any]:
        return self._plan.box.amendable(self._plan.setup()) if game == self._dealer.under_way else {}

    def _set_rule(self, game: str, key: str, value: Value) -> When:
        """It is told first, and then any that it implies. A rung of the ladder is told alone."""
        before, amendable = self._settings.rules(game), self._amendable(game)
        self._settings.set_rules(game, {key: value})
        after = self._settings.rules(game)
        told = [key] if key == LEVEL else [key, *(each for each in after if each not in (key, LEVEL))]
        changed = (after[each] for each in told if after[each] != before[each])
        return self._tell(game, amendable, list(map(_notice, changed)))

    def _tell(self, game: str, before: Mapping[str, Any], notices: list[Notice]) -> When:
        if (after := self._amendable(game)) != before:
            self._notices.amend(notices, before, after)
            return "after_round"
        return self._post_for_a_game(notices[0]) if notices else "now"

    def _post_for_a_game(self, notice: Notice) -> When:
        """For one that hasn't begun."""
        self._notices.post(replace(notice, later=bool(self._dealer.under_way)))
        return "next_game" if self._dealer.under_way else "now"


def _require_offered(offered: Mapping[str, Choice], values: Mapping[str, Value]) -> None:
    if not all(key in offered and offered[key].option(value) for key, value in values.items()):
        raise Refused("not_offered")


def _latest(whens: set[When]) -> When:
    return "next_game" if "next_game" in whens else "after_round" if "after_round" in whens else "now"


def _notice(choice: Choice) -> Notice:
    help = "" if choice.value is False else choice.help  # it tells what a rule does when it is on
    return Notice(choice.label, choice.icon, choice.chosen.label or choice.value, help)


def _house_notice(game: str, key: str, value: object) -> Notice:
    label = f"{game}:house.{key}"
    if isinstance(value, bool):
        return Notice(label, "book", value)
    return Notice(label, "book", figure=figure(key, value) if isinstance(value, int) else "")
