"""Runs in the guest: the installer's `compileall` takes the code from /opt/rig wherever the source is the same.

Compiling is half of an emulated installation, and /opt/rig was compiled on the host, by the same Python.
"""

import sys

if sys.orig_argv[1:3] == ["-m", "compileall"]:
    from importlib.machinery import SourceFileLoader
    from pathlib import Path

    compile_anew = SourceFileLoader.source_to_code

    def source_to_code(loader, source, path, **options):
        twin = Path("/opt/rig/lib/python3.11/site-packages", path.partition("/site-packages/")[2])
        if str(twin) != path and twin.is_file() and twin.read_bytes() == source:
            return SourceFileLoader("twin", str(twin)).get_code("twin")
        return compile_anew(loader, source, path, **options)

    SourceFileLoader.source_to_code = source_to_code
