"""An effect: its terms as a pack or an event gives them, and as it lasts on a creature."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from attrs import fields, frozen

from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.formula import DiceFormula
from vtt_bridge.engine.reduction import PrintedReduction
from vtt_bridge.engine.save_terms import SavingThrow
from vtt_bridge.engine.words import Word, folded
from vtt_bridge.schema.bounds import Between, Called, Number, Percent, Positive, Text
from vtt_bridge.schema.values import copy_with, maker, sparse

Statistic = Annotated[
    Literal["attack", "damage", "ac", "fort", "ref", "will", "saves", "str", "dex", "con"],
    Called("something that an effect can modify"),
]
Counts = Annotated[
    Literal["temp_hp", "pool", "con_damage", "con_drain", "negative_levels"],
    Called("something that an effect can count"),
]
LOSSES = ("con_damage", "con_drain", "negative_levels")


@sparse
@frozen(kw_only=True, slots=False)
class Modifier:
    to: Statistic
    amount: Number
    type: Word = "untyped"
    only: Annotated[Literal["melee", "ranged"], Called("a kind of attack")] | None = None


@frozen(kw_only=True, slots=False)
class Terms:
    """What an effect does. `docs/rounds.md` explains each key."""

    modifiers: tuple[Modifier, ...] = ()
    visible: bool = False

    helpless: bool = False
    loses_dex: bool = False
    dex: Annotated[int, Between(-1, 99)] = -1  # the score that it defends with; -1 for its own
    cannot_attack: bool = False
    miss_chance: Percent = 0  # of its own attacks
    unseen: bool = False
    force: bool = False
    fear: Annotated[int, Between(0, 9)] = 0

    ongoing: tuple[DamagePart, ...] = ()
    bleed: bool = False
    adds_up: bool = False
    save_ends: SavingThrow | None = None

    counts: Counts | None = None  # what its amount is
    dr: PrintedReduction | None = None  # what a pool stops: weapons,
    absorbs: Word | None = None  # or one type of energy

    then: Word | None = None
    rest_ends: bool = False

    @property
    def fixes_dex(self) -> bool:
        return self.dex >= 0

    @property
    def stated(self) -> dict[str, Any]:
        """The terms that are not at their default."""
        pairs = ((key, getattr(self, key.name)) for key in fields(Terms))
        return {key.name: value for key, value in pairs if value != key.default}


@frozen(kw_only=True, slots=False)
class Infliction(Terms):
    name: Text = ""
    rounds: Positive | None = None
    amount: DiceFormula | None = None


@sparse
@frozen(kw_only=True, slots=False)
class Rider(Infliction):
    """An effect that a hit carries."""

    saving_throw: SavingThrow | None = None
    riders: tuple[Text, ...] = ()  # those of the hit's that it stands for


@sparse
@frozen(kw_only=True, slots=False)
class Effect(Terms):
    """With the terms that it began under, whatever the pack says since."""

    name: str
    source: str = ""  # the id of its event
    amount: int = 0
    secret: bool = False  # from the players, even if it is on a PC

    rounds: int | None = None  # that are left,
    timer: str | None = None  # as this creature's turns count them
    last_round: int | None = None  # with which it ends, if those turns don't come

    # Of those that the rules cause.
    knocked_out: bool = False
    awaits_a_turn: bool = False  # so that a table that sends no turns is not left with it for ever
    unlisted: bool = False  # only a note for a later rule
    counter: str = ""  # the one whose amount it keeps,
    start: int = 0  # and what that was before anything changed it

    @property
    def label(self) -> str:
        return self.name or "An effect"

    def is_called(self, name: str) -> bool:
        return folded(self.name) == folded(name)


effect_of = maker(Effect)


@sparse
@frozen(kw_only=True, slots=False)
class Effects:
    """All that are on one creature, and what they come to for its health."""

    each: tuple[Effect, ...] = ()
    con: int = 0
    con_modifier: int = 0  # Pathfinder's damage changes this, but not the score
    max_hp: int = 0
    are_fatal: bool = False

    def __iter__(self) -> Iterator[Effect]:
        return iter(self.each)

    def __len__(self) -> int:
        return len(self.each)

    def changed(self, key: str, number: int) -> int:
        """One of the sheet's numbers, as it is under them."""
        if key == "con":
            return max(number + self.con, 0)
        return max(number + self.max_hp, 1) if key == "max_hp" else number

    def named(self, name: str) -> Effect | None:
        return next((effect for effect in self.each if effect.name == name), None)

    def counter(self, name: str) -> Effect | None:
        return next((effect for effect in self.each if effect.counter == name), None)

    def total(self, counts: str) -> int:
        return sum(effect.amount for effect in self.each if effect.counts == counts)

    def with_note(self, note: Effect) -> "Effects":
        """With one that changes no health, in place of any of its name."""
        return copy_with(self, each=(*self.without(note.name), note))

    def without(self, name: str) -> "Effects":
        """Of one that changes no health."""
        if not self.named(name):
            return self
        return copy_with(self, each=tuple(effect for effect in self.each if effect.name != name))


NO_EFFECTS: Effects = maker(Effects)({})
