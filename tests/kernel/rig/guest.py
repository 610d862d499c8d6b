"""A running guest, and the one thing to do with it: run a command."""

import ctypes
import json
import select
import signal
import subprocess
from pathlib import Path
from typing import Self

from tests.kernel.rig.kernel import kernel

PATIENCE_S = 1200  # of the host's time, for one command. Only a broken guest takes this long
_IN_USE = "/opt/rig /usr/lib/python3.11 /usr/lib/x86_64-linux-gnu /usr/share/alsa"
_UNUSED = r"\( -name pip -o -name setuptools -o -name tests -o -name f2py -o -name gconv -o -name '*.pyi' \)"
_PR_SET_PDEATHSIG = 1


class Guest:
    """Boots from the disks in `folder`, and writes to them.

    With `counted`, the guest's clock counts instructions, at 1 ns each, and skips idle time, so that what it
    measures doesn't depend on the host's load. Otherwise it runs in real time, and faster. `cmdline` is what
    a Pi's firmware would hand the kernel.
    """

    def __init__(self, folder: Path, counted: bool = False, cpus: int = 1, cmdline: str = "") -> None:
        self.console = folder / "console.log"
        clock = "-icount shift=0,sleep=off" if counted else ""
        options = f"-accel tcg -cpu Nehalem,+rdrand -smp {cpus} -m 1024 {clock} -nic none -display none -vga none"
        options += " -no-reboot -device qemu-xhci -audiodev none,id=nowhere -device usb-audio,audiodev=nowhere"
        options += " -device usb-kbd,usb_version=1"
        agent = "-chardev stdio,id=agent -device virtio-serial -device virtserialport,chardev=agent,name=agent"
        boot = f"{cmdline} console=ttyS0 panic=-1 loglevel=4 mitigations=off tsc=reliable no_timer_check i8042.nokbd"
        boot += " norandmaps"  # or QEMU translates the libraries anew for each process, at their new addresses
        boot += " init_on_alloc=0 cryptomgr.notests"
        boot += " systemd.default_timeout_start_sec=infinity systemd.default_device_timeout_sec=infinity"
        boot += " systemd.setenv=PI_TABLE_VERBOSE=1"
        command = ["qemu-system-x86_64", *options.split(), *agent.split(), "-serial", f"file:{self.console}"]
        command += ["-kernel", f"{kernel()}/vmlinuz", "-initrd", f"{kernel()}/initrd", "-append", boot]
        for disk in ("root.img", "boot.img"):
            command += ["-drive", f"file={folder / disk},format=raw,if=virtio,cache=unsafe"]
        if "systemd.unit=" in cmdline:  # such a boot starts no agent
            self._start(command)
            return
        try:
            self._boot(command)
        except RuntimeError:
            # With two CPUs QEMU can run a stale copy of code that the booting kernel has just patched.
            if cpus == 1 or "Oops: int3" not in self.console.read_text(errors="replace"):
                raise
            self._boot(command)
        if counted:  # The clock also skips ahead while the guest waits for the disk, so read it all now.
            self.run(f"find {_IN_USE} {_UNUSED} -prune -o -type f -exec cat {{}} + >/dev/null; sync")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()

    def start(self, command: str) -> None:
        assert self._qemu.stdin
        self._qemu.stdin.write(json.dumps(command).encode() + b"\n")
        self._qemu.stdin.flush()

    def attempt(self, command: str) -> tuple[int, str]:
        """Run a bash command as root in the clone, and give its exit status and output."""
        self.start(command)
        return self._answer()

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave status {status}:\n{output}"
        return output.strip()

    def wait_until_off(self) -> str:
        """Gives what the console showed."""
        self._qemu.communicate(timeout=PATIENCE_S)
        return self.console.read_text(errors="replace")

    def cut_power(self) -> None:
        """What the guest has not yet written to its disks is lost."""
        with self._qemu:
            self._qemu.kill()

    def _boot(self, command: list[str]) -> None:
        self._start(command)
        self._answer()

    def _start(self, command: list[str]) -> None:
        self._qemu = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            preexec_fn=lambda: ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
        )

    def _answer(self) -> tuple[int, str]:
        assert self._qemu.stdout
        ready = select.select([self._qemu.stdout], [], [], PATIENCE_S)[0]
        if not ready or not (line := self._qemu.stdout.readline()):
            self.cut_power()
            raise RuntimeError(f"The guest stopped answering:\n{self.console.read_text(errors='replace')[-4000:]}")
        status, output = json.loads(line)
        return status, output
