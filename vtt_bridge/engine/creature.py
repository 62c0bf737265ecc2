"""A creature, as its sheet describes it."""

from collections.abc import Callable
from enum import Enum
from typing import Any, Literal, NotRequired, TypedDict

from attrs import field, frozen

from vtt_bridge.engine.effects import NO_EFFECTS, Effects
from vtt_bridge.engine.formula import DiceFormula, Formula
from vtt_bridge.engine.reduction import PrintedReduction
from vtt_bridge.engine.words import (
    ALIGNMENTS,
    CREATURE_TYPES,
    SIZES,
    Alignment,
    Evasion,
    HoldKind,
    Role,
    Size,
    State,
    Word,
    called,
)
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.bounds import Count, Id, LongText, Number, Percent, Positive, Seq, Text
from vtt_bridge.schema.values import copy_with, maker, sparse

OF_THE_MOMENT = ("hp", "temp_hp", "nonlethal", "state", "seq", "effects")

FILLED_IN = (
    *("ac", "touch_ac", "flat_footed_ac", "fort", "ref", "will", "dex", "con", "hit_dice"),
    *("armour", "shield", "natural_armour", "strength", "base_attack", "initiative"),
)
_MODIFIERS = {"con_mod": "con", "dex_mod": "dex", "str_mod": "strength"}
_ARMOUR = ("armour", "shield", "natural_armour")


class Unstated(Enum):
    """Tells a key that was not sent from its null, such as that of a creature without `con`."""

    UNSTATED = "unstated"


class MissingStatisticError(InvalidError):
    def __init__(self, creature: "Creature", key: str, purpose: str):
        whose, label = f"{creature.label}'s", called(key)
        text = f"{whose} {label} is needed {purpose}"
        super().__init__(f"{whose} {label} ({key}) is needed {purpose}", text=text)
        self.missing = {"creature": creature.id, "key": key, "label": label, "text": text}


class NoConstitutionError(MissingStatisticError):
    """A formula asked for the Constitution of a creature that has none."""


@frozen(slots=False)
class Vitals:
    """The part of a creature that events change."""

    hp: int
    temp_hp: int
    nonlethal: int
    state: State
    effects: Effects = NO_EFFECTS

    @property
    def on_token(self) -> dict[str, Any]:
        """All but the effects, which only the bridge keeps."""
        hp, temp_hp, nonlethal = self.hp, self.temp_hp, self.nonlethal
        return {"hp": hp, "temp_hp": temp_hp, "nonlethal": nonlethal, "state": self.state}

    def looks_like(self, other: "Vitals") -> bool:
        """On a token."""
        return self.hp == other.hp and self.on_token == other.on_token


@frozen(kw_only=True, slots=False)
class Levels:
    """Class levels, by base attack progression."""

    good: Count = 0
    average: Count = 0
    poor: Count = 0

    @property
    def total(self) -> int:
        return self.good + self.average + self.poor


# A dictionary, as no attribute can be called "except".
Regeneration = TypedDict("Regeneration", {"amount": Count, "except": NotRequired[tuple[Word, ...]]})


@sparse
@frozen(kw_only=True, slots=False)
class Creature:
    id: Id
    name: Text = ""
    role: Role = "ordinary"
    size: Size = "medium"
    type: Word = "humanoid"
    subtypes: tuple[Word, ...] = ()
    alignment: Alignment | None = None

    hp: Number | None = None
    max_hp: Positive | None = None
    temp_hp: Count = 0
    nonlethal: Count = 0
    state: State | None = None
    seq: Seq | None = None

    ac: Number | None = None
    touch_ac: Number | None = None
    flat_footed_ac: Number | None = None
    force_ac: Count = 0  # such as mage armor, which stops an incorporeal touch
    armour: Count | None = None  # these three are in its AC already
    shield: Count | None = None
    natural_armour: Count | None = None
    fort: Number | None = None
    con: Count | Literal[Unstated.UNSTATED] | None = Unstated.UNSTATED
    hit_dice: Count | None = None
    hp_formula: DiceFormula | None = None
    ref: Number | None = None
    will: Number | None = None
    initiative: Number | None = None
    dex: Count | None = None

    threshold_feats: Count = 0
    fortification: Percent = 0
    immunities: tuple[Word, ...] = ()
    resistances: dict[Word, Count] = field(factory=dict)
    vulnerabilities: tuple[Word, ...] = ()
    dr: tuple[PrintedReduction, ...] = ()
    evasion: Evasion = "none"
    spell_resistance: Count = 0
    channel_resistance: Count = 0
    negative_energy_affinity: bool = False
    regeneration: Regeneration | None = None
    fast_healing: Count = 0
    fights_on: bool = False
    ferocity: bool = False  # it fights on, but goes on dying
    totals: bool = False  # its numbers include its conditions and buffs
    conditions: tuple[Word, ...] = ()
    features: tuple[Text, ...] = ()  # its feats and the armour that it wears, for house rules
    special: tuple[Text, ...] = ()
    never_ask: tuple[HoldKind, ...] = ()

    strength: Count | None = None
    levels: Levels | None = None
    base_attack: Number | None = None
    noncombatant: bool = False
    attacks: tuple[LongText, ...] = ()

    removed: bool = False

    # What players know it as, while only secret events have given its name. No client sends it.
    public_name: str | None = field(default=None, init=False)
    effects: Effects = field(default=NO_EFFECTS, init=False)  # nor these, which events put on it

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def public_label(self) -> str:
        return self.public_name or self.label

    @property
    def vitals(self) -> Vitals:
        """Of one whose state has been worked out."""
        assert self.hp is not None
        assert self.state
        return Vitals(self.hp, self.temp_hp, self.nonlethal, self.state, self.effects)

    def counts_as(self, types: tuple[str, ...]) -> str | None:
        """Which of `types` it is, as its type or among its subtypes."""
        for kind in (self.type, *self.subtypes):
            if kind in types:
                return kind
        return None

    def is_all_of(self, words: tuple[str, ...]) -> bool | None:
        """Of alignments, types and subtypes. None if its sheet doesn't say."""
        known = {self.type, *self.subtypes, *(self.alignment or "").split()}
        lacking = set(words) - known
        unsaid = set() if self.alignment or known & set(ALIGNMENTS) else set(ALIGNMENTS)
        if self.type == "humanoid" and not self.subtypes:  # every humanoid has a race
            unsaid |= lacking - {*ALIGNMENTS, *CREATURE_TYPES}
        return None if lacking and lacking <= unsaid else not lacking

    def need(self, key: str, purpose: str) -> int:
        """A number that a rule can't do without. The bridge refuses rather than guess it."""
        value = getattr(self, key, None)
        if isinstance(value, int):
            return self.effects.changed(key, value)
        if (derived := self._derived(key, purpose)) is not None:
            return derived
        if key == "con" and value is None:
            raise NoConstitutionError(self, key, purpose)
        raise MissingStatisticError(self, key, purpose)

    def _derived(self, key: str, purpose: str) -> int | None:
        """Those of `STATISTICS` that a sheet doesn't hold as plain numbers."""
        if key in _MODIFIERS:
            has_none = key == "con_mod" and self.con is None
            return 0 if has_none else (self.need(_MODIFIERS[key], purpose) - 10) // 2
        if key in _ARMOUR:  # a sheet that accounts for all its armour has none of the others
            stated = sum(getattr(self, each) or 0 for each in _ARMOUR)
            is_known = self.ac is not None and self.touch_ac == self.ac - stated
            return 0 if is_known else None
        if key == "hit_die":
            return self.hit_dice_formula(purpose).sides
        return {
            "size": SIZES.index(self.size) - SIZES.index("medium"),
            "dr": max((each.amount for each in self.dr), default=0),
            "regeneration": self.regeneration["amount"] if self.regeneration else 0,
        }.get(key)

    def hit_dice_formula(self, purpose: str) -> Formula:
        if not self.hp_formula:
            raise MissingStatisticError(self, "hp_formula", purpose)
        return self.hp_formula

    def work_out(self, formula: Formula, purpose: str) -> int:
        """The value for this creature of one of a pack's formulas."""
        return formula.value(lambda key: self.need(key, purpose))

    def with_vitals(self, vitals: Vitals) -> "Creature":
        return creature_of(self.__dict__ | vitals.__dict__)

    def with_effects(self, effects: Effects) -> "Creature":
        return self if effects is self.effects else creature_of(vars(self) | {"effects": effects})

    def keys_unlike(self, other: "Creature") -> dict[str, Any]:
        keys = vars(self) | vars(other)
        return {key: value for key in keys if (value := getattr(self, key)) != getattr(other, key)}

    def lasting_keys_unlike(self, other: "Creature") -> dict[str, Any]:
        keys = {k: value for k, value in self.keys_unlike(other).items() if k not in OF_THE_MOMENT}
        return keys | {"public_name": self.public_name} if "name" in keys else keys  # never apart

    def as_named(self, known: "Creature | None", *, secret: bool, anew: bool) -> "Creature":
        """A name that a secret event gives stays secret until a public one gives it `anew`."""
        public = known.public_name if known and not anew else None
        if secret:
            public = known.public_label if known else self.id
        public = None if public and public == self.label else public
        if public == self.public_name:
            return self
        return copy_with(self, public_name=public)  # type: ignore[call-arg]

    def completed_by(self, later: "Creature") -> "Creature":
        """With those numbers that this sheet lacks, and that the GM has filled in since."""
        keys = (*FILLED_IN, "hp_formula")
        unsaid = (key for key in keys if getattr(self, key) is getattr(Creature, key))
        found = {key: vars(later)[key] for key in unsaid if key in vars(later)}
        if self.regeneration and "except" not in self.regeneration and later.regeneration:
            found["regeneration"] = later.regeneration
        return copy_with(self, **found) if found else self


creature_of: Callable[[dict[str, Any]], Creature] = maker(Creature)
