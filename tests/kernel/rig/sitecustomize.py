"""Runs in the guest, and spares the installer work that the host has already done for /opt/rig.

`compileall` takes the code from there wherever the source is the same. With RIG_LENDS_PACKAGES, a new virtual
environment also starts with the dependencies from there, so that pip has only the table to install.
"""

import os
import sys

RIG = "/opt/rig/lib/python3.11/site-packages"
NOT_LENT = ("pi_table", "pip", "clone.pth", "RPi", "rpi_lgpio", "lgpio", "_lgpio", "pytest", "_pytest", "pygments")

# The installer's first use of the environment is to unpack pip into it.
if sys.orig_argv[1:4] == ["-m", "zipfile", "--extract"] and os.environ.get("RIG_LENDS_PACKAGES"):
    import subprocess
    from pathlib import Path

    lent = [package for package in Path(RIG).iterdir() if not package.name.startswith(NOT_LENT)]
    subprocess.run(["cp", "--archive", "--link", *lent, sys.orig_argv[-1]], check=True)

if sys.orig_argv[1:3] == ["-m", "compileall"]:
    from importlib.machinery import SourceFileLoader
    from pathlib import Path

    # With one CPU, handing each file to a worker costs several times as much as the work.
    sys.argv = ["-j1" if word == "-j0" else word for word in sys.argv]
    compile_anew = SourceFileLoader.source_to_code

    def source_to_code(loader, source, path, **options):
        twin = Path(RIG, path.partition("/site-packages/")[2])
        if str(twin) != path and twin.is_file() and twin.read_bytes() == source:
            return SourceFileLoader("twin", str(twin)).get_code("twin")
        return compile_anew(loader, source, path, **options)

    SourceFileLoader.source_to_code = source_to_code
