"""The Unix socket. Nothing here blocks."""

import os
import socket
from contextlib import suppress
from pathlib import Path


class Socket:
    """A socket that servers connect to. The table plays on without it."""

    def __init__(self, state: Path, name: str) -> None:
        runtime = os.environ.get("RUNTIME_DIRECTORY", "").split(os.pathsep)[0]
        self.folder = Path(runtime) if runtime else state
        self.trouble = ""
        self._path = self.folder / name
        self._socket: socket.socket | None = None
        if not hasattr(socket, "AF_UNIX"):
            self.trouble = "This system has no Unix sockets."
            return
        listener = socket.socket(socket.AF_UNIX)
        try:
            self._path.unlink(missing_ok=True)  # left by a table that was killed: this one has claimed the folder
            listener.bind(str(self._path))
            self._path.chmod(0o660)
        except OSError as error:
            listener.close()
            self.trouble = f"{self._path} can't be made: {error}. Name another folder in RUNTIME_DIRECTORY."
            return
        listener.listen()
        listener.setblocking(False)
        self._socket = listener

    def descriptors(self) -> list[int]:
        return [self._socket.fileno()] if self._socket else []

    def accept(self) -> socket.socket | None:
        with suppress(OSError):
            return self._socket.accept()[0] if self._socket else None
        return None

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            with suppress(OSError):
                self._path.unlink()
