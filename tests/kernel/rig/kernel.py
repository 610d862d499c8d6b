"""Debian's Linux 6.12, with the modules that stand in for the table's parts."""

import lzma
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.kernel.rig.cache import HERE, cached, copy, run

SERIES = "6.12"
STOCK = ["virtio_blk", "crc32c_generic", "ext4", "configfs", "vfat", "nls_cp437", "nls_ascii", "nls_utf8"]
OPTIONAL = ["autofs4", "vfb", "snd-dummy", "snd-aloop", "xhci_pci", "snd-usb-audio", "overlay"]
INPUT = ["evdev", "uinput", "uhid", "usbhid", "hid-generic", "hid-sony", "button"]
# The radios, the ciphers of WPA2, the firewall, and a cable.
NETWORK = ["mac80211_hwsim", "ccm", "ctr", "cmac", "gcm", "ghash-generic", "nf_tables", "veth"]
OURS = ["gpio_sim", "rig_spi", "rig_panel", "rig_volt"]
OURS_LATER = ["rig_hdmi"]

# (file, pattern, replacement). No stock kernel has gpio-sim, so it is built from the source package.
EDITS = [
    # Make one module of the two files.
    ("irq_sim.c", r"EXPORT_SYMBOL.*", ""),
    ("irq_sim.c", r"handle_simple_irq\(irq_to_desc\(irqnum\)\)", "generic_handle_irq(irqnum)"),
    # Lines rest high, as behind the table's pull-up resistors, and no bias can open a closed switch.
    ("gpio-sim.c", r"(?=\tchip->irq_sim = )", "\tbitmap_fill(chip->pull_map, num_lines);\n"),
    ("gpio-sim.c", r"(?=\tchip->irq_sim = )", "\tbitmap_fill(chip->value_map, num_lines);\n"),
    ("gpio-sim.c", r"gpio_sim_apply_pull\(chip, offset, [01]\)", "chip ? 0 : 0"),
    # A released output keeps its level, so that a lamp left on can be seen.
    ("gpio-sim.c", r"__assign_bit\(offset, chip->value_map,\s+!!test_bit\(offset, chip->pull_map\)\);", ""),
]


def kernel() -> Path:
    """A folder with `vmlinuz`, `initrd` and `lib/modules`."""
    return cached("kernel", [Path(__file__), HERE / "init", *sorted(HERE.glob("*.c"))], _build)


def _build(out: Path) -> None:
    with TemporaryDirectory(dir=out) as name:
        tree = Path(name)
        release = _unpack(tree)
        copy(tree / f"boot/vmlinuz-{release}", out / "vmlinuz")
        _compile(tree, release)
        run("depmod", "-b", tree, release)
        for module in with_dependencies(tree, release, STOCK + OPTIONAL + INPUT + NETWORK + OURS + OURS_LATER):
            target = out / str(module.relative_to(tree)).removesuffix(".xz")
            target.parent.mkdir(parents=True, exist_ok=True)
            data = module.read_bytes()
            target.write_bytes(lzma.decompress(data) if module.suffix == ".xz" else data)
        for index in (tree / "lib/modules" / release).glob("modules.[bo]*"):
            copy(index, out / index.relative_to(tree))
        run("depmod", "-b", out, release)
        _pack_initrd(out, tree / "initrd", release)


def _depends(package: str, prefix: str) -> list[str]:
    return re.findall(rf"Depends: ({prefix}\S+)", run("apt-cache", "depends", package))


def _unpack(tree: Path) -> str:
    [image] = _depends(f"linux-image-{SERIES}-amd64", "linux-image-")
    release = image.removeprefix("linux-image-")
    headers = f"linux-headers-{release}"
    tools = _depends(headers, "linux-(?:headers|kbuild)-")
    run("apt-get", "download", image, headers, *tools, f"linux-source-{SERIES}", cwd=tree)
    for package in tree.glob("*.deb"):
        run("dpkg-deb", "-x", package, tree)
    return release


def _compile(tree: Path, release: str) -> None:
    source, headers = tree / "modules", tree / f"usr/src/linux-headers-{release}"
    source.mkdir()
    wanted = [f"linux-source-{SERIES}/{path}" for path in ("drivers/gpio/gpio-sim.c", "kernel/irq/irq_sim.c")]
    tarball = tree / f"usr/src/linux-source-{SERIES}.tar.xz"
    run("tar", "-xf", tarball, "--occurrence", "--strip-components=3", *wanted, cwd=source)
    for name, pattern, replacement in EDITS:
        text, count = re.subn(pattern, replacement, (source / name).read_text())
        if not count:
            raise RuntimeError(f"{name} of Linux {release} has no {pattern}: update EDITS in {__file__}")
        (source / name).write_text(text)
    for ours in HERE.glob("*.c"):
        shutil.copy(ours, source)
    objects = " ".join(f"{module}.o" for module in OURS + OURS_LATER)
    (source / "Kbuild").write_text(f"obj-m := {objects}\ngpio_sim-y := gpio-sim.o irq_sim.o\n")

    makefile = headers / "Makefile"
    makefile.write_text(makefile.read_text().replace(" /usr/src/", f" {tree}/usr/src/"))
    run("make", "-j2", "-C", headers, f"M={source}", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules")
    for module in source.glob("*.ko"):
        copy(module, tree / "lib/modules" / release / "extra" / module.name)


def with_dependencies(tree: Path, release: str, modules: list[str]) -> list[Path]:
    """In the order of loading."""
    plan = run("modprobe", "-C", "/dev/null", "-d", tree, "-S", release, "--show-depends", "-a", *modules)
    return [Path(path) for path in dict.fromkeys(re.findall(r"^insmod (\S+)", plan, re.MULTILINE))]


def _pack_initrd(out: Path, root: Path, release: str) -> None:
    copy(Path("/bin/busybox"), root / "busybox")
    copy(HERE / "init", root / "init")
    (root / "init").chmod(0o755)
    for order, module in enumerate(with_dependencies(out, release, STOCK + OURS)):
        copy(module, root / "modules" / f"{order:02}-{module.name}")
    archive(root, out / "initrd")


def archive(root: Path, initrd: Path) -> None:
    files = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    run("cpio", "-o", "-H", "newc", "-O", initrd, cwd=root, stdin=files)
