"""Where the state folder is."""

import os
from pathlib import Path


def state_folder(*below: str) -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(os.pathsep)[0])
    from platformdirs import user_data_path

    return user_data_path("pi-table", appauthor=False).joinpath(*below)
