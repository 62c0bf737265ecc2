"""What each kind of monster does with its turn, with the lines that were read from its block."""

from tests.benchmarks.fights.tally import INEXPRESSIBLE


def brute(fight, who):
    return fight.use(who, fight.sheets[who]["attacks"][0], fight.enemies(who))


def troll(fight, who):
    claws = [each for each in brute(fight, who) if each["event"]["name"] == "Claws"]
    if sum(each["result"]["hit"] and not each["pending"] for each in claws) == 2:
        _special(fight, who, "Rend", [claws[0]["event"]["target"]])


def vampire(fight, who):
    """Grapple checks are rolled at the table. One turn in three, it has pinned someone."""
    if fight.chance.randrange(3):
        brute(fight, who)
    else:
        victim = fight.enemies(who)
        fight.affect(who, "pinned", victim, rounds=1)
        _special(fight, who, "Blood drain", victim)


def dragon(fight, who):
    if fight.spends(who, "frightful presence"):
        will = {"kind": "will", "dc": 19, "success": "negates"}
        fight.affect(who, "shaken", fight.enemies(who, 4), rounds=17, saving_throw=will)
    if fight.spends(who, f"breath {fight.round // 3}"):
        _special(fight, who, "Breath weapon", fight.enemies(who, 3))
    else:
        brute(fight, who)


def gunman(fight, who):
    if fight.chance.randrange(6) == 0 and fight.spends("gunmen", "grenade", 2):
        fight.use(who, "Fragmentation grenade", fight.enemies(who, 3))
    else:
        fight.use(who, _guns(fight, who)[0], fight.enemies(who))


def gunner(fight, who):
    single, burst = _guns(fight, who)
    if fight.round % 2:
        sprayed = single.replace("+12/+7", "+12")  # autofire is one attack
        fight.use(who, f"{sprayed}, autofire", fight.enemies(who, 2))
    else:
        fight.use(who, burst, fight.enemies(who))


def marksman(fight, who):
    """No published block has a sniper's rifle, so this one is handed one."""
    sniping = {"massive_damage": "constitution"}
    fight.use(who, "+3 ranged (2d12, Barrett Light Fifty)", fight.enemies(who), overrides=sniping)


def _guns(fight, who):
    routines = fight.routines(fight.sheets[who]["attacks"][0])
    return [each["text"] for each in routines if each["attacks"][0].get("ranged")]


def _special(fight, who, name, targets):
    if lines := [line for line in fight.sheets[who]["attacks"] if line.startswith(name)]:
        fight.use(who, lines[0], targets)
    else:
        for _ in targets:
            fight.tally.leave(INEXPRESSIBLE, f"{name} was not read from the block")
