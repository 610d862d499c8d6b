"""Each game's view."""

from typing import Any, TypeVar

from pi_table import games
from pi_table.games.protocol import Box, Game
from pi_table.views import epleslang, tango
from pi_table.views.protocol import View

G = TypeVar("G", bound=Game)


def _view_of(box: type[Box[G]], view: View[G]) -> View[Any]:
    """Only for mypy, which then checks that the view can show every game that the box opens."""
    return view


VIEWS: dict[str, View[Any]] = {
    "tango": _view_of(games.tango.BOX, tango),
    "epleslang": _view_of(games.epleslang.BOX, epleslang),
}
