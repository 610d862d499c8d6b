"""What the doctor says of USB controllers."""

import os

from pi_table.devices import Absent, input_nodes
from pi_table.devices.access import denied
from pi_table.storage.files import printable
from pi_table.table.buttons.keymap import Keymap, Learned


def is_used(keymap: Keymap) -> bool:
    """Whether the table can do without its pins."""
    return bool(keymap.learned) or any(not node.keyboard for node in input_nodes.nodes())


def report(keymap: Keymap, running: bool) -> str:
    """Raises `Absent` if something is amiss. A running table may be another user's, with other rights."""
    nodes = input_nodes.nodes()
    recognised = keymap.recognise({place: node.controller for place, node in enumerate(nodes)})
    found = [f"{node} is {_buttons(recognised.get(place))}." for place, node in enumerate(nodes)]
    amiss = [
        printable(f'"{each.controller.name}" ({each.controller.port}) is {_buttons(each)}, but is unplugged.')
        for each in keymap.learned
        if each not in recognised.values()
    ]
    wanted = (node for place, node in enumerate(nodes) if place in recognised or not node.keyboard)
    if not running and (closed := next((node for node in wanted if not os.access(node.path, os.R_OK)), None)):
        amiss.append(str(denied(closed.path, "input")))
    if amiss:
        raise Absent(" ".join(found + amiss))
    return " ".join(found) or "no controller is plugged in, and none is learned"


def _buttons(learned: Learned | None) -> str:
    return " and ".join(sorted(set(learned.keys.values()))) if learned else "not learned"
