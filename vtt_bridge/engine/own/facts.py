"""What each name in a rule's formulas comes to, as the event now stands."""

from attrs import define

from vtt_bridge.engine.conditions import in_force
from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.dice import succeeds
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.counters import amount_of
from vtt_bridge.engine.own.expression import plain_words, worked_out
from vtt_bridge.engine.own.form import OwnRule, is_among
from vtt_bridge.engine.own.kinds_of_attack import of_the_blow
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.vocabulary import ATTACKER, CREATURE_KINDS, OF_THE_EVENT
from vtt_bridge.engine.states import DOWN, death_point
from vtt_bridge.engine.words import STATES
from vtt_bridge.engine.wounds import is_dying
from vtt_bridge.errors import InvalidError

# These tell of an event's target, and its other numbers of its attacker.
_OF_THE_TARGET = (
    *("ac", "damage", "healing", "flat_footed", "precision"),
    *("save", "saved", "save_roll", "massive"),
)
# But players see these of any attack.
_PLAIN_TO_SEE = ("attack_total", "melee", "ranged", "area", "critical", "round", "bed_rest")
_UNLESS_SET = {"damage_percent": 100}
_ONLY_AS_SET = (
    *("roll", "attack", "confirm", "damage", "healing", "save", "dc", "margin", "resistance"),
    *("saved", "save_roll", "fort_save", "ref_save", "will_save", "massive"),
)


class NoAttackerError(InvalidError):
    def __init__(self) -> None:
        super().__init__("this has no attacker")


@define
class Facts:
    """For one rule. It notes whether the rule has read anything that players can't know."""

    scene: Scene
    rule: OwnRule
    moment: str
    is_plain_to_see: bool = True
    as_of: Ledger | None = None  # what its formulas see, if that is not the present one

    @property
    def purpose(self) -> str:
        return f"for the house rule {self.rule.name}"

    def of(self, formula: Formula, name: str) -> int:
        """With its dice under `name`."""
        scene, present = self.scene, self.scene.ledger
        scene.ledger = self.as_of or present
        try:
            return worked_out(formula, scene.dice, name, lambda word: self.value(word, name))
        finally:
            scene.ledger = present

    def value(self, name: str, die: str = "") -> int:
        word = name.removeprefix(ATTACKER)
        if word.startswith("named:"):
            return _mentions(self.scene.action.name, word.removeprefix("named:"))
        if word == name and (name in OF_THE_EVENT or name in self.scene.ledger.numbers):
            if name not in _PLAIN_TO_SEE:
                self.saw(on_attacker=name not in _OF_THE_TARGET and self.moment != "save")
            return self.of_the_event(name)
        self.saw(on_attacker=word != name)
        return self._of_a_creature(word, die, on_attacker=word != name)

    def saw(self, *, on_attacker: bool) -> None:
        action = self.scene.action
        creature = action.attacker if on_attacker else action.target
        self.is_plain_to_see &= not creature or creature.role == "pc"

    def of_the_event(self, name: str) -> int:
        """What it doesn't have is 0, as the attack roll of a fireball is."""
        scene, numbers = self.scene, self.scene.ledger.numbers
        if self.moment == "save" and name in ("saved", "save_roll"):
            roll = numbers["roll"]
            return succeeds(roll, numbers["save"], numbers["dc"]) if name == "saved" else roll
        if name in numbers or name in _ONLY_AS_SET or name in _UNLESS_SET:
            return numbers.get(name, _UNLESS_SET.get(name, 0))
        match name:
            case "attack_total":
                return numbers.get("roll", 0) + numbers.get("attack", 0)
            case "confirm_roll" | "confirmed":
                return self._of_confirming(name)
            case "critical":
                return scene.ledger.verdict == "critical"
            case "round":
                return getattr(scene.action, "round", None) or 0
            case "bed_rest":
                return getattr(scene.action, "kind", None) == "bed"
        return of_the_blow(name, scene.blow, scene.rules) if scene.blow else 0

    def _of_confirming(self, name: str) -> int:
        """Its die is rolled as soon as a rule asks about it, and is the one that then counts."""
        scene, numbers = self.scene, self.scene.ledger.numbers
        if scene.ledger.verdict != "threat" or not scene.rules.critical.confirm:
            return name == "confirmed"
        natural = scene.action.rolled.confirm or scene.dice.roll("confirm", 20)
        bonus = numbers["attack"] + numbers["confirm"]
        return natural if name == "confirm_roll" else succeeds(natural, bonus, numbers["ac"])

    def _of_a_creature(self, word: str, die: str, *, on_attacker: bool) -> int:
        creature = self.scene.attacker if on_attacker else self.scene.target
        if not creature:
            if word in CREATURE_KINDS or word.startswith("has:"):
                return 0
            raise NoAttackerError
        if word in self.scene.own.counters:
            return amount_of(self.scene.own.counters[word], creature)
        if word in CREATURE_KINDS or word.startswith("has:"):
            return self._is(word, creature)
        return self._number(word, creature, die, on_attacker=on_attacker)

    def _is(self, word: str, creature: Creature) -> bool:
        rules = self.scene.pack.rules_for(creature)
        if word == "dying":
            return creature.hp is not None and is_dying(creature, creature.vitals, rules)
        if word in STATES or word == "down":
            return creature.state in (DOWN if word == "down" else (word,))
        if word == "helpless":
            return creature.state in DOWN or any(e.helpless for e in in_force(creature, rules))
        if word in CREATURE_KINDS:
            return is_among(creature, (word.replace("_", " "),))
        wanted, effects = word.removeprefix("has:"), in_force(creature, rules)
        known = rules.effect_named(wanted)
        names = {plain_words(each) for each in (*(e.name for e in effects), *creature.conditions)}
        texts = (*creature.features, *creature.subtypes)
        is_affected = bool(names & {wanted, plain_words(known[0]) if known else wanted})
        return is_affected or any(_mentions(text, wanted) for text in texts)

    def _number(self, word: str, creature: Creature, die: str, *, on_attacker: bool) -> int:
        scene = self.scene
        match word:
            case "hp_before":
                first = scene.first_attacker if on_attacker else scene.action.target
                return (first or creature).need("hp", self.purpose)
            case "death_point":
                return death_point(creature, scene.pack.rules_for(creature))
            case "bleeding":
                parts = (part for e in creature.effects if e.bleed for part in e.ongoing)
                return sum(part.greatest for part in parts)
            case "hit_dice_roll":
                formula = creature.hit_dice_formula(self.purpose)
                return formula.roll(scene.dice, f"{die}.{formula}") - formula.flat
        try:
            return creature.need(word, self.purpose)
        except MissingStatisticError:
            sent = scene.action.attacker  # the table keeps hit points only with their maximum
            if on_attacker and sent and isinstance(getattr(sent, word, None), int):
                return sent.need(word, self.purpose)
            raise


def _mentions(text: str, words: str) -> bool:
    return f" {words} " in f" {plain_words(text)} "
