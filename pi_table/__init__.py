"""A party game table run by a Raspberry Pi. docs/develop/architecture.md follows one press through it."""
