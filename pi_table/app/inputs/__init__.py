"""What the daemon listens to: the pins, USB controllers, and the machine's surroundings."""
