"""The whole engine, once for each face of each single die."""

from collections import Counter
from fractions import Fraction

from vtt_bridge.engine.dice import Cup, UnrolledDieError
from vtt_bridge.engine.odds import gist
from vtt_bridge.engine.resolution import resolve


def brute_force(action, pack, known=None, faces=(), view=gist):
    left, wanted = list(faces), []

    def throw(sides):
        if not left:
            wanted.append(sides)
            raise UnrolledDieError
        return left.pop(0)

    try:
        return Counter({view(resolve(action, pack, Cup(throw, known))): Fraction(1)})
    except UnrolledDieError:
        found = Counter()
        for face in range(1, wanted[0] + 1):
            for result, chance in brute_force(action, pack, known, (*faces, face), view).items():
                found[result] += chance / wanted[0]
        return found
