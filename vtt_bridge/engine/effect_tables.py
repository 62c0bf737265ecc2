"""The GM's own critical and fumble tables."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.table_faces import faces_of
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError

_ANYONE = Creature(id="")


def table_entry(blow: Blow, struck: Strike, pack: Pack, dice: Dice, working: Working) -> str:
    """What the table for its attacker, or its first damage type, says of a critical or a fumble."""
    if not (struck.critical or struck.is_a_fumble):
        return ""
    attacker = blow.attacker_sheet or blow.attacker or _ANYONE
    tables = pack.rules_for(attacker, blow.damage[0].type if blow.damage else "untyped").tables
    name = "critical" if struck.critical else "fumble"
    if not (rows := faces_of(getattr(tables, name))):
        return ""
    sides = rows[-1][1]
    face = blow.rolled.table or dice.roll(f"{name}.d{sides}", sides)
    if face > sides:
        raise InvalidError(f"rolled.table: the {name} table is rolled on a d{sides}")
    text = next(text for _, high, text in rows if face <= high)
    entry = f"{name.capitalize()} table, {face} on d{sides}: {text}"
    working.house(f"tables.{name}", entry)
    return entry
