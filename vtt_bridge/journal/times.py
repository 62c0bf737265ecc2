"""A time of the journal's, as the GM reads it."""

from datetime import datetime


def to_the_minute(at: float) -> str:
    """By this computer's clock."""
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"
