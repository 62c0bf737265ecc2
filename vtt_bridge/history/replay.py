"""What would have gone differently under other rules.

Each event keeps its dice, and is judged against its target as it then stood, so one difference
does not lead to the next. A die that was never rolled is not invented: its chances are given.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property, partial

from attrs import define, evolve, field

from vtt_bridge.cards.story import Story
from vtt_bridge.engine.actions import Affecting, Aiding, Blow, Healing, Resting, Roll, TurnStart
from vtt_bridge.engine.applying import applied
from vtt_bridge.engine.chance import Budget, as_chances, ways_of
from vtt_bridge.engine.dice import Cup, UnrolledDieError, no_new_dice
from vtt_bridge.engine.energy import is_harmful, reaction
from vtt_bridge.engine.odds import BUDGET, FACTS, Odds, Oddsmaker, chance_of, gist
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import resolve
from vtt_bridge.engine.result import Resolution
from vtt_bridge.errors import InvalidError
from vtt_bridge.history.entries import Progress
from vtt_bridge.history.selection import Selection
from vtt_bridge.history.standing import Standing, standing
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.record import KeptDice, Version
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.faults import reason_of
from vtt_bridge.schema.values import copy_with

_OTHERS = (TurnStart, Affecting, Aiding, Resting, Healing)  # beside the blows

# What can differ: the words for it, and for its absence.
_WORDS = {
    "hit": ("a hit", "no hit"),
    "critical": ("a critical", "no critical"),
    "fumble": ("a fumble", "no fumble"),
    "resisted": ("the spell resisted", "the spell not resisted"),
    "saved": ("a saving throw made", "no saving throw made"),
    "save": ("a save forced", "no save"),
    "stabilised": ("{} stabilising", "{} not stabilising"),
    "down": ("{} down", "{} not down"),
    "dead": ("{} dead", "{} not dead"),
}
_TOTALS = {
    "hit": ("more hit{s}", "hit{s} lost"),
    "critical": ("more critical{s}", "critical{s} lost"),
    "fumble": ("more fumble{s}", "fewer fumble{s}"),
    "resisted": ("more spell{s} resisted", "fewer spell{s} resisted"),
    "saved": ("more saving throw{s} made", "fewer saving throw{s} made"),
    "save": ("more save{s} forced", "fewer save{s} forced"),
    "stabilised": ("more roll{s} to stabilise made", "fewer roll{s} to stabilise made"),
    "down": ("more fall{s}", "fewer fall{s}"),
    "dead": ("more death{s}", "fewer death{s}"),
}


@define
class Replay:
    selection: Selection
    pack: Pack | None  # None for the rules that each event had
    keeps_books: bool = True  # a house pack goes on the book that each event was played on
    _blows: Counter[str] = field(factory=Counter)  # replayed, differing, uncertain and unjudged
    _counted: set[tuple[str, str]] = field(factory=set)
    _certain: Counter[tuple[str, bool]] = field(factory=Counter)
    _tried: dict[str, Pack] = field(factory=dict)  # by the digest of the rules that they replace

    @cached_property
    def _packs(self) -> Callable[[str], Pack]:
        return cache(partial(kept_pack, self.selection.log.db))

    @property
    def events(self) -> int:
        return self._blows["replayed"]

    def differences(self, progress: Progress) -> Iterator[Message]:
        """One for each target on which an event would have gone differently."""
        for told in standing(self.selection, progress):
            action = told.version.action
            if isinstance(action, Affecting) and action.is_of_counters:  # a hand edit
                continue
            if isinstance(action, Blow | Healing) and self._is_a_blow(action, told.record.pack):
                self._count("replayed", told)
                if difference := self._difference(told, action, "differing"):
                    yield difference
            elif isinstance(action, _OTHERS) and (
                difference := self._difference(told, action, "other")
            ):
                yield difference

    def summary(self) -> str:
        """Once `differences` has run to its end."""
        if not (self.events or self._blows["other"]):
            return "There are no blows here to replay."
        titles = " and ".join(dict.fromkeys(pack.title for pack in self._tried.values()))
        under = titles if self.pack else f"the rules that were in force ({titles})"
        totals = [
            f"{count} {words[not gained].format(s='s' * (count > 1))}"
            for fact, words in _TOTALS.items()
            for gained in (True, False)
            if (count := self._certain[fact, gained])
        ]
        differing, uncertain, unjudged = (
            self._blows[what] for what in ("differing", "uncertain", "unjudged")
        )
        text = f"{differing or 'None'} of {self.events} blows would have gone differently"
        text += f": {', '.join(totals)}." if totals else "."
        if others := self._blows["other"]:
            text += f" Of the turns, effects, cures and rests, {others} would have."
        if uncertain:
            text += f" {uncertain} of them would have needed a die that was never rolled."
        if unjudged:
            text += f" {unjudged} more could not be judged."
        return f"Under {under}: {text}"

    def _count(self, what: str, told: Standing) -> None:
        """An event counts once, though its parts may stand far apart."""
        key = told.record.id, what
        self._blows[what] += key not in self._counted
        if told.record.has_targets:
            self._counted.add(key)

    def _is_a_blow(self, action: Blow | Healing, digest: str) -> bool:
        """Healing is one where it hurt, or where the other rules make something else of it."""
        if isinstance(action, Blow) or not action.energy:
            return isinstance(action, Blow)
        packs = self._packs(digest), self._in_place_of(digest)
        own, other = (pack.rules_for(action.target) for pack in packs)
        was, would = (reaction(action.target, action.energy, r) or "heals" for r in (own, other))
        return is_harmful(action, own) or was != would

    def _in_place_of(self, digest: str) -> Pack:
        if digest not in self._tried:
            played = self._packs(digest)
            pack = self.pack or played
            is_a_book = pack.name == pack.book_name and not pack.house
            if self.keeps_books and not is_a_book:
                pack = evolve(pack, book_name=played.book_name, book=played.book)
            self._tried[digest] = pack
        return self._tried[digest]

    def _difference(self, told: Standing, blow: Roll, kind: str) -> Message | None:
        version, dice = told.version, told.record.dice | told.version.dice
        recorded, digest = version.resolution, told.record.pack
        try:
            was = _as_recorded(blow, recorded, dice, self._packs(digest))
            other = self._in_place_of(digest)
            blow = self._with_its_attackers_sheet(blow, version) if other.reads_attackers else blow
            would = _could_be(*_with_dice_that_fit(blow, recorded, dice, other), other)
        except InvalidError as error:  # a missing number, or dice that fall in too many ways
            self._count("unjudged", told)
            changes = [f"not judged ({reason_of(error)})"]
        else:
            if changes := self._changes(blow.target.label, was, would):
                self._count(kind, told)
            if changes and (len(was) > 1 or len(would) > 1):
                self._count("uncertain", told)
        if not changes:
            return None
        where = {
            "seq": version.seq,
            "at": told.at,
            "encounter": told.encounter,
            "round": told.round,
            "target": blow.target.id,
        }
        return where | {"title": Story(action=blow, resolution=recorded).title, "changes": changes}

    def _with_its_attackers_sheet(self, action: Roll, version: Version) -> Roll:
        """An event keeps that only under rules that may need it."""
        if action.attacker_sheet or not (attacker := action.attacker):
            return action
        sheet = self.selection.log.sheet_before(attacker.id, version.seq)
        sheet = sheet and with_traits(sheet, version.traits.get(attacker.id))
        return copy_with(action, attacker_sheet=sheet)  # type: ignore[call-arg]

    def _changes(self, name: str, was: Odds, would: Odds) -> list[str]:
        if was == would:
            return []
        changes = []
        for fact, (happens, does_not) in _WORDS.items():
            before, now = chance_of(was, FACTS[fact]), chance_of(would, FACTS[fact])
            if before == now:
                continue
            words = (happens if now > before else does_not).format(name)
            if before not in (0, 1):  # its die is still open
                chance = f"{percent(now)} chance of {happens.format(name)}"
                changes.append(f"{chance}, not {percent(before)}")
            elif now in (0, 1):
                self._certain[fact, now > before] += 1
                changes.append(words)
            else:
                changes.append(f"{percent(now if now > before else 1 - now)} chance of {words}")
        return [*changes, *_numbers(was, would), *_own_rules(was, would)]


def percent(chance: Fraction) -> str:
    """Never 0% or 100% of what is only unlikely or likely."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    return f"{min(max(round(float(chance) * 100, 1), 0.1), 99.9):g}%"


def _as_recorded(blow: Roll, recorded: Resolution, dice: KeptDice, own: Pack) -> Odds:
    """A save that is still open, or came after other events, is put straight after its hit."""
    if recorded.open_throw or recorded.open_check:
        return _could_be(blow, dice, own)
    if recorded.save:
        rules = own.rules_for(blow.target)
        if recorded.before_save != applied(
            recorded.changes[0], blow.target, recorded.before, rules
        ):
            return _could_be(blow, dice, own)
    return {gist(recorded): Fraction(1)}


def _with_dice_that_fit(
    action: Roll, recorded: Resolution, dice: KeptDice, pack: Pack
) -> tuple[Roll, KeptDice]:
    """A d100 to stabilise says nothing of another book's d20."""
    rolls_percent = pack.rules_for(action.target).dying.roll == "percent"
    if not recorded.check or (recorded.check.sides == 100) == rolls_percent:
        return action, dice
    action = copy_with(action, rolled=copy_with(action.rolled, stabilise=None))
    return action, {name: faces for name, faces in dice.items() if name != "stabilise"}


def _could_be(blow: Roll, dice: KeptDice, pack: Pack) -> Odds:
    try:
        return {gist(resolve(blow, pack, Cup(no_new_dice, dice))): Fraction(1)}
    except UnrolledDieError:
        # An oddsmaker is far quicker than the whole engine, but leaves out what a hit inflicts.
        if isinstance(blow, Healing) or (isinstance(blow, Blow) and not blow.inflicts):
            return Oddsmaker(blow, pack, dice).odds()
    ways = ways_of(lambda fall: gist(resolve(blow, pack, fall)), dice, Budget(BUDGET), 100)
    return as_chances(ways)


def _numbers(was: Odds, would: Odds) -> Iterator[str]:
    """The damage, the DC and the hit points left, each where it differs and wasn't implied."""
    before, now = ({result.damage for result in each} for each in (was, would))
    if before != now:
        yield f"{_span(now)} damage, not {_span(before)}"
    old_dc, dc = ({result.save.dc for result in each if result.save} for each in (was, would))
    if dc and dc != old_dc:
        yield f"DC {_span(dc)}" + (f", not {_span(old_dc)}" if old_dc else "")
    old_dc, dc = ({result.coup.dc for result in each if result.coup} for each in (was, would))
    if dc != old_dc and before == now:
        yield f"coup de grace DC {_span(dc)}" if dc else "no save against the coup de grace"
    old_hp, hp = ({result.after.hp for result in each} for each in (was, would))
    if before == now and old_hp != hp and len(hp) == 1:
        yield f"left at {_span(hp)}, not {_span(old_hp)}"


def _own_rules(was: Odds, would: Odds) -> Iterator[str]:
    """What one does may show in no number, as a condition or a counter doesn't."""
    for name in sorted({name for result in (*was, *would) for name in result.applied}):
        before, now = (
            sum(chance for result, chance in each.items() if name in result.applied)
            for each in (was, would)
        )
        if now != before:
            chance = f"{percent(Fraction(now))} chance of " * (0 < now < 1)
            yield f"{chance}★ {name}" if now else f"no ★ {name}"


def _span(numbers: set[int]) -> str:
    return str(min(numbers)) if len(numbers) == 1 else f"{min(numbers)} to {max(numbers)}"
