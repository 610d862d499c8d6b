"""How the table's own screens look and sound. Each file here draws the screens of its namesake in table/flow."""
