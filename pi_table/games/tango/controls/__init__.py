"""The controls turn presses into the facts that the referee judges. Nothing in them is recorded."""
