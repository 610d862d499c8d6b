"""The controllers that are plugged in: their keys as the table's buttons, and which buttons are missing."""

from typing import assert_never

from msgspec.structs import replace

from pi_table.games.inputs import Button, Line, Press
from pi_table.table.buttons.keymap import Controller, Keymap, Learned
from pi_table.table.buttons.signals import FromController, KeyChange, KeysLost, Plugged, Pulled, Wiring
from pi_table.table.buttons.switch import Switch


class SpareKey(Line, frozen=True):
    """A key that is no button has gone down."""

    device: int
    key: int


class KeyGone(Line, frozen=True):
    """From `us` to `until`, a button's key may have been pressed unseen. A press under way is no press."""

    button: Button
    until: int


Keyed = Press | SpareKey | KeyGone


class Controllers:
    """A Pi has its pins whether or not anything is wired to them, so a button counts as wired once it is pressed."""

    def __init__(self, layout: Keymap) -> None:
        self.layout = layout
        self.draft: Keymap | None = None  # in force while the table is learning
        self.wiring = Wiring()
        self.plugged: dict[int, Plugged] = {}
        self.recognised: dict[int, Learned] = {}
        self.switches: dict[Button, Switch] = {}
        self.wired = False  # a pin has been pressed
        self._on_a_pin: dict[Button, bool] = {}  # where each button's latest press came from
        self._held: dict[tuple[int, int], Switch] = {}  # by device and key
        self._heard_at: dict[int, int] = {}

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
        return button in self.keyed or self.wired or not self.layout.learned

    def is_polled(self, button: Button) -> bool:
        """By its latest press."""
        return not self._on_a_pin.get(button, True) or self.wiring.resolution_us > 0

    def rewire(self, wiring: Wiring) -> None:
        self.wiring = wiring
        for button in Button if wiring.in_use else ():
            self.pin_pressed(button)

    def pin_pressed(self, button: Button) -> None:
        self.wired = self._on_a_pin[button] = True

    def take(self, arrived: FromController) -> list[Keyed]:
        if isinstance(arrived, Plugged):
            self._plug(arrived)
            return []
        if arrived.device not in self.plugged:
            return []
        since, self._heard_at[arrived.device] = self._heard_at.get(arrived.device, 0), arrived.us
        match arrived:
            case KeyChange(down=True):
                return self._key_down(arrived)
            case KeyChange(device, us, key):
                if switch := self._held.pop((device, key), None):
                    switch.open(us)
                return []
            case KeysLost(device, us):
                return self._lose(device, since, us)
            case Pulled(device, us):
                gone = self._lose(device, since, us)
                del self.plugged[device], self._heard_at[device]
                self._recognise()
                return gone
            case _:
                assert_never(arrived)

    def recall(self, layout: Keymap) -> None:
        self.layout, self.draft = layout, None
        self._recognise()

    def begin_learning(self) -> None:
        self.draft = Keymap()
        self._recognise()

    def end_learning(self, keep: bool) -> None:
        if keep and self.draft:
            self.layout = self.draft
        self.draft = None
        self._recognise()

    def learn(self, device: int, keys: dict[int, Button]) -> None:
        """Adds these keys, and notes the socket that the device is in now."""
        if plugged := self.plugged.get(device):
            known = self.recognised.get(device)
            layout = self._in_force.with_learned(
                Learned(plugged.controller, (known.keys if known else {}) | keys), known
            )
            self.layout, self.draft = (self.layout, layout) if self.draft else (layout, None)
            self._recognise()

    @property
    def _in_force(self) -> Keymap:
        return self.draft or self.layout

    def _recognise(self) -> None:
        self.recognised = self._in_force.recognise({device: each.controller for device, each in self.plugged.items()})

    def _plug(self, plugged: Plugged) -> None:
        """Twins that name no socket are told apart by the order in which they come."""
        others: set[Controller] = {each.controller for device, each in self.plugged.items() if device != plugged.device}
        controller = plugged.controller
        while controller in others:
            controller = replace(controller, port=f"{controller.port}+")
        self.plugged[plugged.device] = replace(plugged, controller=controller)
        self._recognise()

    def _key_down(self, change: KeyChange) -> list[Keyed]:
        device, key = change.device, change.key
        if (device, key) in self._held:
            return []
        if not (known := self.recognised.get(device)) or key not in known.keys:
            return [SpareKey(change.us, device, key)]
        # Not as it is plugged in: an idle twin may only have been found first.
        if known.controller != self.plugged[device].controller:
            self.learn(device, {})
        button = known.keys[key]
        self._on_a_pin[button] = False
        self._held[device, key] = switch = self.switches.setdefault(button, Switch(button, change.us))
        return [*switch.close(change.us, self.plugged[device].poll_us)]

    def _lose(self, device: int, since: int, until: int) -> list[Keyed]:
        """What the device had not yet told is lost with it, so the loss goes back to when it was last heard."""
        for held in [held for held in self._held if held[0] == device]:
            self._held.pop(held).open(until)
        buttons = set(known.keys.values()) if (known := self.recognised.get(device)) else set()
        seats_first = sorted(buttons, key=lambda button: (button is Button.CENTRE, button))
        return [KeyGone(since, button, until) for button in seats_first if not self._on_a_pin.get(button)]
