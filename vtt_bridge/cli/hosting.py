"""Readies the process and the data folder for `serve`."""

import gc
import logging
import os
import ssl
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from vtt_bridge.errors import InvalidError
from vtt_bridge.server.routes import MOST_CONNECTIONS


def start_logging(data: Path) -> None:
    """Everything goes to a file, and only trouble to the window."""
    file = RotatingFileHandler(data / "bridge.log", "a", 1_000_000, 2, encoding="utf-8")
    window = logging.StreamHandler()
    window.setLevel(logging.WARNING)
    logging.basicConfig(
        format="%(asctime)s %(message)s", level=logging.INFO, handlers=[file, window]
    )
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # it logs others' faults at length
    logging.raiseExceptions = False  # a full disk fills the log too


def tls_context(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise InvalidError("--cert-key goes with --cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password=b"")
    except OSError as error:
        why = "" if isinstance(error, ssl.SSLError) else f" ({error.strerror})"  # not OpenSSL's
        raise InvalidError(
            f"{certificate} cannot be used: --cert and --cert-key take a PEM certificate and its"
            f" unencrypted key{why}."
        ) from None
    return context


def tune_process() -> None:
    if sys.platform != "win32":  # macOS allows 256 open files unless it is asked for more
        import resource

        os.umask(0o077)  # for the log, whose files are made as it turns over

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_CONNECTIONS if most < 0 else min(2 * MOST_CONNECTIONS, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
    # A roll leaves no cycles behind, so frequent searches for them would only add pauses.
    gc.freeze()
    gc.set_threshold(50_000)
