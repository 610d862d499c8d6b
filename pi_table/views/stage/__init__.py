"""What is done to any view's frame: it is fitted to the display, overlaid, paced and prompted."""
