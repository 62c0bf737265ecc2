"""Whether a token stands in a shape. A point is a complex number, in PlanarAlly's map units."""

import json
from cmath import phase, rect
from itertools import pairwise

from vtt_bridge.planarally.tokens import Shape

_CELL = 50
_MOST_CELLS_ACROSS = 20
_SLACK = 0.01  # so that rounding doesn't decide a point that is on the edge


def is_an_area(shape: Shape) -> bool:
    return shape["type_"] in ("circle", "rect", "polygon") and not shape.get("open_polygon")


def is_caught(token: Shape, area: Shape) -> bool:
    """If the middle of any of its squares is inside. A cone spares the token that it comes from."""
    if area.get("viewing_angle") and abs(_middle(token) - _middle(area)) < _CELL / 2:
        return False
    return any(_contains(area, point) for point in _squares(token))


def _squares(token: Shape) -> list[complex]:
    size, middle, turned = _size(token), _middle(token), rect(1, token["angle"])
    return [middle + complex(x, y) * turned for x in _cells(size.real) for y in _cells(size.imag)]


def _cells(length: float) -> list[float]:
    count = min(max(round(abs(length) / _CELL), 1), _MOST_CELLS_ACROSS)
    return [length * ((at + 0.5) / count - 0.5) for at in range(count)]


def _contains(area: Shape, point: complex) -> bool:
    middle = _middle(area)
    offset = (point - middle) * rect(1, -area["angle"])
    if "vertices" in area:
        return _is_enclosed(middle + offset, _corners(area))
    if "radius" in area:
        is_ahead = not area["viewing_angle"] or abs(phase(offset)) <= area["viewing_angle"] / 2
        return is_ahead and abs(offset) <= float(area["radius"]) + _SLACK
    half = _size(area) / 2
    return max(abs(offset.real) - abs(half.real), abs(offset.imag) - abs(half.imag)) <= _SLACK


def _is_enclosed(point: complex, corners: list[complex]) -> bool:
    """Seen from inside, the corners go once around."""
    rays = (corner - point for corner in (*corners, corners[0]))
    return abs(sum(phase(to * start.conjugate()) for start, to in pairwise(rays))) > 1


def _middle(shape: Shape) -> complex:
    """A shape turns around it."""
    if "vertices" in shape:
        corners = set(_corners(shape))
        return sum(corners) / len(corners)
    start = complex(shape["x"], shape["y"])
    return start + _size(shape) / 2 if "width" in shape else start


def _size(shape: Shape) -> complex:
    diameter = 2 * shape.get("radius", 0)
    return complex(shape.get("width", diameter), shape.get("height", diameter))


def _corners(polygon: Shape) -> list[complex]:
    others = json.loads(polygon["vertices"])
    return [complex(x, y) for x, y in [(polygon["x"], polygon["y"]), *others]]
