"""mypy refuses a game, a view, an input or an effect that is only half added. Needs mypy, so `make test-types`."""

import subprocess
import sys

import pytest

from tests.toy.adding import project_with_toy


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return project_with_toy(tmp_path_factory.mktemp("project"))


def files_at_fault(project):
    run = subprocess.run([sys.executable, "-m", "mypy"], cwd=project, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stdout + run.stderr
    return {line.partition(":")[0].removeprefix("pi_table/") for line in run.stdout.splitlines() if ": error:" in line}


def test_the_toy_game_passes(project):
    assert files_at_fault(project) == set()


@pytest.mark.parametrize(
    ("file", "right", "wrong", "caught_in"),
    [
        (
            "views/toy/__init__.py",
            "game: Toy, context: ViewContext",
            "context: ViewContext, game: Toy",
            "views/registry.py",
        ),
        ("views/registry.py", "games.toy.BOX, toy", "games.toy.BOX, epleslang", "views/registry.py"),
        ("games/toy/__init__.py", "def deal(", "def shuffle(", "games/__init__.py"),
        ("games/toy/__init__.py", "def plan(", "def plans(", "games/toy/__init__.py"),
        ("games/toy/__init__.py", "def interpret(", "def interprets(", "games/toy/__init__.py"),
        ("table/messages.py", "Input = ", "Input = Header | ", "table/table.py"),
        ("table/messages.py", "Effect = ", "Effect = Edge | ", "app/outputs/subscribers.py"),
        ("table/flow/picking.py", "self.people[seat].who)", "seat)", "table/flow/picking.py"),
        (
            "table/dealer.py",
            "self._people.leave(event.seat)",
            "self._people.leave(self._people[1].id)",
            "table/dealer.py",
        ),
    ],
    ids=[
        "swapped arguments",
        "another's view",
        "half a box",
        "half an ability",
        "half a game",
        "input",
        "effect",
        "a seat for a person",
        "a person for a seat",
    ],
)
def test_a_fault_is_caught(project, file, right, wrong, caught_in):
    path = project / "pi_table" / file
    source = path.read_text()
    path.write_text(source.replace(right, wrong))
    try:
        assert caught_in in files_at_fault(project)
    finally:
        path.write_text(source)
