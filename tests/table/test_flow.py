"""The way between the screens, by commands alone."""

import shutil
from pathlib import Path
from random import Random

import pytest

from pi_table.app import config
from pi_table.app.assemble import build_table
from pi_table.games.inputs import Button
from pi_table.storage.store import Store
from pi_table.table.flow import commands as do
from pi_table.table.flow.guided_test import TestScreen as GuidedTestScreen
from pi_table.table.flow.play import SessionScreen
from pi_table.table.flow.rows import DialScreen, ListScreen
from pi_table.table.flow.screens import Screen
from pi_table.table.messages import Microphone
from pi_table.table.notices import Notice
from pi_table.table.people.roster import Person
from pi_table.views import compose

UNFINISHED = Path(__file__).parents[1] / "games/tango/cases/dog.record.jsonl"


def offered(screen):
    """Every command that a press or the passing of time can give on this screen, but for a game's end."""
    if isinstance(screen, SessionScreen):
        faults = [do.TellFault(Button.SEAT1, "stuck"), do.TellUnplugged(Button.SEAT1)]
        return [do.OpenMenu(), do.FallAsleep(), *[*faults, do.OfferHelp(1), do.TellNews()] * screen.game_waits]
    if isinstance(screen, DialScreen):
        pressed = [*screen.rows()[0].turns, do.Back()]
    elif isinstance(screen, ListScreen):
        pressed = [row.command for row in screen.rows()]
    elif isinstance(screen, GuidedTestScreen):
        pressed = [do.Answer(Button.CENTRE)]
    else:
        pressed = [do.Slap(1), do.Slap(2), do.GoOn()]
    waited = do.FallAsleep() if screen.deadline is None else do.TimeOut()
    return [*pressed, *[do.OpenMenu()] * screen.has_menu, *[waited] * screen.awake]


def kinds_of(screen_type):
    below = screen_type.__subclasses__()
    return set().union(*map(kinds_of, below)) if below else {screen_type}


def test_every_command_that_a_screen_offers_leads_to_a_screen_that_can_be_drawn(tmp_path):
    (tmp_path / "records").mkdir()
    shutil.copy(UNFINISHED, tmp_path / "records/000001-tango.jsonl")
    (tmp_path / "scores.json").write_text('{"wins": {"1": 2}}')
    loaded, reached, seen = config.load(None), set(), set()
    ways = [(), (do.Tell("my.toml: is empty"),)]
    for way in ways:
        table = build_table(loaded, Store(tmp_path), dict.fromkeys(Button, False), 0, Random(0))
        table.evening.microphone = Microphone(is_there=True)
        table.evening.choose(ears="on")
        table.evening.enrol(1000, Person("Åse", "owl"))
        for command in way:
            table.evening.news.amend([Notice("row.calm", "calm", True)], {"tie_us": 1}, {"tie_us": 2})
            table.navigator.follow(command)
        screen = table.screen
        assert bool(compose.frame(table).scene.shapes) == screen.awake
        reached.add(type(screen))
        place = (
            type(screen),
            type(getattr(screen, "back_to", None)),
            getattr(screen, "game", None),
            len(table.evening.players.people),
        )
        if place not in seen:
            seen.add(place)
            ways += [(*way, command) for command in offered(screen)]
    assert {kind.__name__ for kind in kinds_of(Screen) - reached} == {"OverScreen", "CrowningScreen"}


def test_a_command_that_the_screen_does_not_offer_is_an_error_and_changes_nothing(table):
    with pytest.raises(ValueError, match="attract doesn't offer UndoRound"):
        table.table.navigator.follow(do.UndoRound())
    assert (table.screen, table.table.evening.take_effects()) == ("attract", [])


def test_the_lobby_knows_at_once_who_has_taken_over_a_seat_in_the_game(table):
    table.start(seats=(1, 2), bots=(3,))
    for command in (do.OpenMenu(), do.OpenSeats(), do.StepSeat(1), do.StepSeat(3), do.StepSeat(5), do.GoOn()):
        table.table.navigator.follow(command)
    players = table.table.evening.players
    assert (players.people, players.robots, table.game.seats) == ({2, 3, 5}, {1}, (1, 2, 3, 5))
