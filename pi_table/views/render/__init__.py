"""From a frame's plain values to pixels and LED colours."""
