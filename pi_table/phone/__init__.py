"""The page for phones, and the process that serves it. The daemon imports only `wire`."""
