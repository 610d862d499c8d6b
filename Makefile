PYTHON ?= python3
BIN := .venv/bin

.PHONY: run card test lint test-types test-installed test-browser test-kernel test-appliance test-first-boot test-guests bench bench-family bench-lines bench-kernel pictures phone-picture

run: .venv/.run  ## the table in a window
	$(BIN)/pi-table sim

card: .venv-card/bin/pip  ## make card BOOT=DIR puts the table on a card that Imager has written
	@.venv-card/bin/python card/prepare.py "$$BOOT"

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy card/prepare.py
	$(BIN)/lint-imports

test-types: .venv/.test .venv/.lint  ## that mypy refuses what is half added
	$(BIN)/pytest tests/typed

test-installed: .venv/.test  ## from a wheel and from git, away from the checkout
	$(BIN)/pytest tests/installed

test-browser: .venv/.browser  ## the phone's page; needs the Debian packages in tests/browser/packages.txt
	$(BIN)/pytest tests/browser

test-kernel: .venv/.test  ## needs root and the Debian packages in tests/kernel/packages.txt
	$(MAKE) --no-print-directory --output-sync -j3 test-guests test-appliance test-first-boot

test-appliance: .venv/.test  ## the part of test-kernel that installs the table
	$(BIN)/pytest tests/kernel/test_appliance.py

test-first-boot: .venv/.test  ## the part that boots cards from `make card`
	$(BIN)/pytest tests/kernel/test_first_boot.py

test-guests: .venv/.test  ## the rest
	$(BIN)/pytest tests/kernel --ignore tests/kernel/test_appliance.py --ignore tests/kernel/test_first_boot.py

bench: .venv/.test .venv-mpf/bin/mpf  ## about half an hour; leave the machine alone meanwhile
	$(BIN)/python -m benchmarks.footprint .venv-mpf/bin/mpf
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.motion
	$(BIN)/python -m benchmarks.frames
	$(BIN)/python -m benchmarks.epleslang
	$(BIN)/python -m benchmarks.ears
	$(BIN)/python -m benchmarks.phone
	$(BIN)/python -m benchmarks.flood
	$(BIN)/python -m benchmarks.many_games
	$(BIN)/python -m benchmarks.soak

bench-family: .venv/.test  ## modelled evenings, here and on the last release; about 50 minutes on two cores
	$(BIN)/python -m benchmarks.family

bench-lines: .venv/.test  ## a million races; twenty to forty minutes on two cores
	$(BIN)/python -m benchmarks.lines

bench-kernel: .venv/.test  ## needs what test-kernel needs
	$(BIN)/python -m benchmarks.races

pictures: .venv/.pictures
	$(BIN)/python -m docs.pictures.record

phone-picture: .venv/.pictures .venv/.browser  ## needs what test-browser needs
	$(BIN)/python -m docs.pictures.phone

.venv-mpf/bin/mpf:
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0

# Apart from .venv, since a Python that is too old for the table can still make a card.
.venv-card/bin/pip:
	$(PYTHON) -m venv .venv-card

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@

.PRECIOUS: .venv/.%

include hardware/hardware.mk
include tests/arm/arm.mk
include voice/voice.mk
include training/training.mk
include music/music.mk
