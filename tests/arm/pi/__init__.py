"""An emulated Raspberry Pi 3B, and its SD card."""
