"""Which screens there are, and which of them the picture should be on."""

from pathlib import Path
from typing import Literal, NamedTuple  # no msgspec: a first boot runs this before any library is installed

from pi_table.devices import Absent

GRAPHICS = Path("/sys/class/graphics")
DRM = Path("/sys/class/drm")

# Other connectors, such as SPI and composite, call themselves connected whatever is wired to them.
_CAN_TELL = ("HDMI", "DVI", "DP", "eDP", "VGA", "DSI", "USB", "Virtual")
_CANNOT_TELL = ("Composite", "DPI", "SPI", "Unknown")
_BEST_FIRST = ("vc4drm", "ili9341", "fb_", "drm", "")
_TV_LINES = 720

Presence = Literal["plugged", "unknown", "unplugged"]
_LIKELIEST_FIRST: tuple[Presence, ...] = ("plugged", "unknown", "unplugged")


class Connector(NamedTuple):
    """A socket for a screen, such as card1-HDMI-A-1."""

    folder: Path

    @property
    def kind(self) -> str:
        return self.folder.name.split("-")[1]

    @property
    def connected(self) -> bool:
        return self._read("status").strip() == b"connected"

    @property
    def is_tv(self) -> bool:
        """A smaller screen is the table's own. Many of those claim sound, and have only a jack."""
        heights = (mode.partition(b"x")[2].rstrip(b"i") for mode in self._read("modes").split()[:1])
        return all(int(height) >= _TV_LINES for height in heights if height.isdigit())

    @property
    def takes_sound(self) -> bool:
        """By the "basic audio" bit of the EDID's CTA block. A screen that gave no EDID may."""
        edid = self._read("edid")
        return not edid or any(edid[at] == 2 and edid[at + 3] & 0x40 for at in range(128, len(edid) - 3, 128))

    def _read(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError:
            return b""


class VideoOutput(NamedTuple):
    """A framebuffer, and whether a screen is known to be on it."""

    device: Path
    name: str
    presence: Presence

    def __str__(self) -> str:
        remark = {
            "plugged": "",
            "unknown": ", whose driver can't tell whether a screen is there",
            "unplugged": ", whose screen is unplugged or off",
        }
        return f"{self.device} ({self.name}){remark[self.presence]}"


def hdmi_connector(port: int) -> Connector | None:
    """The Pi's own, numbered from 0 as on its board."""
    return next(map(Connector, DRM.glob(f"card*-HDMI-A-{port + 1}")), None)


def screens() -> list[VideoOutput]:
    """The best first. HDMI's framebuffer appears when a screen is first plugged in, and stays when it is pulled."""
    found = []
    for name in sorted(GRAPHICS.glob("fb*/name")):
        found.append(VideoOutput(Path("/dev", name.parent.name), name.read_text().strip(), _presence(name.parent)))
    return sorted(found, key=_rank)


def find_screen(name: str = "") -> VideoOutput:
    found = screens()
    if best := next((screen for screen in found if name.lower() in screen.name.lower()), None):
        return best
    if found:
        raise Absent(
            f'No display is named "{name}" (found: {", ".join(screen.name for screen in found)}). '
            "Change `name` under [display] in the config."
        )
    raise Absent("There is no display. Plug in an HDMI screen, or check the panel's line in config.txt.")


def _presence(framebuffer: Path) -> Presence:
    connectors = [*map(Connector, framebuffer.glob("device/drm/card*/card*-*"))]
    telling = [connector for connector in connectors if connector.kind in _CAN_TELL]
    if any(connector.connected for connector in telling):
        return "plugged"
    return (
        "unplugged"
        if telling and not any(each.kind in _CANNOT_TELL and each.connected for each in connectors)
        else "unknown"
    )


def _rank(screen: VideoOutput) -> tuple[int, int]:
    by_name = next(place for place, part in enumerate(_BEST_FIRST) if part in screen.name.lower())
    return _LIKELIEST_FIRST.index(screen.presence), by_name
