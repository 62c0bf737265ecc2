"""A fault names the rule, the key and the likely fix."""

import pytest

from tests.support.own_fight import own_pack, rule
from vtt_bridge.errors import InvalidError
from vtt_bridge.packs.advice import advice

DEEP = "check = 'attack' | " + " | ".join(f"{'pass.' * n}check = 'attack'" for n in range(1, 5))


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('wen = "hit" | say = "So"', "wen: unknown key; did you mean 'when'?"),
        ('when = "crit" | say = "So"', "when: 'crit' is not known; did you mean 'critical'?"),
        ('when = "hit" | attacker = "vilain" | say = "So"', "did you mean 'villain'?"),
        ('when = "hit" | add.damge = 1', "add.damge: unknown key; did you mean 'damage'?"),
        ('when = "hit" | damage = 1', "damage: unknown key; did you mean 'add.damage'?"),
        ('when = "hit" | if = "max_ph > 3" | say = "So"', "did you mean 'max_hp'?"),
        ('when = "hit" | if = "attacker.roll = 3" | say = "So"', "did you mean 'roll'?"),
        (
            'when = "hit" | effect = "stuned"',
            "effect: 'stuned' is not known; did you mean 'stunned'?",
        ),
        ('when = "hit" | effect = "bleed"', "effect: Bleed needs its amount"),
        ('when = "hit" | check = "fort" | fail.say = "So"', "dc: a check needs one"),
        ('when = "hit" | fail.say = "So" | say = "So"', "fail: this goes with 'check'"),
        ('when = "miss" | add.damage = 2', "add.damage: a miss deals no damage"),
        ('when = "hit" | if = "margin > 4" | say = "So"', "attack_total - ac"),
        ('when = "hit" | if = "attacker.prone" | say = "So"', "attacker.has('prone')?"),
        ('when = "hit" | add.damage = "attacker.wis"', "declare a counter for it"),
        ('when = "hit" | add.damage = "ceil(hp / 2)"', "for half rounded up"),
        ('when = "hit" | set.damage = "max"', 'write dice = "maximum"'),
        ('when = "hit" | add.con = -1', 'name = "con damage"'),
        ('when = "save" | verdict = "pass"', "write set.roll = 20"),
        ('when = "heal" | if = "spell" | say = "So"', "'spell' has a meaning only when"),
        ('when = "fumble" | verdict = "no fumble"', "expected one of: miss, fumble"),
        ('when = "hit" | attacker = "PCs and villains" | say = "So"', "write a list"),
        ('when = "hit" | check = "second roll"', 'A check is "attack"'),
        ('when = "hit"', "it does nothing"),
        ('when = "hit" | offer = "Go" | cost = "luck"', "cost.luck: this is no counter"),
        ('when = "turn" | add.attack = 1', "add.attack: this can be done only when it is: attack"),
        ('when = "rest" | add.hp = "attacker.hp"', 'add.hp: at "rest" there is no attacker'),
        ('when = "hit" | if = "damage > 9" | verdict = "critical"', "verdict: this comes before"),
        ('when = "hit" | say = "So" | death.hp = -5', "move it above the first [[rule]]"),
        ('when = "hit" | if = "__import__(1)" | say = "So"', "if: "),
        (f'when = "hit" | {DEEP}', "nested more than 3 deep"),
    ],
)
def test_a_fault_of_one_rule(tmp_path, lines, fault):
    with pytest.raises(InvalidError, match=r"\.toml: rule 'Test': ") as refusal:
        own_pack(tmp_path, rule(lines))
    assert fault in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (rule('when = "hit" | say = "So"') * 101, "at most 100 rules"),
        ("".join(f"counters.{c}x.max = 1\n" for c in "abcefghijklmnopqrstuv"), "the limit is 20"),
        (rule('when = "hit" | add.damage = "100d6"') * 21, "the limit is 2000"),
        ("counters.hp.max = 3", "counters.hp: formulas have this word already"),
        ('attacker = "pc"', "begin the rule with the line"),
        ('attacker = "pc", "villain"', "a list goes in brackets"),
        ('attacker = "pc\n', "a closing quote is missing"),
        ("```toml\n", "remove the lines of ```"),
    ],
    ids=["rules", "counters", "dice", "name", "no rule", "no list", "no quote", "fence"],
)
def test_a_fault_of_the_whole_pack(tmp_path, text, fault):
    with pytest.raises(InvalidError, match=fault):
        own_pack(tmp_path, text)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("when = 'hit' | if = \"has('pron')\" | say = 'So'", "Did you mean 'prone'?"),
        ('when = "hit" | check = "fort" | dc = 9 | fail = "stunned"', 'fail.effect = "stunned"'),
        ("when = 'hit' | if = \"attacker.has('flanking')\" | say = 'So'", "not the switch"),
        ('when = "fumble" | check = "attack" | pass = "miss"', 'pass.verdict = "miss"'),
        ('when = "fumble" | add.hp = "-hit_dice"', "write attacker.hit_dice"),
        ('when = "fumble" | check = "dex_mod" | dc = "target.dex" | fail.effect = "prone"', ""),
    ],
)
def test_what_may_not_be_meant_gets_advice(tmp_path, lines, words):
    found = advice(own_pack(tmp_path, rule(lines)))
    assert [words in each for each in found] == [True] * bool(words)
