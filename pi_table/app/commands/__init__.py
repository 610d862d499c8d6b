"""The work of the commands that need no running table."""
