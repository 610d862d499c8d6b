"""The installed `pi-table run` as a process, with two people at it."""

import json
import os
import signal
import subprocess

from tests.kernel.guest.player import Player

COMMAND = "/opt/rig/bin/pi-table"
MIXED = "[tango]\ndeck = {tarantula = 4, dog-1 = 2, cat-0 = 2, cow-double = 2, goat-2 = 2}\n"
RACES = "[tango]\ndeck = {tarantula = 20}\n"


class Daemon(Player):
    def __init__(self, board, folder, config, state, environment=(), **options):
        folder.mkdir()
        (folder / "config.toml").write_text(config)
        super().__init__(board, folder / "log")
        self.state = state
        command = [COMMAND, "run", "--verbose", "--config", "/dev/stdin"]
        with (folder / "log").open("w") as log, (folder / "config.toml").open() as text:
            environment = {"STATE_DIRECTORY": str(state), **dict(environment)}
            self.process = subprocess.Popen(command, stdin=text, stderr=log, cwd="/", env=environment, **options)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        assert self.process.wait(60) == 0, self.log

    def refusal(self):
        assert self.process.wait(60) == 1, self.log
        assert "Traceback" not in self.log
        return self.log

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)

    def thaw(self):
        with self.expecting_an_event():
            self.process.send_signal(signal.SIGCONT)

    def replayed(self):
        record = max(self.state.glob("records/*.jsonl"))
        lines = subprocess.check_output([COMMAND, "replay", "--json", record]).splitlines()
        return [json.loads(line) for line in lines]

    @property
    def warnings(self):
        """The log's lines, but for what a sound table says. The rig's state folders are in memory."""
        usual = ("screen: ", "event: ", "The display is on ", "The sound is on ", "Records and scores are lost")
        usual += ("The controller ", "Remembering the keys")
        return [line for line in self.log.splitlines() if not line.startswith(usual)]

    def doctor(self):
        environment = {"STATE_DIRECTORY": str(self.state)}
        report = subprocess.run([COMMAND, "doctor", "--json"], capture_output=True, env=environment).stdout
        return {check["name"]: f"{check['status']}: {check['detail']}" for check in json.loads(report)["checks"]}

    @property
    def verdict(self):
        return self.events[-1].get("reason"), self.events[-1].get("takers")
