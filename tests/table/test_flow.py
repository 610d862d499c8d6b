"""The way between the screens, with no buttons or clock in between."""

import shutil
from pathlib import Path
from random import Random

from pi_table.app import config
from pi_table.app.assemble import build_table
from pi_table.games.inputs import Button
from pi_table.storage.store import Store
from pi_table.table.buttons.gestures import Gesture
from pi_table.table.buttons.keymap import Controller, Keymap, Learned
from pi_table.table.buttons.signals import Plugged
from pi_table.table.equipment import Microphone
from pi_table.table.flow.fault import DozingScreen, FaultScreen, UnpluggedScreen
from pi_table.table.flow.keys import KeysScreen
from pi_table.table.flow.menus import MenuScreen, SettingsScreen
from pi_table.table.flow.navigator import FROM_ANYWHERE, ROUTES
from pi_table.table.flow.offers import HelpScreen, LateScreen
from pi_table.table.flow.pauses import AsleepScreen, DamageScreen, NoticeScreen
from pi_table.table.flow.phone import NewsScreen
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.rows import DialScreen, ListScreen
from pi_table.table.flow.screen import Go, Open, Screen, act
from pi_table.table.flow.twins import TwinsScreen
from pi_table.table.notices import Notice
from pi_table.table.people.roster import Person
from pi_table.views import compose
from tests.driver import CENTRE

UNFINISHED = Path(__file__).parents[1] / "games/tango/cases/dog.record.jsonl"
TWINS = tuple(Learned(Controller("Pad", port=str(seat)), {0: Button.of(seat)}) for seat in (4, 5))


def open_menu(screen):
    return Open(MenuScreen(rows) if (rows := screen.menu_rows()) else SettingsScreen())


def offered(screen):
    """All that a press or the passing of time can do on this screen, but end a game. Each is done to a screen."""
    steps = []
    if isinstance(screen, PlayScreen):
        steps += [lambda _: Open(FaultScreen(Button.SEAT1, "stuck")), lambda _: Open(UnpluggedScreen(Button.SEAT1))]
        steps += [lambda _: Open(HelpScreen(1)), lambda _: Open(LateScreen(2)), lambda _: Open(NewsScreen())]
        steps += [lambda _: Open(DozingScreen(Button.SEAT1)), lambda _: Open(TwinsScreen())]
        steps.append(lambda _: Open(KeysScreen(1, {Button.of(seat): seat for seat in (1, 2, 3)})))
    if isinstance(screen, ListScreen) and not isinstance(screen, DialScreen):
        steps += [lambda it, at=at: choose(it, at) for at in range(len(screen.rows()))]
    elif not isinstance(screen, PlayScreen):
        presses = (Gesture.SLAP, Button.SEAT1), (Gesture.SLAP, Button.SEAT2), (Gesture.CENTRE, Button.CENTRE)
        steps += [lambda it, press=press: it.on_gesture(*press) for press in presses]
    if isinstance(screen, PlayScreen) or screen.has_menu:
        steps.append(open_menu)
    if screen.deadline is not None and not isinstance(screen, PlayScreen):
        steps.append(lambda it: it.time_out(0))
    elif screen.awake:
        steps.append(lambda _: Open(AsleepScreen()))
    return steps


def choose(menu, place):
    menu.cursor = place
    return act(menu.rows()[place].action)


def kinds_of(screen_type):
    below = screen_type.__subclasses__()
    return set().union(*map(kinds_of, below)) if below else {screen_type}


def test_all_that_a_screen_offers_leads_to_a_screen_that_can_be_drawn(tmp_path):
    (tmp_path / "records").mkdir()
    shutil.copy(UNFINISHED, tmp_path / "records/000001-tango.jsonl")
    (tmp_path / "scores.json").write_text('{"wins": {"1": 2}}')
    loaded, reached, seen = config.load(None), set(), set()
    ways = [(), (lambda _: Open(NoticeScreen("my.toml: is empty")),), (lambda _: Open(DamageScreen(("help.json",))),)]
    for way in ways:
        table = build_table(loaded, Store(tmp_path), dict.fromkeys(Button, False), 0, Random(0))
        table.equipment.take(Microphone(is_there=True))
        table.controllers.recall(Keymap(learned=TWINS))
        table.controllers.plug(Plugged(1, Controller("Pad"), 1000))
        table.settings.choose(ears="on")
        table.people.enrol(Person("Åse", "owl"))
        for step in way:
            table.notices.amend([Notice("row.calm", "calm", True)], {"tie_us": 1}, {"tie_us": 2})
            table.navigator.follow(step(table.screen))
        screen = table.screen
        assert bool(compose.frame(table).scene.shapes) == screen.awake
        reached.add(type(screen))
        game = table.plan.game if screen.name in ("rules", "calls", "youngest", "whowantshelp") else None
        place = type(screen), type(screen.back_to), game, len(table.people.humans)
        if place not in seen:
            seen.add(place)
            ways += [(*way, step) for step in offered(screen)]
    assert {kind.__name__ for kind in kinds_of(Screen) - reached} == {"OverScreen", "RungScreen", "CrowningScreen"}


def test_every_screen_on_a_route_has_a_way_on():
    led_to = {screen for routes in (*ROUTES.values(), FROM_ANYWHERE) for screen in routes.values()}
    assert led_to <= ROUTES.keys()
    assert all(Go.ON in ROUTES[screen] for screen in ROUTES if screen.is_needed is not Screen.is_needed)


def test_the_lobby_knows_at_once_who_has_taken_over_a_seat_in_the_game(table):
    table.start(seats=(1, 2), bots=(3,))
    table.hold(CENTRE)
    for row in "row.seats", "seat.1", "seat.3", "seat.5", "row.done":
        table.choose(row)
    people = table.table.people
    assert (people.humans, people.robots, table.table.dealer.playing.game.seats) == ({2, 3, 5}, {1}, (1, 2, 3, 5))
