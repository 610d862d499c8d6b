"""Makes the weights in pi_table/hearing. See docs/hearing.md."""
