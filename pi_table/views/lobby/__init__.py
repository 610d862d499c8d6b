"""How the table's own screens look: all that comes before, after and between games."""
