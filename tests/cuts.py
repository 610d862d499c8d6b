"""A state folder as a power cut could leave it."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from pi_table.storage import files


def contents(folder):
    """None for a folder."""
    return {path.relative_to(folder): path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


@contextmanager
def every_cut(folder):
    """Gives a list that gets the folder's contents half-way through each write, and after each step on the card."""
    states, write_from = [contents(folder)], files.write_from

    def looking_after(step):
        def take(*arguments, **options):
            step(*arguments, **options)
            if (state := contents(folder)) != states[-1]:
                states.append(state)

        return take

    def write_in_halves(path, offset, data):
        write_from(path, offset, data[: len(data) // 2])
        write_from(path, offset, data)

    steps = {name: looking_after(getattr(os, name)) for name in ("replace", "rename", "link", "unlink", "rmdir")}
    syncs = {name: looking_after(lambda *descriptor: None) for name in ("fsync", "sync")}
    with (
        patch.multiple(os, create=True, **steps, **syncs),  # Windows has no `sync`
        patch.object(files, "write_from", write_in_halves),
    ):
        yield states


def laid_out(state, folder):
    folder.mkdir()
    for name, data in sorted(state.items()):
        (folder / name).mkdir() if data is None else (folder / name).write_bytes(data)
    return folder
