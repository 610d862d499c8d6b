"""From edges and keys to presses, and which buttons can't be played."""
