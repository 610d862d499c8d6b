"""The files by which a Pi's kernel lists its screens, sound cards, controllers and supply."""

import os
import shutil

from pi_table.devices import input_nodes, screens, sound_cards, speaker, supply

CARDS = {
    "hdmi0": "[vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0",
    "hdmi1": "[vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1",
    "amplifier": "[MAX98357A      ]: simple-card - MAX98357A",
    "jack": "[Headphones     ]: bcm2835_headpho - bcm2835 Headphones",
    "usb": "[Device         ]: USB-Audio - USB Audio - Device {x}",
    "headset": "[Headset        ]: USB-Audio - USB Headset",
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
        monkeypatch.setattr(input_nodes, "CLASS", root / "class/input")
        monkeypatch.setattr(input_nodes, "NODES", root / "dev/input")
        self._inputs = 0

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
            for way in {"microphone": "c", "headset": "pc"}.get(name, "p"):
                self.write(f"asound/card{number}/pcm0{way}/info", "")

    def controller(self, port, keys, name="Gamepad", bus=3, interval="8ms", lamps=0):
        """Gives its event device's folder. The device file is a pipe."""
        number = self._inputs = self._inputs + 1
        interface, mask = f"usb/1-{port}:1.0", sum(1 << key for key in keys)
        device = f"{interface}/hid/input/input{number}"
        words = " ".join(f"{mask >> at & 2**64 - 1:x}" for at in range(704, -1, -64))
        files = {"name": name, "phys": f"usb-1.{port}/input0", "uniq": "", "capabilities/key": words}
        files |= {"id/bustype": f"{bus:04x}", "id/vendor": "0079", "id/product": "0006", f"event{number}/dev": ""}
        for file, content in files.items():
            self.write(f"{device}/{file}", content if isinstance(content, bytes) else f"{content}\n")
        for file, content in ("bInterfaceNumber", "00"), ("ep_81/type", "Interrupt"), ("ep_81/interval", interval):
            self.write(f"{interface}/{file}", f"{content}\n")
        for lamp in range(1, lamps + 1):
            self.write(f"{interface}/hid/leds/hid::buzz{lamp}/brightness", "0")
        folder = self.root / device / f"event{number}"
        (folder.parent / "device").symlink_to(self.root / interface / "hid")
        for place in input_nodes.CLASS, input_nodes.NODES:
            place.mkdir(parents=True, exist_ok=True)
        os.mkfifo(input_nodes.NODES / folder.name)
        (input_nodes.CLASS / folder.name).symlink_to(folder)
        return folder

    def sag(self, sagging):
        self.write("hwmon/hwmon1/name", "rpi_volt\n")
        self.write("hwmon/hwmon1/in0_lcrit_alarm", f"{int(sagging)}\n")
