from tests.fuzz import samples
from tests.fuzz.checks import checked_reply
from tests.fuzz.mutations import misprinted, naming
from tests.printed import blocks
from tests.support.messages import attack, creature, message
from tests.support.printed_table import DEFENCES, LINES
from tests.support.tables import new_table, seeded
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.reduction import parse_reduction
from vtt_bridge.schema.bounds import LARGEST_NUMBER


def misprints(texts, count, chance):
    for _ in range(count):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            text = misprinted(text, chance)
        yield text


def parsed_or_none(parse, text):
    try:
        return parse(text)
    except ValueError as refusal:
        str(refusal).encode()
        return None


def test_a_misprinted_formula_is_refused_or_rolls_a_bounded_number(chance, effort):
    formulas = ["2d6+4", "max(1, 1d4 - 3) * 2", "3 * (d% + -1) / 2"]
    for text in misprints(formulas, 4000 * effort, chance):
        with naming(text):
            if formula := parsed_or_none(parse_formula, text):
                assert abs(formula.roll(Cup(seeded(0)), "damage")) <= LARGEST_NUMBER
                assert parse_formula(str(formula)).greatest == formula.greatest


def test_a_misprinted_reduction_is_refused_or_reads_back_the_same(chance, effort):
    for text in misprints(["DR 10/silver and good or +1", "5/-"], 2000 * effort, chance):
        with naming(text):
            if reduction := parsed_or_none(parse_reduction, text):
                assert vars(parse_reduction(str(reduction))) == vars(reduction)


def test_a_misprinted_line_is_refused_or_played(chance, effort):
    table = new_table(dice=seeded(0))
    for line in misprints([*samples.LINES, *dict(LINES)], 700 * effort, chance):
        with naming(line):
            answer = checked_reply(table, message("query", about="line", line=line))
            if answer["type"] == "answer":
                checked_reply(table, attack(target=samples.OGRE, line=line))


def test_a_misprinted_defence_is_read_or_left_to_the_gm(chance, effort):
    table = new_table(dice=seeded(0))
    for key, typed, _ in DEFENCES:
        for text in misprints([typed], 30 * effort, chance):
            with naming(text):
                reply = checked_reply(table, attack(target=creature(typed={key: text})))
                assert reply["type"] == "outcome" or "\ud800" in text or "\0" in text


def test_a_misprinted_block_gives_only_creatures_that_can_be_kept(chance, effort):
    table = new_table(dice=seeded(0))
    sheet = "\n".join(map(";".join, [blocks.ROW, blocks.ROW.values()]))
    for _ in range(100 * effort):
        text = chance.choice([blocks.PATHFINDER, blocks.SRD35, blocks.MODERN, sheet])
        for _ in range(chance.randint(1, 12)):
            text = misprinted(text, chance)
        with naming(text):
            answer = checked_reply(table, message("query", about="stat_block", text=text))
            put = [each | {"name": "It"} for each in answer.get("creatures", ())]
            assert checked_reply(table, message("library", put=put))["type"] == "answer"
