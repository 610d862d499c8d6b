IS_NEW := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# The first that is new enough: a Mac's own python3 is 3.9.
PYTHON ?= $(firstword $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name $(IS_NEW) && echo $$name && break; done) python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: always run card test lint test-types test-installed test-browser test-kernel test-appliance test-first-boot test-guests test-races bench bench-family bench-lines bench-kernel

run: .venv/.run  ## the table in a window
	$(BIN)/pi-table sim

# Only from make's command line, since Ubuntu has a LANGUAGE in the environment and conda a BUILD.
TOLD = $(foreach name,$(sort $(filter-out PYTHON BOOT,$(.VARIABLES))),\
	$(if $(filter command,$(origin $(name))),"$(name)=$$$(name)"))

card:  ## puts the table on a card that Imager has written: make card BUILD=spider LANGUAGE=nb COUNTRY=NO VOICE=real
	@$(PYTHON) card/prepare.py "$$BOOT" $(TOLD)

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy card
	$(BIN)/lint-imports

test-types: .venv/.test .venv/.lint  ## that mypy refuses what is half added
	$(BIN)/pytest tests/typed

test-installed: .venv/.test  ## from a wheel and from git, away from the checkout
	$(BIN)/pytest tests/installed

test-browser: .venv/.browser  ## the phone's page; needs the Debian packages in tests/browser/packages.txt
	$(BIN)/pytest tests/browser

test-kernel: .venv/.test  ## needs root and the Debian packages in tests/kernel/packages.txt
	$(MAKE) --no-print-directory --output-sync -j3 test-guests test-appliance test-first-boot test-races

test-appliance: .venv/.test  ## the part of test-kernel that installs the table
	$(BIN)/pytest tests/kernel/test_appliance.py

test-first-boot: .venv/.test  ## the part that boots cards from `make card`
	$(BIN)/pytest tests/kernel/test_first_boot.py

test-guests: .venv/.test  ## the part that runs on the counted clock
	$(BIN)/pytest tests/kernel/test_in_guest.py

test-races: .venv/.test  ## the rest
	$(BIN)/pytest tests/kernel $(foreach part,appliance first_boot in_guest,--ignore tests/kernel/test_$(part).py)

bench: .venv/.test .venv-mpf/bin/mpf  ## about half an hour; leave the machine alone meanwhile
	$(BIN)/python -m benchmarks.many_games
	$(BIN)/python -m benchmarks.footprint .venv-mpf/bin/mpf
	$(BIN)/python -m benchmarks.latency
	$(BIN)/python -m benchmarks.motion
	$(BIN)/python -m benchmarks.frames
	$(BIN)/python -m benchmarks.ears
	$(BIN)/python -m benchmarks.phone
	$(BIN)/python -m benchmarks.flood
	$(BIN)/python -m benchmarks.epleslang
	$(BIN)/python -m benchmarks.soak

bench-family: .venv/.test  ## modelled evenings, here and on the last release; about 50 minutes on two cores
	$(BIN)/python -m benchmarks.family

bench-lines: .venv/.test  ## 320,000 races, on good lines and bad
	$(BIN)/python -m benchmarks.lines

bench-kernel: .venv/.test  ## needs what test-kernel needs
	$(BIN)/python -m benchmarks.races

.venv-mpf/bin/mpf:
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --disable-pip-version-check mpf==0.81.0

# Looked at each time, since a failed run or a Python that has since been removed leaves one that doesn't work.
.venv/pyvenv.cfg: always
	@test -x $(BIN)/pip && $(BIN)/python $(IS_NEW) || { $(call new-venv,.venv); }

new-venv = python="$(PYTHON)"; \
	$$python $(IS_NEW) || { echo "pi-table needs Python 3.11 or later. This is: $$($$python --version 2>&1)" >&2; exit 1; }; \
	echo "Making $(1) with $$($$python --version)"; \
	$$python -m venv --clear $(1) || { rm -rf $(1); exit 1; }

.venv/.run: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@

.PRECIOUS: .venv/.%

include docs/docs.mk
include hardware/hardware.mk
include tests/arm/arm.mk
include voice/voice.mk
include training/training.mk
include music/music.mk
include release.mk
