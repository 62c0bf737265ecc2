"""The stand-in's initiative list, after PlanarAlly's `server/src/api/socket/initiative`.

It has the real one's traps. A turn is only an index. A removal sends its turn update before itself,
and counts nothing down. Deleting a token leaves the index where it was, and a wipe the round.
"""

from copy import deepcopy

FOR_DMS = ("Initiative.Active.Set", "Initiative.Wipe", "Initiative.Order.Change")


class InitiativeList:
    """Each handler gives the events to send, and whether their sender gets them too."""

    def __init__(self):
        self.entries, self.round, self.turn, self.is_active = [], 0, 0, False

    def whole(self):
        counts = {"round": self.round, "turn": self.turn, "sort": 0, "isActive": self.is_active}
        return counts | {"data": deepcopy(self.entries)}

    def allows(self, event, is_a_dm, may_edit):
        if event.endswith(".Update"):
            return is_a_dm or may_edit(self.entries[self.turn]["shape"])
        return is_a_dm or event not in FOR_DMS

    def receive(self, event, data):
        handler = getattr(self, event.removeprefix("Initiative.").lower().replace(".", "_"))
        return handler(data) or [(event, data, False)]

    def lose(self, token, tokens):
        """As its token is deleted."""
        if not (entry := self._entry(token["uuid"])):
            return []
        kin = [t for t in tokens if t is not token and t["group"] and t["group"] == token["group"]]
        if entry["isGroup"] and kin:
            entry["shape"] = kin[0]["uuid"]
        else:
            self.entries.remove(entry)
        return self._sent_whole()

    def add(self, data):
        if entry := self._entry(data["shape"]):
            entry.update(data)
        else:
            self.entries.append(data)
        return self._sent_whole()

    def order_change(self, data):
        current = self.entries[self.turn]
        self.entries.insert(data["newIndex"], self.entries.pop(data["oldIndex"]))
        self.turn = self.entries.index(current)
        return self._sent_whole()

    def remove(self, uuid):
        at, events = self.entries.index(self._entry(uuid)), []
        if at < self.turn:
            self.turn -= 1
            events.append(("Initiative.Turn.Set", self.turn, True))
        elif at == self.turn:
            if at == len(self.entries) - 1:
                self.turn = 0
                if at:
                    self.round += 1
                    wrap = {"round": self.round, "direction": 1, "processEffects": False}
                    events.append(("Initiative.Round.Update", wrap, True))
            step = {"turn": self.turn, "direction": 1, "processEffects": True}
            events.append(("Initiative.Turn.Update", step, True))
        del self.entries[at]
        return [*events, ("Initiative.Remove", uuid, False)]

    def wipe(self, _):
        self.entries, self.turn = [], 0
        return [("Initiative.Turn.Set", 0, True), ("Initiative.Wipe", None, False)]

    def active_set(self, is_active):
        self.is_active = is_active

    def option_set(self, data):
        self._entry(data["shape"])[data["option"]] = data["value"]

    def turn_update(self, data):
        if data["processEffects"] and self.turn < len(self.entries):
            counted = self.turn if data["direction"] == 1 else data["turn"]
            _count_down(self.entries[counted], data["direction"])
        self.turn = data["turn"]

    def round_update(self, data):
        for entry in self.entries if data["processEffects"] else ():
            _count_down(entry, data["direction"])
        self.round = data["round"]

    def effect_new(self, data):
        self._entry(data["actor"])["effects"].append(data["effect"])

    def effect_remove(self, data):
        del self._entry(data["shape"])["effects"][data["index"]]

    def effect_turns(self, data):
        self._entry(data["shape"])["effects"][data["index"]]["turns"] = data["turns"]

    def _entry(self, uuid):
        return next((entry for entry in self.entries if entry["shape"] == uuid), None)

    def _sent_whole(self):
        return [("Initiative.Set", self.whole(), True)]


def _count_down(entry, direction):
    for effect in entry["effects"][::-1]:
        if effect["turns"] and effect["turns"].lstrip("-").isdigit():
            if int(effect["turns"]) <= 0 and direction == 1:
                entry["effects"].remove(effect)
            else:
                effect["turns"] = str(int(effect["turns"]) - direction)
