"""The way from screen to screen."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.joining import AttractScreen, JoinScreen, ResumeScreen, SameEveningScreen, WhoScreen
from pi_table.table.flow.lobby import GamesScreen, RulesScreen, WhoWantsHelpScreen, YoungestScreen
from pi_table.table.flow.offers import RungScreen
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.screen import Command, Go, Open, Return, Screen
from pi_table.table.flow.standings import AwardsScreen, OverScreen
from pi_table.table.timeline import Timeline

ROUTES: dict[type[Screen], dict[Go, type[Screen]]] = {
    ResumeScreen: {Go.ON: PlayScreen, Go.LEAVE: JoinScreen},
    AttractScreen: {Go.ON: JoinScreen},
    JoinScreen: {Go.ON: SameEveningScreen, Go.LEAVE: AttractScreen},
    SameEveningScreen: {Go.ON: WhoScreen},
    WhoScreen: {Go.ON: GamesScreen},
    GamesScreen: {Go.ON: RulesScreen, Go.BACK: JoinScreen},
    RulesScreen: {Go.ON: CallsScreen, Go.BACK: GamesScreen},
    CallsScreen: {Go.ON: YoungestScreen},
    YoungestScreen: {Go.ON: WhoWantsHelpScreen, Go.LEAVE: JoinScreen},
    WhoWantsHelpScreen: {Go.ON: PlayScreen, Go.LEAVE: JoinScreen},
    PlayScreen: {Go.OVER: OverScreen, Go.LEAVE: JoinScreen},
    OverScreen: {Go.ON: RungScreen},
    RungScreen: {Go.ON: CallsScreen},
    AwardsScreen: {Go.ON: AttractScreen},
}
FROM_ANYWHERE: dict[Go, type[Screen]] = {
    Go.HOME: AttractScreen,
    Go.JOIN: JoinScreen,
    Go.GAMES: GamesScreen,
    Go.AWARDS: AwardsScreen,
}


class Navigator:
    """Knows which screen is up. A detour that doesn't lead back leads where the screen behind it would."""

    def __init__(self, parts: Iterable[object], timeline: Timeline) -> None:
        self._parts = {type(part): part for part in parts}
        self._timeline = timeline
        self.screen = Screen()
        self.begin(AttractScreen())

    def follow(self, command: Command | None) -> None:
        screen = self.screen
        match command:
            case Return(earlier):
                self._show(earlier)
            case Open(detour, closes):
                detour.back_to = screen.back_to if closes else screen
                self.begin(detour)
            case Go.ON | Go.BACK if screen.back_to:
                self._show(screen.back_to)
            case Go():
                self.begin((FROM_ANYWHERE | ROUTES[type(screen.root)])[command]())

    def begin(self, screen: Screen) -> None:
        """Puts up a new screen, or the first one after it that is needed."""
        kind: type = type(screen)
        for name, part in _declared(kind).items():
            if part in self._parts:
                setattr(screen, name, self._parts[part])
        if screen.is_needed:
            self._show(screen, is_new=True)
        elif screen.back_to:
            self._show(screen.back_to)
        else:
            self.begin(ROUTES[type(screen)][Go.ON]())

    def _show(self, screen: Screen, is_new: bool = False) -> None:
        self.screen.leave(self._timeline.now)
        self.screen = screen
        if is_new:
            screen.prepare()
        screen.enter(self._timeline.now)


@cache
def _declared(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
