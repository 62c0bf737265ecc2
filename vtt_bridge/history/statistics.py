"""The figures of a fight or a campaign. An event counts once, as it now stands."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

import orjson
from attrs import asdict, define, field

from vtt_bridge.engine.strike import Strike
from vtt_bridge.history.entries import Progress, house_rule_title
from vtt_bridge.history.names import name_of
from vtt_bridge.history.selection import ITS_MOMENTS, Selection
from vtt_bridge.history.standing import part_rows
from vtt_bridge.journal.figures import Figures
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import CHANGE, DEATH, DOWNED, RESTATED
from vtt_bridge.protocol.frames import Message

_COLUMNS = f"""
    p.entry, p.event, p.attacker, p.target, p.figures,
    (SELECT json_group_array(json_array(m.seq, m.hp_before, m.hp_after, m.marks)) {ITS_MOMENTS})
"""

_Place = tuple[int, str, str | None, str]  # a part's seq, and the ids of its event and creatures
_Moment = tuple[int, int, int, str]  # its seq, the hit points before and after, and its marks


@define
class Tally:
    id: str
    name: str = ""
    role: str = "ordinary"
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    fumbles: int = 0
    saves_made: int = 0
    saves_failed: int = 0
    downed: int = 0
    deaths: int = 0
    kills: int = 0
    stabilised: int = 0
    d20s: list[int] = field(factory=lambda: [0] * 20)  # how often each face came up


@define
class _Count:
    tallies: dict[str, Tally] = field(factory=dict)
    house_rules: Counter[str] = field(factory=Counter)
    biggest_hit: Message | None = None
    events: int = 0
    watched: int = 0
    _counted: set[tuple[str, str]] = field(factory=set)

    def add(self, place: _Place, part: Figures, moments: list[_Moment]) -> None:
        seq, event, by, on = place
        marks = "".join(moment[-1] for moment in moments)
        is_no_event = part.type in ("observe", "aside")
        if is_no_event and DOWNED not in marks and DEATH not in marks:
            return
        if part.type == "turn" and not part.watched:
            part = _as_it_stands(part, moments)
        if part.type == "turn" and CHANGE not in marks and not (part.damage or part.regained):
            return
        attacker = self._tally(by, part.attacker_role) if by and part.attacker_role else Tally("")
        target = self._tally(on, part.target_role)
        target.downed += marks.count(DOWNED)
        target.deaths += marks.count(DEATH)
        attacker.kills += marks.count(DEATH)
        if is_no_event:
            return
        is_new = partial(self._is_new, event, part)
        if is_new("event"):
            self.events += 1
            self.watched += part.watched
        self.house_rules.update(part.house_rules)
        _count_attack(attacker, part, is_new)
        _count_saves(target, part)
        attacker.dealt += part.damage
        target.taken += part.damage
        target.healed += _healed(part, moments)
        target.stabilised += bool(part.stabilised)
        if part.type != "turn" and part.damage > (
            self.biggest_hit["damage"] if self.biggest_hit else 0
        ):
            who = {"attacker": by, "target": on, "name": part.name}
            self.biggest_hit = {"damage": part.damage, "seq": seq, **who}

    def _is_new(self, event: str, part: Figures, what: str) -> bool:
        """An event's parts may count from entries that are far apart."""
        is_new = (event, what) not in self._counted
        if part.is_part:
            self._counted.add((event, what))
        return is_new

    def _tally(self, creature_id: str, role: str) -> Tally:
        if creature_id not in self.tallies:
            self.tallies[creature_id] = Tally(creature_id)
        if role:
            self.tallies[creature_id].role = role
        return self.tallies[creature_id]


def statistics(selection: Selection, progress: Progress) -> Message:
    count, is_one_fight = _Count(), "fight" in selection.values
    timelines: dict[str, list[_Moment]] = defaultdict(list)
    last_entries: dict[str, int] = {}  # by house rule
    rows = part_rows(selection, _COLUMNS, progress)
    for seq, entry, event, attacker, target, figures, found in rows:
        part, moments = Figures(*orjson.loads(figures)), orjson.loads(found)
        count.add((seq, event, attacker, target), part, moments)
        for rule in part.house_rules:
            last_entries[rule] = entry
        if is_one_fight and moments and target in count.tallies:
            timelines[target] += moments
    tallies = count.tallies.values()
    return {
        "events": count.events,
        "watched": count.watched,
        "damage": sum(tally.taken for tally in tallies),
        "biggest_hit": count.biggest_hit,
        "house_rules": dict(count.house_rules.most_common()),
        "rule_titles": {
            rule: _title(rule, last_entries[rule], selection.log) for rule in count.house_rules
        },
        "creatures": [_row(tally, name_of(selection.log, tally.id) or "") for tally in tallies],
        "hit_points": {key: _line(each) for key, each in timelines.items()}
        if is_one_fight
        else None,
    }


def _title(rule: str, entry: int, log: Log) -> str:
    """From the pack that it last counted under, as the present one may have lost it."""
    [digest] = log.db.execute("SELECT pack FROM entries WHERE entry = ?", (entry,)).fetchone()
    return house_rule_title(log, digest, rule)


def _as_it_stands(turn: Figures, moments: list[_Moment]) -> Figures:
    """A correction can take away the bleeding, or the dying, that a turn was judged on."""
    if not any(RESTATED in marks for *_, marks in moments):
        return turn
    gained = sum(now - was for _, was, now, _ in moments)
    if gained == turn.gained and turn.stabilised is None:
        return turn
    was_dying = turn.stabilised is not None and any(was < 0 for _, was, _, _ in moments)
    turn = turn._replace(damage=max(-gained, 0), regained=max(gained, 0))
    return turn if was_dying else turn._replace(stabilised=None, check_d20=None)


def _healed(part: Figures, moments: list[_Moment]) -> int:
    """Hit points that come with Constitution, as in a rage, are no healing."""
    if part.type in ("turn", "effect"):
        return part.regained
    gains = [part.gained] if part.watched else (now - was for _, was, now, _ in moments)
    return sum(gain for gain in gains if gain > 0)


def _count_attack(attacker: Tally, part: Figures, is_new: Callable[[str], bool]) -> None:
    """One roll for several targets is one attack, which hits if it hits any."""
    if not part.attack_d20s:
        return
    is_first = is_new("attack")
    attacker.attacks += is_first
    attacker.hits += part.hit and is_new("hit")
    attacker.criticals += part.critical and is_new("critical")
    strike = Strike(natural=part.attack_d20s[0], hit=part.hit, fumble=part.fumble)
    attacker.fumbles += strike.is_a_fumble and is_new("fumble")
    for face in part.attack_d20s if is_first else part.attack_d20s[1:]:
        attacker.d20s[face - 1] += 1


def _count_saves(target: Tally, part: Figures) -> None:
    for saved, face in (*part.throws, (part.saved, part.save_d20), (None, part.check_d20)):
        target.saves_made += saved is True
        target.saves_failed += saved is False
        if face:
            target.d20s[face - 1] += 1


def _row(tally: Tally, name: str) -> Message:
    def rate(successes: int) -> float | None:
        return successes / tally.attacks if tally.attacks else None

    rates = {"hit_rate": rate(tally.hits), "critical_rate": rate(tally.criticals)}
    return (
        asdict(tally) | rates | {"name": name, "d20s": tally.d20s if tally.role == "pc" else None}
    )


def _line(moments: list[_Moment]) -> list[tuple[int, int]]:
    """A creature's hit points, as (seq, hp)."""
    seq, hp, *_ = min(moments)
    line = [(seq - 1, hp)]
    for seq, _, hp, _ in sorted(moments):
        if hp != line[-1][1]:
            line.append((seq, hp))
    return line
