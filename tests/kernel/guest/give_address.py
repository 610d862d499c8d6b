"""As Wi-Fi does some time after boot: `give_address.py 192.168.7.2`. The guest has no network card, and no `ip`."""

import fcntl
import socket
import struct
import sys

SIOCSIFADDR = 0x8916

if __name__ == "__main__":
    with socket.socket() as any_socket:
        request = struct.pack("16sH2x4s16x", b"lo:wifi", socket.AF_INET, socket.inet_aton(sys.argv[1]))
        fcntl.ioctl(any_socket, SIOCSIFADDR, request)
