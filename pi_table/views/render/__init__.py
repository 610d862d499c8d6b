"""From a frame's plain values to pixels, LED colours and samples."""
