"""Annotations that say what a field accepts. They are the limits that the docs state."""

from collections.abc import Callable
from typing import Annotated

from attrs import frozen

LARGEST_NUMBER = 1_000_000
LONGEST_LIST = 100
LONGEST_TEXT = 256
LONGEST_LINE = 1000


@frozen
class Between:
    """A number from `low` to `high`."""

    low: int
    high: int


@frozen
class Length:
    """Text of `least` to `most` characters."""

    least: int
    most: int


@frozen
class Called:
    """What an error calls one of a `Literal`'s words: "a size"."""

    noun: str


@frozen
class Parsed:
    """Text that `parse` turns into the field's value, or refuses with a `ValueError`."""

    parse: Callable[[str], object]
    from_number: bool = False


Number = Annotated[int, Between(-LARGEST_NUMBER, LARGEST_NUMBER)]
Count = Annotated[int, Between(0, LARGEST_NUMBER)]
Positive = Annotated[int, Between(1, LARGEST_NUMBER)]
Percent = Annotated[int, Between(0, 100)]
Seq = Annotated[int, Between(0, 2**53 - 1)]  # the largest that JavaScript counts exactly

Id = Annotated[str, Length(1, 256)]
Text = Annotated[str, Length(0, LONGEST_TEXT)]
LongText = Annotated[str, Length(0, LONGEST_LINE)]
