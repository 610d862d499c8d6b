# The music and the sounds in pi_table/views/sounds. See docs/develop/sound.md.

.PHONY: music music-check

music: .venv/.music  ## render the scores that have changed; needs fluidsynth, fluid-soundfont-gm and fluid-soundfont-gs
	$(BIN)/python -u -m music.render

music-check: .venv-voice/.check  ## word errors by Whisper, with and without the music
	$(VOICE_BIN)/python -u -m music.check $(CHECK)
