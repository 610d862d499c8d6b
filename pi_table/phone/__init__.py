"""The page for phones, and the process that serves it. The daemon imports only these names and `wire`."""

SOCKET = "table.sock"  # in RUNTIME_DIRECTORY, or else in the state folder
WANTED = "phone-wanted"  # beside it while the page is switched on: systemd then starts the server
PORT = 8080
