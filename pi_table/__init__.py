"""A party game table run by a Raspberry Pi. docs/develop/architecture.md follows one press through it."""

__version__ = "0.3.0"  # the wheel's too. Asking importlib.metadata would cost the table time and memory
