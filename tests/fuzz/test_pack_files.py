import json
import re
import tomllib

from tests.fuzz import samples
from tests.fuzz.checks import check_sendable, checked_reply
from tests.fuzz.mutations import misprinted, mutated, naming
from tests.support.messages import attack
from tests.support.shared import CHECKOUT
from tests.support.tables import new_table, seeded
from vtt_bridge import shipped
from vtt_bridge.errors import InvalidError
from vtt_bridge.packs.describe import describe_sections
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.keys import dotted
from vtt_bridge.packs.loading import load_pack

RECIPES = re.findall(r"(?s)```toml\n(.*?)```", (CHECKOUT / "docs/recipes.md").read_text("utf-8"))
SHIPPED = [path.read_text("utf-8") for path in sorted(shipped.RULES.glob("*.toml"))]
PACKS = RECIPES + [
    text if "extends" in tomllib.loads(text) else f'extends = "srd35"\n{text}' for text in SHIPPED
]


def with_a_wrong_value(text, chance):
    values = mutated(dict(dotted(tomllib.loads(text))), chance)
    lines = (f"{key} = {_as_toml(value)}" for key, value in values.items())
    return "\n".join(lines)


def _as_toml(value):
    text = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True, separators=(",", "="))
    return text.replace("NaN", "nan").replace("Infinity", "inf").replace("null", "1979-05-27")


def check_pack(path, chance):
    try:
        pack = load_pack(str(path))
    except InvalidError as refusal:
        check_sendable({"message": str(refusal)})
        return
    check_sendable({"sections": describe_sections(pack), "handout": list(handout(pack))})
    table = new_table(path, dice=seeded(chance.random()))
    assert table.pack == pack
    for event in (samples.full_attack(), attack(60, samples.HERO), attack(30, nonlethal=True)):
        checked_reply(table, event)


def test_a_spoiled_pack_is_refused_or_plays(tmp_path, chance, effort):
    path = tmp_path / "mine.toml"
    for _ in range(100 * effort):
        spoil = chance.choice([misprinted, with_a_wrong_value])
        text = spoil(chance.choice(PACKS), chance)
        encoding = chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])
        path.write_bytes(text.encode(encoding, "surrogatepass"))
        with naming(text):
            check_pack(path, chance)
