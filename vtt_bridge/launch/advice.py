"""Why an install failed, and what a GM can do about it."""

import re

NO_ENSUREPIP = (
    "This Python lacks the part that installs packages. On Debian, Ubuntu or Mint, add it with"
    " `sudo apt install python3-venv`. Elsewhere, get Python from"
    " https://www.python.org/downloads/. Then start again."
)

_LINES_SHOWN = 12

# The first that matches is given: pip ends on "No matching distribution" when it is offline, too.
_CAUSES = {
    r"Errno 28\]|WinError 112\]|disk is full": "The disk is full. Free 200 MB, and start again.",
    r"Long Path|WinError 206\]|PATH separator": (
        "The folder's path is too long, or has a ; or : in a name. Move the folder to Documents,"
        " give it a short, plain name, and start again."
    ),
    r"Errno (1|13|30)\]|WinError (5|32)\]|unable to open database|readonly database": (
        "The folder cannot be written to. Close any other vtt-bridge window, and start again."
        " If that does not help, copy the folder to Documents, and start it there."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The download site's certificate was refused. Check this computer's date, and sign in to"
        " the Wi-Fi if it asks you to, or try another network. Then start again."
    ),
    r"connection broken|Connection\w*Error|ProxyError|timed out|Max retries|IncompleteRead": (
        "The packages could not be downloaded. Check the internet connection, and start again."
    ),
    r"from versions: none|HTTP error [45]": (
        "The download site gave no packages, as happens behind a filter or a Wi-Fi sign-in page."
        " Sign in, or try another network, and start again."
    ),
    r"No matching distribution|Failed (building|to build)|metadata-generation-failed": (
        "A package was not to be had for this Python, as happens when a Python is very new. Get"
        " the version before it from https://www.python.org/downloads/, uninstall this one, and"
        " start again."
    ),
}
_UNKNOWN = "The lines above say why. Delete the folder .venv, which holds no campaign, and retry."


def advice_on(output: str) -> str:
    found = (advice for sign, advice in _CAUSES.items() if re.search(sign, output, re.IGNORECASE))
    details = "\n".join(output.strip().splitlines()[-_LINES_SHOWN:])
    return f"{details}\n\nvtt-bridge could not be installed. {next(found, _UNKNOWN)}"
