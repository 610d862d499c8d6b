"""A stand-in for a Pi: Debian's kernel and systemd under QEMU, with simulated parts. See docs/develop/testing.md.

gpio-sim, labelled pinctrl-bcm2711    the header, with lines that rest high
rig_panel.c                           the SPI display, whose glass shows what is drawn only at an fsync
rig_hdmi.c, vfb                       an HDMI port with a TV that misses a sound's first second; other screens
rig_spi.c, rig_volt.c                 SPI0, behind the real spidev; the under-voltage sensor
uinput, uhid, QEMU's usb-kbd          gamepads, Buzz! handsets and keyboards
snd-dummy, snd-aloop, usb-audio       the amplifier, the headphone socket, a microphone and a USB speaker
mac80211_hwsim                        the Pi's radio, a phone's and a router's
"""
