"""What a press means outside a game: a slap picks, the centre goes on, and holding the centre opens the menu."""

from enum import Enum, auto

from pi_table.games.inputs import MS, SECOND, Button, Press

HOLD_US = SECOND
RUN_GAP_US = 300 * MS  # a button that goes down again this soon is being drummed on


class Gesture(Enum):
    """The part of a press that a screen answers."""

    SLAP = auto()  # a seat's button goes down
    SLAP_OVER = auto()  # and comes up
    CENTRE = auto()  # the centre comes up: only then is it known not to be a hold


class Gestures:
    """Recognises them on one showing of a screen. A press begun before `listens_from` was meant for another."""

    def __init__(self, listens_from: int) -> None:
        self._listens_from = listens_from
        self._down_at: dict[Button, int] = {}

    @property
    def hold_at(self) -> int | None:
        """When the centre press under way becomes a hold."""
        down_at = self._down_at.get(Button.CENTRE)
        return None if down_at is None else down_at + HOLD_US

    def cancel(self, button: Button) -> None:
        self._down_at.pop(button, None)

    def recognise(self, press: Press) -> Gesture | None:
        is_centre = press.button is Button.CENTRE
        if press.down and press.us >= self._listens_from:
            self._down_at[press.button] = press.us
            return None if is_centre else Gesture.SLAP
        if self._down_at.pop(press.button, None) is None:
            return None
        return Gesture.CENTRE if is_centre else Gesture.SLAP_OVER


class Runs:
    """A quick run of presses on one button is meant for the screen on which it began."""

    def __init__(self) -> None:
        self._began_at: dict[Button, int] = {}
        self._released_at: dict[Button, int] = {}

    def is_left_over(self, press: Press, screen_since: int, slap_gap_us: int) -> bool:
        """Takes every press and release."""
        button, released_at = press.button, self._released_at.get(press.button)
        if not press.down:
            self._released_at[button] = press.us
        elif released_at is None or press.us - released_at >= (slap_gap_us if button.seat else RUN_GAP_US):
            self._began_at[button] = press.us
        else:
            return self._began_at.get(button, released_at) <= screen_since
        return False
