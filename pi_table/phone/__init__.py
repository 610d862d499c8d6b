"""The page for phones, and the process that serves it. The daemon imports only these names and `wire`."""

SOCKET = "table.sock"  # in RUNTIME_DIRECTORY, or else in the state folder
BACKUP_SOCKET = "backup.sock"  # beside it: a backup goes in, and one line comes out
WANTED = "phone-wanted"  # beside it while the page is switched on: systemd then starts the server
WIFI_WANTED = "wifi-wanted"  # and the same for the table's own Wi-Fi, with its name and password
PORT = 8080
KEY_BYTES = 12  # 16 letters, so that any IPv4 address fits a QR code of version 3


def new_key() -> str:
    from secrets import token_urlsafe  # it brings OpenSSL, which a table with no page does without

    return token_urlsafe(KEY_BYTES)
