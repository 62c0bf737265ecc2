"""A table in the middle of a fight, whose creatures are named by their ids alone."""

from tests.support.messages import attack, creature, damage, message, observe
from tests.support.tables import new_table, query, scripted

BOOKS = ["srd35", "modern", "pf1"]
TROLL = {"hp": 63, "max_hp": 63, "con": 23, "fort": 11, "hit_dice": 6}
TROLL["regeneration"] = {"amount": 5, "except": ["acid", "fire"]}


class Fight:
    def __init__(self, rules="srd35", dice=(), approval="never", folder=None, **creatures):
        throw = dice if callable(dice) else scripted(*dice)
        self.table = new_table(rules, dice=throw, approval=approval, folder=folder)
        for key, keys in creatures.items():
            self.send(observe(creature(key, **keys)))

    def send(self, sent):
        return self.table.receive(sent)

    def do(self, kind, target, by=None, **keys):
        attacker = {"attacker": {"id": by}} if by else {}
        return self.send(message(kind, target={"id": target}, **attacker, **keys))

    def turn(self, target, roll=None, **keys):
        return self.do("turn", target, **({"rolled": {"stabilise": roll}} if roll else {}), **keys)

    def effect(self, target, name, by=None, **keys):
        return self.do("effect", target, by, name=name, **keys)

    def hit(self, target, total=10, by="koth", **keys):
        return self.send(attack(total, {"id": target}, attacker={"id": by}, **keys))

    def hurt(self, target, total, kind="untyped", **keys):
        return self.send(
            damage(target={"id": target}, damage=[{"total": total, "type": kind}], **keys)
        )

    def order(self, do, **keys):
        return self.send(message("initiative", do=do, **keys))

    def about(self, kind, outcome, **keys):
        return self.send(message(kind, of=outcome["id"], **keys))

    def stands(self, key, *keys):
        sheet = self.table.log.creature(key)
        found = tuple(getattr(sheet, each) for each in keys or ("hp", "state"))
        return found if len(found) > 1 else found[0]

    def effects(self, key):
        return [each["text"] for each in query(self.table, "table")["effects"].get(key, [])]

    def armour_class(self, target, **keys):
        """As an attack that is sure to miss finds it."""
        steps = self.hit(target, rolled={"attack": 1}, **keys)["steps"]
        return int(next(each["text"] for each in steps if each["rule"] == "attack").split()[-1])

    def bonuses(self, attacker, target, **keys):
        """What is added to an attack, and to its damage."""
        result = self.hit(target, 10, attacker, **keys)["result"]
        return result["attack_total"] - 25, result["damage"] - 10


def warnings(outcome):
    return " ".join(step["text"] for step in outcome["steps"] if step["kind"] == "warning")
