"""The real server on a thread and on loopback, a daemon that says what a test tells it to, and a phone."""

import asyncio
import json
import queue
import socket
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from pi_table.phone import SOCKET, wire
from pi_table.phone.limits import Limits
from pi_table.phone.server import Server

PATIENCE_S = 30
TONIGHT = wire.Tonight("en", "lobby", False, None, (), {}, None, (), (), ())
TOPICS = TONIGHT, wire.Players((), {}, ("fox",)), wire.Offered((), ())
CHANGE = {"do": "add_player", "name": "Åse", "picture": "fox"}


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)
    return value


class Daemon:
    """`answer` is given each question, and None from it is silence."""

    def __init__(self, folder, topics=TOPICS, **hello):
        self.hello = replace(wire.Hello(str(folder), "127.0.0.1", 0, wanted=True), **hello)
        self.topics = topics
        self.heard = queue.Queue()
        self.answer = lambda question: wire.Done(question.id)
        self._path, self._peer = folder / SOCKET, None
        self._listener = socket.create_server(str(self._path), family=socket.AF_UNIX)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def say(self, *messages):
        lines = (each if isinstance(each, bytes) else msgspec.json.encode(each) for each in messages)
        self._peer.sendall(b"".join(line + b"\n" for line in lines))

    def next(self, kind):
        while not isinstance(message := self.heard.get(timeout=PATIENCE_S), kind):
            pass
        return message

    def hang_up(self):
        with suppress(OSError, AttributeError):
            self._peer.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._path.unlink(missing_ok=True)
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.hang_up()

    def _serve(self):
        with suppress(OSError):
            while True:
                self._peer, _ = self._listener.accept()
                with self._peer, self._peer.makefile("rb") as lines, suppress(OSError):
                    self.say(self.hello, *self.topics)
                    for line in lines:
                        assert len(line) <= wire.LONGEST_REQUEST
                        message = msgspec.json.decode(line, type=wire.ToDaemon)
                        self.heard.put(message)
                        if not isinstance(message, wire.Serving) and (answer := self.answer(message)):
                            self.say(answer)


class Running:
    def __init__(self, folders, host="127.0.0.1", port=0, follow=False, **limits):
        self.urls = queue.Queue()
        self._server = Server(folders, self.urls.put, follow, Limits(**limits))
        self._begun = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(host, port),), daemon=True)
        self._thread.start()

    async def _run(self, host, port):
        self._task = asyncio.current_task()
        self._begun.set()
        with suppress(asyncio.CancelledError):
            await self._server.run(host, port)

    def phone(self):
        return Phone(self.urls.get(timeout=PATIENCE_S))

    def ends(self):
        self._thread.join(PATIENCE_S)
        return not self._thread.is_alive()

    def close(self):
        self._begun.wait()
        with suppress(RuntimeError):
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        assert self.ends()


class Answer:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @classmethod
    def on(cls, connection):
        with closing(HTTPResponse(connection)) as response:
            response.begin()
            return cls(response)

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        assert self.headers["Content-Type"] == "application/json" and self.json.keys() == {"reason", "detail"}
        return self.status, self.json["reason"]


class Phone:
    """It shows the key unless it is given another, or None. Other keywords are headers."""

    def __init__(self, url):
        self.url, self.port, self.key = url, urlsplit(url).port, url.partition("?key=")[2]
        self.origin = f"http://127.0.0.1:{self.port}"

    def ask(self, method, path, body=None, key="", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key is not None:
            headers["Authorization"] = f"Bearer {key or self.key}"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)) as connection:
            connection.request(method, path, body, headers)
            return Answer(connection.getresponse())

    def get(self, path, **more):
        return self.ask("GET", path, **more)

    def do(self, change=CHANGE, **more):
        body = json.dumps(change) if isinstance(change, dict) else change
        return self.ask("POST", "/api/do", body, **{"Content_Type": "application/json"} | more)

    def connect(self, saying=b""):
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        connection.settimeout(PATIENCE_S)
        connection.connect(("127.0.0.1", self.port))
        connection.sendall(saying)
        return connection

    def head(self, line, *more):
        lines = f"{line} HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {self.key}", *more
        return "\r\n".join(lines).encode() + b"\r\n\r\n"

    def events(self):
        return Events(self.connect(self.head("GET /api/events")))


class Events:
    def __init__(self, connection):
        with connection:
            self.response = HTTPResponse(connection)
        self.response.begin()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def __iter__(self):
        return self

    def __next__(self):
        for line in self.response:
            if line.startswith(b"event: "):
                return line[7:-1].decode(), json.loads(self.response.readline().removeprefix(b"data: "))
        raise StopIteration

    def next(self, name):
        return next(data for each, data in self if each == name)
