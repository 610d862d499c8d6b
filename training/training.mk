# The weights in pi_table/hearing, and their benchmark. See docs/develop/hearing.md.

ARABIC ?= ../arabic-speech-commands-dataset
OCEAN ?= ../speechocean762
SCRATCH ?= /usr/share/scratch/Media/Sounds/Human
EARS_PYTHON := OMP_NUM_THREADS=1 .venv-ears/bin/python -u
ALIGNMENT := build/hearing/alignment.json

.PHONY: ears bench-hearing

ears: $(ALIGNMENT) .venv-ears/.training  ## train the recogniser; about an hour on one core
	$(EARS_PYTHON) -m training.encoder $(ARABIC) $(OCEAN) $(SCRATCH)
	$(EARS_PYTHON) -m training.weigher $(ARABIC) $(OCEAN) $(SCRATCH)

bench-hearing: $(ALIGNMENT) .venv-ears/.training  ## SPEAKERS=tune is for setting thresholds
	$(EARS_PYTHON) -m benchmarks.hearing $(ARABIC) $(OCEAN) $(SCRATCH) $(SPEAKERS)

$(ALIGNMENT): | .venv-ears/.training
	$(EARS_PYTHON) -m training.align $(OCEAN)

.venv-ears/.training: pyproject.toml
	$(PYTHON) -m venv .venv-ears
	.venv-ears/bin/pip install --quiet --disable-pip-version-check --editable '.[training]'
	touch $@
