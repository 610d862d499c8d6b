"""The migration of records of format 1, which held presses. This is the only code that knows their gestures.

It plays the controls of that time against today's referee, and so turns each press into the facts that it meant.
Nothing here may change: its times and rules are the format. There were two sets, told apart by the option `challenges`.
"""

from collections.abc import Callable

import msgspec

from pi_table.games.protocol import Game, Header, Migration
from pi_table.games.tango.format1.dealt import DealtGestures
from pi_table.games.tango.format1.printed import PrintedGestures
from pi_table.games.tango.lines import Miscall
from pi_table.games.tango.printed import PrintedReferee
from pi_table.games.tango.referee import Referee


class _Options(msgspec.Struct):
    challenges: bool = False


class _Header(msgspec.Struct):
    options: _Options = msgspec.field(default_factory=_Options)


def migration(old: Header, open: Callable[[Header], Game]) -> Migration:
    challenges = msgspec.convert(old, _Header).options.challenges
    options = {key: value for key, value in old.get("options", {}).items() if key != "challenges"}
    header = old | {"format": 2, "options": options}
    game = open(header)
    assert isinstance(game, Referee | PrintedReferee)
    gestures = DealtGestures(game, challenges) if isinstance(game, Referee) else PrintedGestures(game, challenges)
    return Migration(header, game, {"miscall": Miscall}, gestures.lines_for)
