"""What is done with frames and effects: they are shown, played, stored and logged."""
