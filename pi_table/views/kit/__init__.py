"""What every view is made of: scenes, frames, style, texts and speech."""
