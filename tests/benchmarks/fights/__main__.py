from tests.benchmarks.fights.encounters import ENCOUNTERS
from tests.benchmarks.fights.fight import Habits
from tests.benchmarks.fights.playing import tally_of
from tests.benchmarks.fights.tally import KINDS, PC_DEATH, Tally
from tests.benchmarks.measuring import print_table, verdict

SEEDS = range(1, 21)
TARGET = 0.95
OTHER_HABITS = {
    "All, rolling on after the target has fallen": Habits(stops_when_down=False),
    "All, pasting 3.5 blocks without their descriptions": Habits(pastes_descriptions=False),
}


def row(name, tally):
    counts = (tally.counts[kind] for kind in KINDS)
    shares = (f"{share:.1%}" for share in (tally.share, tally.share_without_the_harmless))
    return [name, *counts, *shares, tally.counts[PC_DEATH]]


def print_what_is_left(title, tally):
    print(f"\n{title}. Left to the GM:\n")
    for (kind, why), times in tally.left.most_common():
        print(f"- {kind}, {times}: {why}")


rows, total = [], Tally()
for encounter in ENCOUNTERS:
    total.add(tally := tally_of([encounter], SEEDS, Habits()))
    rows.append(row(f"{encounter.name} ({encounter.rules} on {encounter.book})", tally))
totals = {"All": total}
totals |= {name: tally_of(ENCOUNTERS, SEEDS, habits) for name, habits in OTHER_HABITS.items()}
rows += [row(name, tally) for name, tally in totals.items()]
print_table([f"{len(SEEDS)} seeds", *KINDS, "Share", "Without misses", PC_DEATH], rows)
print(f"\nAt least {TARGET:.0%} is settled: {verdict(total.share >= TARGET)}")
for name, tally in totals.items():
    print_what_is_left(name, tally)
