"""Who is at the table, who is known by name, and the help that each gets."""
