"""Makes the weights in pi_table/hearing. See docs/develop/hearing.md."""
