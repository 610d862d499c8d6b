"""The controllers that are plugged in: their keys as the table's buttons, and which buttons are missing."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from pi_table.games.inputs import SECOND, Button, Line, Press
from pi_table.table.buttons.keymap import Controller, Keymap, Learned
from pi_table.table.buttons.signals import Focus, FromController, KeyChange, KeysLost, Plugged, Pulled, Wiring
from pi_table.table.buttons.switch import Switch

DOZE_US = 15 * 60 * SECOND  # an idle Buzz! handset lasts about 20 minutes, and a round that begins must end too


class Key(NamedTuple):
    """One of a keyboard's."""

    device: int
    code: int


class SpareKey(Line, frozen=True):
    """A key that is no button has gone down."""

    device: int
    key: int


class KeyGone(Line, frozen=True):
    """From `us` to `until`, a button's key may have been pressed unseen. A press under way is no press."""

    button: Button
    until: int


class KeysDown(Line, frozen=True):
    """All that a keyboard reports from now on, buttons or not."""

    device: int
    keys: frozenset[int] = frozenset()
    has_focus: bool = True


Keyed = Press | SpareKey | KeyGone | KeysDown


class Controllers:
    """What is plugged in, which of its keys is which button, and so which buttons can be pressed.

    A Pi has its pins whether or not anything is wired to them, so a button counts as wired once it is pressed.
    """

    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self.draft: Keymap | None = None  # in force while the table is learning
        self.wiring = Wiring()
        self.plugged: dict[int, Plugged] = {}
        self.recognised: dict[int, Learned] = {}
        self.twins: dict[int, list[Learned]] = {}  # those that may each be any of these
        self.typed: dict[Key, Button] = {}  # the keyboards' keys
        self.on_pads: set[Button] = set()
        self.wired = False  # a pin has been pressed
        self._on_a_pin: dict[Button, bool] = {}  # where each button's latest press came from
        self._dozes_at: dict[Button, int | None] = {}  # none if it isn't played on a handset
        self._pulled: set[Button] = set()  # at some time

    @property
    def keyed(self) -> frozenset[Button]:
        """The buttons that have a key plugged in."""
        return frozenset(button for each in self.recognised.values() for button in each.keys.values())

    @property
    def unplugged(self) -> frozenset[Button]:
        """Those that can't be pressed, as far as is known."""
        expected = self._in_force.buttons if self.wiring.has_pins else frozenset(Button)
        on_pins = {button for button, on_a_pin in self._on_a_pin.items() if on_a_pin}
        return (expected | frozenset(self._on_a_pin)) - on_pins - self.keyed

    @property
    def stranded(self) -> bool:
        """Whether nobody is known to have a button to slap."""
        return not self.wired and not self.keyed - {Button.CENTRE}

    @property
    def new_pads(self) -> set[int]:
        """Controllers that are plugged in to be played with, but not learned. A keyboard may be there for a maker."""
        return {device for device, each in self.plugged.items() if not each.keyboard and device not in self.recognised}

    def can_press(self, button: Button) -> bool:
        return button in self.keyed or self.wired or not self.keymap.learned

    def is_polled(self, button: Button) -> bool:
        """By its latest press."""
        return not self._on_a_pin.get(button, True) or self.wiring.resolution_us > 0

    def is_on_a_pin(self, button: Button) -> bool:
        """By its latest press."""
        return self._on_a_pin.get(button, False)

    def is_spare(self, device: int, key: int) -> bool:
        return Key(device, key) not in self.typed and key not in self.plugged[device].reserved

    def may_doze(self, button: Button, now: int) -> bool:
        """Whether its handset may have switched itself off, or may do so within a round."""
        dozes_at = self._dozes_at.get(button, now)
        handsets = (each for each in self.recognised.values() if each.controller.dozes)
        return dozes_at is not None and dozes_at <= now and any(button in each.keys.values() for each in handsets)

    def rewire(self, wiring: Wiring) -> None:
        self.wiring = wiring
        if wiring.in_use:
            self.wired, self._on_a_pin = True, dict.fromkeys(Button, True)

    def pin_pressed(self, button: Button) -> None:
        self.wired = self._on_a_pin[button] = True
        self._dozes_at.setdefault(button, None)  # a host may tap a player's key, and that wakes no handset

    def key_pressed(self, device: int, button: Button, us: int) -> None:
        known = self.recognised[device]
        self.claim(device, known)  # not as it is plugged in: an idle twin may only have been found first
        self._on_a_pin[button] = False
        self._dozes_at[button] = us + DOZE_US if known.controller.dozes else None

    def answered(self, button: Button) -> None:
        """Its player has pressed it. If that was on a pin, they have put the handset down."""
        if self.is_on_a_pin(button):
            self._dozes_at[button] = None

    def plug(self, plugged: Plugged) -> None:
        """Twins that name no socket are told apart by the order in which they come."""
        others: set[Controller] = {each.controller for device, each in self.plugged.items() if device != plugged.device}
        controller = plugged.controller
        while controller in others:
            controller = replace(controller, port=f"{controller.port}+")
        self.plugged[plugged.device] = replace(plugged, controller=controller)
        self._recognise()

    def pull(self, device: int) -> None:
        """Twins that are out at the same time may come back in each other's sockets."""
        known, controller = self.recognised.get(device), self.plugged[device].controller
        for other, twin in self.recognised.items():
            if other != device and twin.controller.is_like(controller):
                self.claim(other, twin)  # it may be known only as the one that was left
        del self.plugged[device]
        self._pulled.update(known.keys.values() if known else ())
        absent = self.keymap.absent_like(controller, [each.controller for each in self.plugged.values()])
        if known and len(out := [each for each in absent if self._pulled.issuperset(each.keys.values())]) > 1:
            self.keymap = self.keymap.without_sockets(out)
        self._recognise()

    def recall(self, keymap: Keymap) -> None:
        self.keymap, self.draft = keymap, None
        self._recognise()

    def begin_learning(self) -> None:
        self.draft = Keymap()
        self._recognise()

    def end_learning(self, keep: bool) -> None:
        if keep and self.draft:
            self.keymap = self.draft
        self.draft = None
        self._recognise()

    def learn(self, device: int, keys: dict[int, Button]) -> None:
        """Adds these keys to those that it has."""
        if plugged := self.plugged.get(device):
            self._dozes_at = {button: us for button, us in self._dozes_at.items() if button not in keys.values()}
            known = self.recognised.get(device, Learned(plugged.controller, {}))
            self._relearn(known, replace(known, controller=plugged.controller, keys=known.keys | keys))

    def learn_together(self, device: int, keys: frozenset[int]) -> None:
        """Not for the desktop's keyboard, which may be another one next time."""
        if (known := self.recognised.get(device)) and not self.plugged[device].is_the_desktops:
            self._relearn(known, replace(known, together=(*known.together, keys)))

    def claim(self, device: int, twin: Learned) -> None:
        if twin.controller != (controller := self.plugged[device].controller):
            self._relearn(twin, replace(twin, controller=controller))

    def _relearn(self, old: Learned, new: Learned) -> None:
        keymap = self._in_force.with_learned(new, old)
        self.keymap, self.draft = (self.keymap, keymap) if self.draft else (keymap, None)
        self._recognise()

    @property
    def _in_force(self) -> Keymap:
        return self.draft or self.keymap

    def _recognise(self) -> None:
        here = {device: each.controller for device, each in self.plugged.items()}
        self.recognised = self._in_force.recognise(here)
        self.twins, self.typed, self.on_pads = {}, {}, set()
        for device, plugged in self.plugged.items():
            known = self.recognised.get(device)
            if not known and (alike := self._in_force.absent_like(plugged.controller, here.values())):
                self.twins[device] = alike
            keys = {**plugged.reserved, **(known.keys if known else {})}
            if plugged.keyboard:
                self.typed |= {Key(device, key): button for key, button in keys.items() if button}
            else:
                self.on_pads.update(filter(None, keys.values()))


class KeyReader:
    """Makes presses of what the controllers report."""

    def __init__(self, controllers: Controllers) -> None:
        self.switches: dict[Button, Switch] = {}
        self._controllers = controllers
        self._held: dict[tuple[int, int], Switch] = {}  # by device and key
        self._heard_at: dict[int, int] = {}
        self._keys_down: dict[int, frozenset[int]] = {}  # of each keyboard

    def take(self, arrived: FromController) -> list[Keyed]:
        if isinstance(arrived, Plugged):
            self._controllers.plug(arrived)
            return []
        if arrived.device not in self._controllers.plugged:
            return []
        since, self._heard_at[arrived.device] = self._heard_at.get(arrived.device, 0), arrived.us
        typed = [self._all_down(arrived)] if self._controllers.plugged[arrived.device].keyboard else []
        match arrived:
            case KeyChange(down=True):
                return [*typed, *self._key_down(arrived)]
            case KeyChange(device, us, key):
                if switch := self._held.pop((device, key), None):
                    switch.open(us)
                return [*typed]
            case Focus():
                return [*typed]
            case KeysLost(device, us):
                return [*typed, *self._lose(device, since, us)]
            case Pulled(device, us):
                gone = self._lose(device, since, us)
                del self._heard_at[device]
                self._controllers.pull(device)
                return [*typed, *gone]
            case _:
                assert_never(arrived)

    def _all_down(self, arrived: KeyChange | KeysLost | Pulled | Focus) -> KeysDown:
        device, keys = arrived.device, self._keys_down.pop(arrived.device, frozenset())
        if not isinstance(arrived, KeyChange):
            return KeysDown(arrived.us, device, has_focus=not isinstance(arrived, Focus) or arrived.gained)
        self._keys_down[device] = keys | {arrived.key} if arrived.down else keys - {arrived.key}
        return KeysDown(arrived.us, device, self._keys_down[device])

    def _key_down(self, change: KeyChange) -> list[Keyed]:
        device, key = change.device, change.key
        if (device, key) in self._held or key in self._controllers.plugged[device].reserved:
            return []
        if not (known := self._controllers.recognised.get(device)) or key not in known.keys:
            return [SpareKey(change.us, device, key)]
        button = known.keys[key]
        self._controllers.key_pressed(device, button, change.us)
        self._held[device, key] = switch = self.switches.setdefault(button, Switch(button, change.us))
        return [*switch.close(change.us, self._controllers.plugged[device].poll_us)]

    def _lose(self, device: int, since: int, until: int) -> list[Keyed]:
        """What the device had not yet told is lost with it, so the loss goes back to when it was last heard."""
        for held in [held for held in self._held if held[0] == device]:
            self._held.pop(held).open(until)
        buttons = set(known.keys.values()) if (known := self._controllers.recognised.get(device)) else set()
        seats_first = sorted(buttons, key=lambda button: (button is Button.CENTRE, button))
        return [KeyGone(since, button, until) for button in seats_first if not self._controllers.is_on_a_pin(button)]
