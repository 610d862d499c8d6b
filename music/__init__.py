"""The table's music and sounds: their scores, and how they are rendered and measured. See docs/develop/sound.md."""
