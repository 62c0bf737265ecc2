"""What is no fault in a pack, but may not be what its author meant."""

from collections.abc import Iterator
from difflib import get_close_matches

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.own.form import OwnRule, Then
from vtt_bridge.engine.own.vocabulary import ATTACKER, OF_A_CREATURE, VERDICTS
from vtt_bridge.engine.pack import Pack, is_of_attacks_on
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.words import STATES, folded
from vtt_bridge.errors import quoted
from vtt_bridge.packs.sentences import whom_in_words

_OF_A_DEFENCE = {"ac", "touch_ac", "flat_footed_ac"}


def advice(pack: Pack) -> list[str]:
    book, rules = pack.rules_for(Creature(id="")), pack.written_rules
    on_rules = (f"{rule.name}: {text}" for rule in rules for text in _on_a_rule(rule, book))
    return [*_on_keys(pack), *dict.fromkeys(on_rules)]


def _on_keys(pack: Pack) -> Iterator[str]:
    for each in pack.house:
        if each.only_for and is_of_attacks_on(each.key):
            whom = whom_in_words([each.only_for])
            yield (
                f"{each.path} is about attacks against {whom}. For attacks by {whom}, write a"
                f' [[rule]] with attacker = "{each.only_for}".'
                + ' The recipe "No confirmation for PCs" does so.'
                * (each.key == "critical.confirm")
            )


def _on_a_rule(rule: OwnRule, book: Rules) -> Iterator[str]:
    for name in sorted(rule.names):
        question, _, words = name.removeprefix(ATTACKER).partition(":")
        if question == "has" and words in ("flanking", "charging"):
            yield f"has('{words}') means the effect, and not the switch beside an attack."
        elif question == "has" and not book.effect_named(words):
            for near in get_close_matches(words, book.effects, n=1, cutoff=0.8):
                yield f"{quoted(words)} is no condition of the book. Did you mean {near!r}?"
    for then in rule.then.with_all_inside():
        if then.path.endswith(("pass.", "fail.")) and (key := _key_for(then, book)):
            fix = f'To make it so, write {then.path}{key} = "{then.say}"'
            yield f"{quoted(then.say)} is only said on the card. {fix}."
        for _, formula in then.formulas() if rule.when == ("fumble",) else ():
            for name in sorted(formula.names & OF_A_CREATURE.keys() - _OF_A_DEFENCE):
                if f"target.{name}" not in formula:
                    fix = f"For the one who fumbles, write attacker.{name}"
                    yield f"{name} alone is the target's. {fix}; otherwise target.{name}."


def _key_for(then: Then, book: Rules) -> str | None:
    """That would do what the block only says."""
    if then.verdict or then.state or then.effects:
        return None
    if (word := folded(then.say)) in (*VERDICTS, *STATES):
        return "verdict" if word in VERDICTS else "state"
    return "effect" if book.effect_named(word) else None
