from tests.benchmarks.fights import monsters
from tests.benchmarks.fights.fight import CAN_ACT, Fight
from tests.benchmarks.fights.party import party_for, trolls_to_burn
from tests.benchmarks.fights.tally import Tally

MOST_ROUNDS = 40


def tally_of(encounters, seeds, habits):
    tally = Tally()
    for encounter in encounters:
        for seed in seeds:
            tally.add(played(encounter, seed, habits).tally)
    return tally


def played(encounter, seed, habits):
    fight, tactics = Fight(encounter, seed, habits), {}
    for sheet, tactic in party_for(encounter.book):
        fight.add_hero(sheet)
        tactics[sheet["id"]] = tactic
    for foes in encounter.foes:
        ids = fight.add_foes(foes)
        tactics |= dict.fromkeys(ids, getattr(monsters, foes.tactic))
    fight.begin(encounter.name)
    while _goes_on(fight):
        who = fight.next_turn()
        if fight.state(who) in CAN_ACT and (
            fight.sheets[who]["role"] == "pc" or fight.enemies(who)
        ):
            tactics[who](fight, who)
        assert fight.round <= MOST_ROUNDS, f"{encounter.name} never ends with seed {seed}"
    fight.order("end")
    return fight


def _goes_on(fight):
    """Until one side is down for good, and no hero is still dying."""
    has_foes = fight.side(heroes=False) or trolls_to_burn(fight)
    return (has_foes and fight.side(heroes=True)) or fight.side("dying", heroes=True)
