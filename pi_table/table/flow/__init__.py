"""The screens, and the way between them. A screen turns presses into commands, and `navigator` follows those."""
