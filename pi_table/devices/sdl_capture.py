"""`python -m pi_table.devices.sdl_capture RATE CHUNK NAME` writes a microphone's samples until its input ends."""

import os
import sys


def main(rate: str, chunk: str, name: str) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pygame._sdl2 import audio, sdl2

    def write(device: audio.AudioDevice, samples: memoryview) -> None:
        sys.stdout.buffer.write(samples)
        sys.stdout.buffer.flush()

    try:
        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        device = audio.AudioDevice(name or None, True, int(rate), audio.AUDIO_S16, 1, int(chunk), 0, write)
        device.pause(0)
        sys.stdin.read()  # so that it can't outlive the table
    finally:
        os._exit(0)  # closing the device may hang


if __name__ == "__main__":
    main(*sys.argv[1:])
