"""The `qr` query, with which the console signs a phone in."""

import segno

from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.frames import Message


def answer_qr(text: str) -> Message:
    """Each row has a "1" for a dark module and a "0" for a light one, and no border."""
    try:
        code = segno.make_qr(text, error="m")
    except segno.DataOverflowError:
        raise InvalidError("text: this is too long for a QR code") from None
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
