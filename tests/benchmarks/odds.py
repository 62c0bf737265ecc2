"""Odds beside an earlier release, and by themselves: `python -m tests.benchmarks.odds`.

It needs a clone with its history. It exits with 1 if a fraction differs from the release's, or if
the first question is not four times as fast.
"""

import json
import subprocess
import sys
from statistics import median

from tests.benchmarks.measuring import print_table, verdict
from tests.benchmarks.release import HERE, RELEASE, unpacked_release
from tests.support.messages import creature
from vtt_bridge.packs.files import SHIPPED

TURNS, LEAST_GAIN = 3, 4

SCYTHE = "Scythe +20 (2d4+15/19-20/x4 plus 1d6 fire plus 1d6 cold plus 5d6 sneak attack)"
ARMOURED = creature(dr=["10/-"], resistances={"fire": 5}, fortification=25)
ACROSS = [*range(10, 26)]  # as the console asks
COMPARED = {
    "200 hit points": ({"target": creature()}, []),
    "The same, across 16 armour classes": ({"target": creature()}, ACROSS),
    "With DR, fire resistance, fortification and a miss chance": (
        {"target": ARMOURED, "miss_chance": 20},
        [],
    ),
}
DRAGON = "bite +31 (2d8+11), 2 claws +26 (2d6+5), 2 wings +26 (1d8+5) and tail slap +26 (2d6+16)"
FULL_ATTACKS = {
    "A troll's 3 attacks": ("2 claws +9 (1d6+6) and bite +4 (1d6+3)", creature(hp=45, ac=18)),
    "A dragon's 6 attacks": (DRAGON, creature(hp=150, ac=30)),
    "The scythe's 4 attacks": (SCYTHE.replace("+20", "+20/+15/+10/+5"), creature(ac=20)),
}

_ASK = """
import json, sys, time
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.{}.forecast import forecast, read_blow
keys, armour_classes = json.load(sys.stdin)
packs, start = [load_pack(name) for name in SHIPPED], time.process_time()
results = [forecast(read_blow(keys), pack, armour_classes) for pack in packs]
print(json.dumps([time.process_time() - start, results]))
"""


def ask(checkout, keys, armour_classes):
    """The processor's seconds for all the packs, in a new process, and the results."""
    command = [sys.executable, "-c", _ASK.format("odds" if checkout == HERE else "workshop")]
    question = json.dumps([keys, armour_classes]).encode()
    done = subprocess.run(command, cwd=checkout, input=question, capture_output=True, check=True)
    return json.loads(done.stdout)


def is_within(theirs, ours):
    """Ours may have more keys."""
    if isinstance(theirs, dict):
        return all(is_within(value, ours[key]) for key, value in theirs.items())
    if isinstance(theirs, list):
        return len(theirs) == len(ours) and all(map(is_within, theirs, ours))
    return theirs == ours


def compared(release, keys, armour_classes):
    keys = keys | {"line": SCYTHE}
    turns = [[ask(each, keys, armour_classes) for each in (HERE, release)] for _ in range(TURNS)]
    ours, theirs = (median(seconds for seconds, _ in side) for side in zip(*turns, strict=True))
    (_, our_results), (_, their_results) = turns[0]
    return ours, theirs, is_within(their_results, our_results)


def main():
    with unpacked_release() as release:
        found = {name: compared(release, *question) for name, question in COMPARED.items()}
    rows = [
        [name, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.0f} ×", verdict(is_same)]
        for name, (ours, theirs, is_same) in found.items()
    ]
    titles = ["Bridge", f"Release {RELEASE}", "Gain", "Same figures"]
    print_table([f"The scythe under {len(SHIPPED)} packs", *titles], rows)

    rounds = []
    for name, (line, target) in FULL_ATTACKS.items():
        seconds = (ask(HERE, {"line": line, "target": target}, acs)[0] for acs in ([], ACROSS))
        rounds.append([f"{name} on {target['hp']} hit points", *(f"{n:.1f} s" for n in seconds)])
    print_table([f"Under {len(SHIPPED)} packs", "One armour class", "And 16 more"], rounds)
    ours, theirs, _ = next(iter(found.values()))
    return theirs < LEAST_GAIN * ours or not all(is_same for *_, is_same in found.values())


if __name__ == "__main__":
    sys.exit(main())
