"""Messages with ordinary numbers, so that a test states only what it is about."""

from itertools import count

_ids = (f"m{number}" for number in count(1))


def creature(id="ogre", **keys):
    return {"id": id, "hp": 200, "max_hp": 200, "ac": 15, "con": 14, "fort": 5} | keys


def message(kind, **keys):
    return {"type": kind, "id": next(_ids)} | keys


def attack(total=10, target=None, **keys):
    """A plain hit for `total`, unless `keys` say otherwise."""
    numbers = {"bonus": 10, "damage": [{"type": "slashing", "total": total}]}
    return (
        message(
            "attack",
            attacker={"id": "koth"},
            target=target or creature(),
            rolled={"attack": 15},
            **({} if "line" in keys else numbers),
        )
        | keys
    )


def damage(total=10, target=None, **keys):
    return message("damage", target=target or creature(), damage=[{"total": total}]) | keys


def heal(amount, target=None, **keys):
    return message("heal", target=target or creature(), amount=amount) | keys


def observe(target, **keys):
    return message("observe", target=target) | keys


def card(outcome, audience, form="text"):
    return next((card[form] for card in outcome["cards"] if card["audience"] == audience), None)


def after(outcome, key="hp"):
    [update] = outcome["updates"]
    return update["after"][key]


def house_rules(outcome):
    return [step["rule"] for step in outcome["steps"] if step["kind"] == "house"]


def settings(**keys):
    return message("set", settings=keys)


def command(kind, event, **keys):
    """A command about an event, or about the event of an outcome."""
    return message(kind, of=event["id"], **keys)


def audiences(outcome):
    return [card["audience"] for card in outcome["cards"]]


def saving(kind="reflex", dc=15, success="half"):
    return {"kind": kind, "dc": dc, "success": success}


def fireball(total, *targets, rolls=(), **keys):
    """On several targets, with a Reflex save for half. `rolls` are their d20s, in order."""
    each = {
        target["id"]: {"rolled": {"saving_throw": roll}}
        for target, roll in zip(targets, rolls, strict=False)
        if roll
    }
    spell = {"name": "Fireball", "source": "spell", "saving_throw": saving(), "each": each}
    burns = [{"type": "fire", "total": total}]
    return message("damage", targets=list(targets), damage=burns, **spell) | keys


def of_parts(outcome, key):
    """Each part's status or target, or a key of its result."""
    return [part.get(key, (part["result"] or {}).get(key)) for part in outcome["parts"]]
