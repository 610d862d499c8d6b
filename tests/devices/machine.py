"""The files by which a Pi's kernel lists its screens, sound cards and supply."""

import shutil

from pi_table.devices import screens, sound_cards, speaker, supply

CARDS = {
    "hdmi0": "[vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0",
    "hdmi1": "[vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1",
    "amplifier": "[MAX98357A      ]: simple-card - MAX98357A",
    "jack": "[Headphones     ]: bcm2835_headpho - bcm2835 Headphones",
    "usb": "[Device         ]: USB-Audio - USB Audio - Device {x}",
    "microphone": "[Mic            ]: USB-Audio - USB Mic",
}


class Machine:
    def __init__(self, root, monkeypatch):
        self.root = root
        monkeypatch.setattr(screens, "GRAPHICS", root / "graphics")
        monkeypatch.setattr(screens, "DRM", root / "gpu/drm/card1")
        monkeypatch.setattr(sound_cards, "CARDS", root / "asound/cards")
        monkeypatch.setattr(speaker, "NODES", root / "snd")
        monkeypatch.setattr(supply, "HWMON", root / "hwmon")

    def write(self, name, content):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def framebuffers(self, *names):
        for number, name in enumerate(names):
            self.write(f"graphics/fb{number}/name", f"{name}\n")
            if name == "vc4drmfb":
                (self.root / f"graphics/fb{number}/device").symlink_to(self.root / "gpu")

    def connector(self, name, status="connected", mode="1920x1080i", sound=True):
        edid = bytes(128) + bytes([2, 3, 0, 0x70 if sound else 0x30]) + bytes(124)
        for file, content in ("status", f"{status}\n"), ("modes", f"{mode}\n640x480\n"), ("edid", edid):
            self.write(f"gpu/drm/card1/card1-{name}/{file}", content)

    def cards(self, *names):
        shutil.rmtree(self.root / "asound", ignore_errors=True)
        self.write("asound/cards", "".join(f" {at} {CARDS[name]}\n     more\n" for at, name in enumerate(names)))
        for number, name in enumerate(names):
            self.write(f"asound/card{number}/pcm0{'c' if name == 'microphone' else 'p'}/info", "")

    def sag(self, sagging):
        self.write("hwmon/hwmon1/name", "rpi_volt\n")
        self.write("hwmon/hwmon1/in0_lcrit_alarm", f"{int(sagging)}\n")
