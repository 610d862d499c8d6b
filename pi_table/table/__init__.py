"""Inputs in, state and effects out. Pure: time and chance come in as arguments."""
