"""USB controllers in the daemon. The loop reads their keys; a thread finds, opens, grabs, lights and closes them."""

import logging
import select
from collections import deque
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path

from msgspec import Struct

from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.app.inbox import Inbox
from pi_table.devices import Absent, DeviceError, input_nodes
from pi_table.devices.evdev import EventDevice
from pi_table.games.inputs import Button
from pi_table.table.buttons.controllers import Controllers
from pi_table.table.buttons.signals import Pulled
from pi_table.table.equipment import Alert
from pi_table.table.messages import Input
from pi_table.table.settings.preferences import Preferences
from pi_table.views.kit.frame import Frame
from pi_table.views.usb.hints import REFUSED

LOOK_EVERY_S = 0.5  # udev's announcements don't reach a unit that has no network
log = logging.getLogger(__name__)


class Wishes(Struct, frozen=True):
    """What the table wants of its controllers."""

    keys: Mapping[int, Mapping[int, Button]]  # of each device that it knows
    lamps: frozenset[Button] = frozenset()
    learning: bool = False


class Sockets:
    """A `Device`, so that a `DeviceThread` can run it: each value that it is shown is a reason to look."""

    def __init__(self, post: Callable[[Input], None], wake: Callable[[], None]) -> None:
        self.opened = deque[EventDevice]()  # for the loop to take
        self.pulled = deque[EventDevice]()  # and to give back
        self._post, self._wake = post, wake
        self._numbers = count(1)
        self._open: set[EventDevice] = set()
        self._seen: set[Path] = set()
        self._refused: set[Path] = set()
        self._unlit: set[int] = set()

    def show(self, wishes: Wishes) -> None:
        while self.pulled:
            self._open.remove(device := self.pulled.popleft())
            device.close()
            log.info("The controller %s is unplugged.", device.node)
        self._look()
        for device in self._open:
            device.grab(wishes.learning or device.number in wishes.keys)
            try:
                device.light(wishes.keys.get(device.number, {}), wishes.lamps)
            except OSError as error:
                if device.number not in self._unlit and device.node.folder.exists():
                    log.warning(
                        "Playing without the lamps of %s: %s. See docs/reference/buttons.md.",
                        device.node,
                        error.strerror,
                    )
                self._unlit.add(device.number)

    def close(self) -> None:
        while self._open:
            self._open.pop().close()

    def _look(self) -> None:
        there, was_refused = input_nodes.folders(), bool(self._refused)
        self._seen &= there
        self._refused &= there
        for folder in sorted(there - self._seen):
            try:
                self._take(folder)
            except (Absent, OSError):  # it is still being set up, or has gone again
                continue
            except DeviceError as error:
                if folder not in self._refused:
                    log.warning("Playing without a controller. %s", error)
                self._refused.add(folder)
            else:
                self._seen.add(folder)
                self._refused.discard(folder)
        if bool(self._refused) != was_refused:
            self._post(Alert(REFUSED, raised=not was_refused))

    def _take(self, folder: Path) -> None:
        if node := input_nodes.describe(folder):
            self._open.add(device := EventDevice(node, next(self._numbers)))
            log.info("The controller %s is plugged in.", node)
            self.opened.append(device)
            self._wake()


class UsbControllers:
    """A `Source` of keys for the inbox, and a `Presenter` of the lamps."""

    def __init__(self, controllers: Controllers, inbox: Inbox) -> None:
        self._controllers = controllers
        self._sockets = sockets = Sockets(inbox.post, inbox.wake)
        self._devices: dict[int, EventDevice] = {}  # by descriptor
        self._wishes = Wishes({})
        self.thread = DeviceThread(Reconnecting[Wishes]("USB controllers", lambda: sockets), review_s=LOOK_EVERY_S)
        self.thread.send(self._wishes)

    def descriptors(self) -> list[int]:
        return list(self._devices)

    def read(self) -> list[Input]:
        """A pull comes before a plug, so that a controller which was put back is no twin of itself."""
        plugged = [self._sockets.opened.popleft() for _ in range(len(self._sockets.opened))]
        changes = []
        for descriptor in select.select(self.descriptors(), [], [], 0)[0] if self._devices else ():
            changes += (read := self._devices[descriptor].read())
            if read and isinstance(read[-1], Pulled):
                self._sockets.pulled.append(self._devices.pop(descriptor))
        self._devices |= {device.descriptor: device for device in plugged}
        return [*sorted(changes, key=lambda change: change.us), *(device.plugged for device in plugged)]

    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None:
        keys = {device: learned.keys for device, learned in self._controllers.recognised.items()}
        wishes = Wishes(keys, frame.lights.lamps if keys else frozenset(), self._controllers.draft is not None)
        if wishes != self._wishes:
            self._wishes = wishes
            self.thread.send(wishes)
