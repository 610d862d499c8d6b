"""Renders the table's speech to clips, and checks them. Nothing here runs on the Pi."""
