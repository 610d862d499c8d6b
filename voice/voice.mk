# The speech clips in pi_table/views/clips. See docs/develop/sound.md.

VOICE_BIN := .venv-voice/bin
VOICE_PIP := $(VOICE_BIN)/pip install --quiet --disable-pip-version-check

.PHONY: voice voice-check

voice: .venv-voice/.render  ## render the clips that are missing or outdated
	$(VOICE_BIN)/python -u -m voice.render $(if $(STAND_IN),--stand-in)

voice-check: .venv-voice/.check  ## word errors by Whisper, loudness and clipping
	$(VOICE_BIN)/python -u -m voice.check $(CHECK)

.venv-voice/.render: voice/requirements.txt
	@$(call new-venv,.venv-voice)
	$(VOICE_PIP) --requirement $<
	touch $@

.venv-voice/.check: voice/requirements-check.txt .venv-voice/.render
	$(VOICE_PIP) --requirement $<
	touch $@
