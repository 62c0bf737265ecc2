"""A hard question, and one that is too hard: `python -m tests.benchmarks.odds`."""

import time
from contextlib import suppress

from tests.benchmarks.measuring import print_table
from tests.support.messages import creature
from vtt_bridge.engine.chance import TooLargeError
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.loading import load_pack

TARGET = creature(hp=110, ac=25, dr=["10/-"], fortification=25)
QUESTIONS = {
    "2d6+20/17-20/x3 plus 10d6 precision plus 1d6 fire": True,
    "40d6 plus 40d6 fire plus 40d6 cold": False,
}


def seconds(dice, answerable, pack):
    blow, answered = read_blow({"line": f"Blade +15 ({dice})", "target": TARGET}), None
    start = time.perf_counter()
    with suppress(TooLargeError):
        answered = forecast(blow, load_pack(pack))
    assert bool(answered) == answerable
    return f"{time.perf_counter() - start:.2f} s"


if __name__ == "__main__":
    rows = [
        [dice + ", refused" * (not fits), *(seconds(dice, fits, pack) for pack in SHIPPED)]
        for dice, fits in QUESTIONS.items()
    ]
    print_table(["Against DR 10/- and fortification 25%", *SHIPPED], rows)
