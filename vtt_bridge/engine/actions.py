"""What one creature does to another: the engine's input."""

from typing import Annotated, Literal, Self

from attrs import field, frozen

from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.damage_part import DamagePart, Face
from vtt_bridge.engine.effects import Effects, Infliction, Rider
from vtt_bridge.engine.formula import DiceFormula
from vtt_bridge.engine.own.terms import UNADJUSTED, Adjusted
from vtt_bridge.engine.save_terms import SavingThrow
from vtt_bridge.engine.words import Against, Cover, Source, Word
from vtt_bridge.schema.bounds import (
    Between,
    Called,
    Count,
    LongText,
    Number,
    Percent,
    Positive,
    Text,
)
from vtt_bridge.schema.values import copy_with, sparse

D20 = Annotated[int, Between(1, 20)]
D100 = Annotated[int, Between(1, 100)]
Multiplier = Annotated[int, Between(1, 10)]
Ruled = Annotated[Literal["pass", "fail"], Called("a save's result")]


@sparse
@frozen(kw_only=True, slots=False)
class Weapon:
    """What a printed line says of its weapon."""

    name: Text = ""
    qualities: tuple[Word, ...] = ()
    bane: tuple[Word, ...] = ()  # all that its foe is: "evil", "outsider"
    grip: Annotated[Literal["two_handed", "sole"], Called("a grip")] | None = None


@sparse
@frozen(kw_only=True, slots=False)
class Rolled:
    """Natural dice that the VTT has rolled already."""

    attack: D20 | None = None
    confirm: D20 | None = None
    miss: D100 | None = None
    fortification: D100 | None = None
    incorporeal: D100 | None = None
    spell_resistance: D20 | None = None
    saving_throw: D20 | None = None
    coup_de_grace: D20 | None = None
    save: D20 | None = None  # the one that the damage forces
    table: Annotated[int, Between(1, 999)] | None = None
    dying_hp: Number | None = None
    unconscious_for: Annotated[int, Between(1, 999)] | None = None
    stabilise: D100 | None = None  # a d20, unless the book rolls percent
    first_aid: D20 | None = None
    rule_check: D20 | None = None


@sparse
@frozen(kw_only=True, slots=False)
class Overrides:
    """The GM's calls, which win over the dice and the rules."""

    verdict: Annotated[Literal["miss", "hit", "critical"], Called("a verdict")] | None = None
    massive_damage: (
        Annotated[Literal["skip", "constitution"], Called("a massive damage override")] | None
    ) = None
    save: Ruled | None = None
    saving_throw: Ruled | None = None
    half: bool = False
    ac_bonus: Number = 0
    against: Against | None = None
    miss_chance: Percent | None = None
    amount: Count | None = None
    attack_bonus: Number = 0
    damage_bonus: Number = 0
    save_bonus: Number = 0
    forced_save_bonus: Number = 0
    cover: Cover | None = None
    helpless: bool | None = None
    shots: Annotated[Literal["burst", "double_tap"], Called("a way to fire")] | None = None
    caster_level: Count | None = None
    area: bool | None = None
    magical: bool | None = None
    check: Ruled | None = None  # a roll to stabilise, or first aid
    power_attack: Annotated[int, Between(0, 99)] = 0  # what it takes off the attack roll
    rounds: Positive | None = None  # of an effect
    riders: bool = True
    regeneration_except: tuple[Word, ...] | None = None
    offers: tuple[LongText, ...] = ()  # of a table's own rules, that are taken
    rule_check: Ruled | None = None
    rule_check_bonus: Number = 0


NO_OVERRIDES = Overrides()


@frozen(kw_only=True, slots=False)
class Action:
    target: Creature
    attacker: Creature | None = None
    name: Text = ""
    overrides: Overrides = NO_OVERRIDES


@frozen(kw_only=True, slots=False)
class Roll(Action):
    """An action that dice may decide."""

    rolled: Rolled = Rolled()
    saving_throw: SavingThrow | None = None
    allows: Text | None = None
    caster_level: Count | None = None
    channelled: bool = False

    # No client sends these.
    is_part: bool = field(default=False, init=False)  # of an event with `targets`
    was_down: bool | None = field(default=None, init=False)  # its target, if it lands later
    had: Effects | None = field(default=None, init=False)  # and the effects that were on it
    attacker_sheet: Creature | None = field(default=None, init=False)  # for a table's own rules
    reroll: int = field(default=0, init=False)  # names the dice of damage that was rolled anew

    @property
    def source_id(self) -> str:
        """Its event's, by which the effects that it causes are told from others."""
        return getattr(self, "id", "")

    @property
    def effects_met(self) -> Effects:
        """Those on its target as it came, however much later it lands."""
        return self.target.effects if self.had is None else self.had

    @property
    def is_aimed(self) -> bool:
        return False

    @property
    def is_channelled(self) -> bool:
        return self.channelled or (not self.is_aimed and "channel" in self.name.casefold())

    def shared_die(self, name: str) -> str:
        """A reroll leaves the old dice in the record, for a part that keeps them."""
        return f"{name}.reroll{self.reroll}" if self.reroll else name


@frozen(kw_only=True, slots=False)
class Healing(Roll):
    amount: Count | None = None
    formula: DiceFormula | None = None
    faces: tuple[Face, ...] = ()  # of `amount`
    energy: Annotated[Literal["positive", "negative"], Called("a kind of energy")] | None = None
    harms: bool = True  # those whom its energy does not heal

    def __attrs_post_init__(self) -> None:
        if self.amount is None and self.formula is None:
            raise ValueError("amount: healing needs an 'amount', a 'formula' or a 'line'")


@frozen(kw_only=True, slots=False)
class Blow(Roll):
    """One attack on one target or, without a `bonus`, damage that needs no attack roll."""

    bonus: Number | None = None
    confirm_bonus: Number = 0
    threat: D20 = 20
    multiplier: Multiplier = 2
    against: Against = "normal"
    ranged: bool = False
    weapon: Weapon | None = None
    miss_chance: Percent = 0
    damage: tuple[DamagePart, ...]
    source: Source = "weapon"
    properties: tuple[Word, ...] = ()
    nonlethal: bool = False
    riders: tuple[LongText, ...] = ()
    inflicts: tuple[Rider, ...] = ()
    coup_de_grace: bool = False
    mode: Annotated[Literal["autofire", "explosive"], Called("an attack on an area")] | None = None
    is_unready: bool = field(default=False, init=False)  # its target has had no turn in the order
    adjusted: Adjusted = field(default=UNADJUSTED, init=False)

    @property
    def is_aimed(self) -> bool:
        return self.bonus is not None or self.coup_de_grace

    @property
    def dice(self) -> int:
        """How many its damage has, before any multiplier."""
        return sum(part.formula.dice for part in self.damage if part.formula)

    @property
    def unrolled_damage(self) -> tuple[DamagePart, ...]:
        """A part that has no formula keeps its total."""
        return tuple(
            copy_with(part, total=None, crit_total=None) if part.formula else part
            for part in self.damage
        )

    def lacks_its_save_modifier(self, error: MissingStatisticError) -> bool:
        return bool(self.saving_throw and error.missing["key"] == self.saving_throw.modifier)

    def with_save_as_text(self, text: str) -> Self:
        """The GM is then told that it allows this, and nothing is rolled for it."""
        allows = "; ".join(filter(None, [text, self.allows]))
        return copy_with(self, saving_throw=None, allows=allows)

    @property
    def aimed_against(self) -> Against:
        """The kind of armour class in force."""
        return self.overrides.against or self.against

    @property
    def concealment(self) -> int:
        """The miss chance in force."""
        ruled = self.overrides.miss_chance
        return self.miss_chance if ruled is None else ruled


@frozen(kw_only=True, slots=False)
class Affecting(Roll, Infliction):
    """Puts an effect on its target, or ends one, or changes its counters."""

    ends: bool = False
    counters: dict[Text, Number] = field(factory=dict)
    add_to_counters: dict[Text, Number] = field(factory=dict)

    @property
    def is_of_counters(self) -> bool:
        return bool(self.counters or self.add_to_counters)

    def __attrs_post_init__(self) -> None:
        if self.is_of_counters and (self.ends or self.stated or self.amount or self.saving_throw):
            raise ValueError("counters: send this or an effect, not both")


@frozen(kw_only=True, slots=False)
class TurnStart(Roll):
    """Its target's turn begins."""

    # No client sends these.
    rounds: tuple[int, int] | None = field(default=None, init=False)  # the last seen, and this one
    others: tuple[str, ...] = field(default=(), init=False)  # whose effects it counts down


@frozen(kw_only=True, slots=False)
class Aiding(Roll):
    """First aid."""

    bonus: Number | None = None
    total: Number | None = None

    def __attrs_post_init__(self) -> None:
        if self.bonus is None and self.total is None and not self.overrides.check:
            raise ValueError("bonus: first aid needs the healer's 'bonus', or the check's 'total'")


@frozen(kw_only=True, slots=False)
class Resting(Roll):
    kind: Annotated[Literal["night", "bed", "full", "breather"], Called("a kind of rest")] = "night"
