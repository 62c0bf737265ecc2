"""One rule, from its condition to its last consequence, and the line that it leaves on the card."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define, field

from vtt_bridge.engine.creature import MissingStatisticError, NoConstitutionError
from vtt_bridge.engine.own import adjusting
from vtt_bridge.engine.own.checks import rolled_check
from vtt_bridge.engine.own.drawing import drawn
from vtt_bridge.engine.own.facts import Facts, NoAttackerError
from vtt_bridge.engine.own.form import Adjustment, Inflicted, OwnRule, Then, is_among
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.offers import is_paid_for
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.terms import WayToRoll
from vtt_bridge.engine.own.vocabulary import (
    AMOUNTS,
    BEFORE_THE_AMOUNT,
    BEFORE_THE_DAMAGE,
    MISSES,
    VERDICTS,
    WAYS_TO_ROLL,
)
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.faults import reason_of
from vtt_bridge.schema.values import copy_with


@define
class Firing:
    scene: Scene
    rule: OwnRule
    moment: str
    occasion: str = ""  # which of an event's saves it is about
    facts: Facts = field(init=False)
    said: list[str] = field(factory=list)  # to the GM
    shown: list[str] = field(factory=list)  # and to the players
    stops: bool = False

    def __attrs_post_init__(self) -> None:
        self.facts = Facts(self.scene, self.rule, self.moment)

    def fire(self) -> None:
        scene, rule = self.scene, self.rule
        if rule in scene.ledger.fired or not self._suits():
            return
        with self._told():
            if not (self._holds(rule.then) and is_paid_for(self.facts, self.occasion, self.said)):
                return
            if len(rule.when) > 1 and self.moment != "save":
                scene.update(fired=scene.ledger.fired | {rule})
            self.shown += [rule.offer] if rule.offer and self.facts.is_plain_to_see else []
            self._carry_out(rule.then)

    def finish(self, pieces: list[tuple[int, Adjustment | Inflicted]]) -> None:
        """Those that have waited for the damage or the healing."""
        with self._told():
            self.facts.as_of = self.scene.ledger
            for number, piece in pieces:
                self._apply(piece, number)

    def _suits(self) -> bool:
        scene, rule = self.scene, self.rule
        if rule.attacker:
            self.facts.saw(on_attacker=True)
        if rule.target or self.moment not in BEFORE_THE_DAMAGE:  # that it came at all can tell
            self.facts.saw(on_attacker=False)
        attacker = scene.first_attacker
        return is_among(attacker, rule.attacker) and is_among(scene.action.target, rule.target)

    @contextmanager
    def _told(self) -> Iterator[None]:
        """A rule is carried out whole or not at all. A missing number is asked for, as ever."""
        scene, rule, before = self.scene, self.rule, self.scene.ledger
        try:
            yield
        except InvalidError as error:
            if isinstance(error, MissingStatisticError) and not isinstance(
                error, NoConstitutionError
            ):
                raise
            scene.ledger, self.stops = before, False
            scene.working.warn(rule.key, f"{rule.name} is left to you: {reason_of(error)}")
            return
        if said := "; ".join(filter(None, self.said)):
            scene.working.house(rule.key, f"{rule.name}: {said}")
            scene.update(applied=scene.ledger.applied | {rule.name})
            if self.moment == "fumble" and not rule.secret:
                scene.update(has_fumbled=True)
        if not rule.secret and (self.shown or (said and self.facts.is_plain_to_see)):
            scene.tell(rule.name, "; ".join(self.shown))

    def _holds(self, then: Then) -> bool:
        """Nothing holds of an attacker or a Constitution that isn't there."""
        self.facts.as_of = None
        try:
            return not then.condition or bool(self.facts.of(then.condition, self._die(then, "if")))
        except (NoAttackerError, NoConstitutionError):
            return False

    def _carry_out(self, then: Then) -> None:
        """Its formulas see things as they stood before it."""
        scene, said = self.scene, self.said
        before = self.facts.as_of = scene.ledger
        is_early = self.moment in BEFORE_THE_AMOUNT and AMOUNTS.isdisjoint(scene.ledger.numbers)
        waiting = [(self.rule, then.number, e) for e in then.pieces if is_early and e.waits]
        scene.update(waiting=(*scene.ledger.waiting, *waiting))
        now = [each for each in then.adjustments if not (is_early and each.waits)]
        hp = next(
            (e for e in now if (e.place, e.adds, e.on_attacker) == ("hp", False, then.on_attacker)),
            None,
        )
        for each in now:
            if each is not hp:
                self._apply(each, then.number)
        if hp or then.state or then.effects or then.ends:
            self.facts.saw(on_attacker=then.on_attacker)
        if hp or then.state:
            amount = self._amount(hp, then.number) if hp else None
            said.append(adjusting.put(amount, then.state, scene, on_attacker=then.on_attacker))
        for effect in then.effects:
            if not (is_early and effect.waits):
                self._apply(effect, then.number)
        said += [adjusting.end(name, scene, on_attacker=then.on_attacker) for name in then.ends]
        self._rule_on_the_roll(then)
        said.append(then.say)
        self.shown += [then.say] * bool(then.say)
        self.stops |= then.stop
        self._roll_further(then, before)

    def _roll_further(self, then: Then, before: Ledger) -> None:
        if then.table:
            for text, entry in [*drawn(then.table, self.facts, self._die(then, "table"))]:
                self.said.append(f"{text}: {entry.say}" if entry.say else text)
                self.shown += self.said[-1:]
                self._carry_out(copy_with(entry, say=""))
        if check := then.check:
            self.facts.as_of = before
            rolled = rolled_check(
                check, self.facts, self._die(then, "check"), on_attacker=then.on_attacker
            )
            self.said.append(rolled.said)
            self.shown += [rolled.shown] * bool(rolled.shown)
            for each in check.passed if rolled.passed else check.failed:
                if self._holds(each):
                    self._carry_out(each)

    def _rule_on_the_roll(self, then: Then) -> None:
        scene, ledger, rule = self.scene, self.scene.ledger, self.rule
        if then.dice and self.moment in WAYS_TO_ROLL[then.dice].moments:
            is_shown = self.facts.is_plain_to_see and not rule.secret
            way = WayToRoll(then.dice, then.weapon_only, rule.key, rule.name, is_shown)
            scene.update(adjusted=copy_with(ledger.adjusted, ways=(*ledger.adjusted.ways, way)))
        if not (then.verdict and self.moment in VERDICTS[then.verdict].moments):
            return
        is_settled = "ac" not in ledger.numbers  # by the GM, or as a coup de grace
        if is_settled and not (then.verdict in MISSES and ledger.verdict in MISSES):
            return
        scene.update(verdict=then.verdict, is_ruled=True)
        if then.verdict != ledger.verdict or then.verdict == "fumble":
            self.said.append(f"it is {VERDICTS[then.verdict].meaning}")

    def _apply(self, piece: Adjustment | Inflicted, number: int) -> None:
        source = f"{self.scene.action.source_id}:{self.rule.key}.{number}"
        if isinstance(piece, Inflicted):
            die = self._die(number, f"effect.{piece.terms.name}")
            self.said.append(
                adjusting.inflict(piece, self.facts, f"{source}.{piece.terms.name}", die)
            )
            return
        if piece.is_of_a_creature:
            self.facts.saw(on_attacker=piece.on_attacker)
        amount = self._amount(piece, number)
        if piece.place == "hp" and not piece.adds:
            self.said.append(adjusting.put(amount, None, self.scene, on_attacker=piece.on_attacker))
        else:
            self.said.append(adjusting.adjust(piece, amount, self.facts, source))

    def _amount(self, piece: Adjustment, number: int) -> int:
        key = f"{'add' if piece.adds else 'set'}.{'attacker.' * piece.on_attacker}{piece.place}"
        return self.facts.of(piece.amount, self._die(number, key))

    def _die(self, block: Then | int, key: str) -> str:
        number = block if isinstance(block, int) else block.number
        return f"{self.rule.key}.{number}{self.occasion}.{key}"
