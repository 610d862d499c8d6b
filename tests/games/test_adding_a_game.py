import re
import subprocess
import sys

from tests.toy.adding import project_with_toy

ON_EVERY_GAME = [
    "tests/games/test_every_game.py",
    "tests/phone/test_history.py",
    "tests/views/test_declared.py",
    "tests/views/test_speech.py",
    "tests/views/test_texts.py",
    "tests/views/test_flashes.py",
    "tests/views/test_text_size.py",
]
ON_ABILITIES = ["tests/table/test_at_the_table.py", "tests/table/test_mixed_group.py"]  # which the toy lacks


def test_a_game_added_by_the_documented_steps_passes_the_tests_that_run_on_every_game(tmp_path):
    project = project_with_toy(tmp_path / "project")
    command = [sys.executable, "-m", "pytest", "-rps", "--basetemp", tmp_path / "scratch", "-k", "toy"]
    run = subprocess.run([*command, *ON_EVERY_GAME, *ON_ABILITIES], cwd=project, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert set(re.findall(r"PASSED (\S+)::", run.stdout)) == set(ON_EVERY_GAME)
    assert set(re.findall(r"SKIPPED \[\d+\] ([^:]+):", run.stdout.replace("\\", "/"))) == set(ON_ABILITIES)
