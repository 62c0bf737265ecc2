"""A fireball for 20 on two orcs and Mira. The first orc fails and falls, and the others save."""

import csv
import json

import pytest

from tests.history.conftest import Evening
from tests.support.in_process import call
from tests.support.messages import attack, creature, damage, message, settings
from tests.support.tables import seeded
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import select
from vtt_bridge.journal.figures import Figures
from vtt_bridge.protocol.queries import Filter
from vtt_bridge.table.table import Table

MIRA = creature("mira", name="Mira", role="pc", hp=80, max_hp=80, ref=9, will=1)
ORCS = [creature(f"orc{n}", name="Orc", hp=8 * n, max_hp=30, ref=1, will=0) for n in (1, 2)]
ZED = {"id": "zed", "name": "Zed", "role": "pc"}
SAVES = {"orc1": 2, "orc2": 18, "mira": 12}


def fireball(targets=(*ORCS, MIRA), saves=SAVES, **keys):
    return {
        "type": "damage",
        "id": "ball",
        "name": "Fireball",
        "attacker": ZED,
        "source": "spell",
        "targets": list(targets),
        "damage": [{"formula": "6d6", "total": 20, "type": "fire"}],
        "saving_throw": {"kind": "reflex", "dc": 17},
        "each": {key: {"rolled": {"saving_throw": face}} for key, face in saves.items()},
    } | keys


@pytest.fixture
def night(tmp_path):
    night = Evening(tmp_path / "data")
    yield night
    night.table.log.db.close()


def tallies(night):
    figures = night.ask("statistics")
    return figures, {row["id"]: row for row in figures["creatures"]}


def with_a_late_save(night):
    night.play(settings(saves="ask_pcs"))
    night.play(fireball(saves={"orc1": 2, "orc2": 18}))
    night.play(damage(1, {"id": "orc2"}, id="between"))
    night.play(message("save", id="answer", of="ball", part="mira", roll=12))


def test_a_fireball_counts_once_though_a_player_saves_later(night):
    with_a_late_save(night)
    figures, rows = tallies(night)
    assert (figures["events"], figures["damage"], rows["zed"]["dealt"]) == (2, 41, 40)
    saves = [(rows[key]["saves_made"], rows[key]["saves_failed"]) for key in SAVES]
    assert (saves, rows["mira"]["d20s"][11]) == ([(0, 1), (1, 0), (1, 0)], 1)
    assert "None of 2 blows" in night.ask("replay")["summary"]


def test_autofire_is_one_attack_and_a_coup_de_grace_has_a_save(night):
    burst = fireball(type="attack", mode="autofire", bonus=0, rolled={"attack": 14})
    night.play(burst)
    night.play(attack(3, {"id": "mira"}, coup_de_grace=True, rolled={"coup_de_grace": 19}))
    _, rows = tallies(night)
    assert (rows["zed"]["attacks"], rows["zed"]["hits"], sum(rows["zed"]["d20s"])) == (1, 1, 1)
    assert (rows["mira"]["saves_made"], rows["mira"]["d20s"][18]) == (2, 1)


def test_healing_that_hurts_is_damage_and_damage_that_heals_is_healing(night):
    wight, hurt = creature("wight", type="undead", hp=50), MIRA | {"hp": 76}
    night.play(message("heal", attacker=ZED, targets=[wight, hurt], amount=9, energy="positive"))
    drain = [{"total": 5, "type": "negative"}]
    night.play(damage(target={"id": "wight"}, damage=drain, source="spell"))
    figures, rows = tallies(night)
    assert [(rows[k]["taken"], rows[k]["healed"]) for k in ("wight", "mira")] == [(9, 5), (0, 4)]
    assert (rows["zed"]["dealt"], figures["biggest_hit"]["damage"]) == (9, 9)


def test_figures_that_an_earlier_release_stored_have_no_saving_throws():
    stored = ["damage", "", False, None, "pc", [], True, False, 5, -5, None, None, []]
    assert (Figures(*stored).throws, Figures(*stored).is_part) == ((), False)


def test_the_recap_has_a_row_for_each_target_and_none_for_a_secret_one(night):
    lurker = creature("lurker", name="Lurker", ref=0)
    ball = fireball((*ORCS, MIRA, lurker), SAVES | {"lurker": 3})
    ball["each"]["lurker"]["secret"] = True
    night.play(ball)
    assert night.ask("export", format="md", players=True).splitlines()[2:] == [
        "- **Zed → Several targets: Fireball — Damage.**",
        "  - 20 damage rolled",
        "  - Orc is dead",
        "  - Orc · Reflex save made",
        "  - Mira: 80 → 70 hp · Reflex DC 17, saved with 21. 10 taken",
    ]
    recap = night.ask("export", format="md")
    assert (recap.count("Fireball"), recap.count("Reflex DC 17")) == (1, 4)
    assert "  - Lurker: 200 → 180 hp · " in recap


def test_the_recap_tells_a_late_save_where_it_counts_from(night):
    with_a_late_save(night)
    heads = [line.split("**")[1] for line in night.ask("export", format="md").split("\n- ")[1:]]
    assert heads == [
        "Zed → 2 targets: Fireball — Damage.",
        "Orc — Damage.",
        "Zed → Mira: Fireball — Damage.",
    ]


def test_the_exports_have_each_target(night):
    night.play(fireball())
    night.play(message("undo", of="ball", part="orc1"))
    rows = list(csv.DictReader(night.ask("export", format="csv").splitlines()))[:3]
    keys = ("target", "later", "damage", "hp_after", "throw_kind", "throw_dc", "throw_saved")
    assert [[row[key] for key in keys] for row in rows] == [
        ["Orc", "undone", "20", "-12", "reflex", "17", "False"],
        ["Orc", "", "10", "6", "reflex", "17", "True"],
        ["Mira", "", "10", "70", "reflex", "17", "True"],
    ]
    assert [bool(row["card"]) for row in rows] == [True, False, False]
    records = [json.loads(line)["record"] for line in night.ask("export").splitlines()]
    changed = [[change["creature"] for change in record["changes"]] for record in records]
    assert changed == [["orc1", "orc2", "mira"], ["orc2", "mira"]]


def test_a_creatures_history_leaves_out_what_befell_the_other_targets(night):
    night.play(fireball((*ORCS, MIRA | {"evasion": "evasion"})))
    night.play(message("undo", id="spare", of="ball", part="orc1"))
    assert night.found(creature="Mira") == ["ball"]
    assert night.found(creature="Mira", kind="change") == []
    assert night.found(creature="orc2", kind="death") == []
    assert night.found(creature="orc1", kind="change") == ["ball", "spare"]
    assert night.found(creature="Zed", kind="death") == night.found(kind="death") == ["ball"]


def test_an_entry_says_what_became_of_each_target(night):
    night.play(message("damage", id="first", targets=ORCS, damage=[{"total": 2}]))
    night.play(settings(saves="ask_pcs"))
    night.play(fireball(({"id": "orc1"}, {"id": "orc2"}, MIRA), {"orc1": 2, "orc2": 18}))
    night.play(message("undo", of="first"))
    night.play(message("save", of="ball", roll=3))

    def entry():
        return next(each for each in night.ask("history")["entries"] if each["id"] == "ball")

    assert entry()["names"] == {"zed": "Zed", "orc1": "Orc", "orc2": "Orc (2)", "mira": "Mira"}
    assert entry()["now"] == "After a correction: Orc: 8 → -12 hp, dead; Orc: 16 → 6 hp"
    assert (entry()["later"], entry()["later_parts"]) == ("answered", {"mira": "answered"})
    night.play(message("undo", of="ball", part="orc2"))
    assert (entry()["later"], entry()["later_parts"]["orc2"]) == ("amended", "undone")
    shown = call("history", "test", "--data", night.folder).stdout
    assert "later undone for Orc (2) · later answered for Mira" in shown
    night.play(message("undo", of="ball"))
    assert entry()["later"] == "undone"


def test_replay_names_each_target_whose_save_or_resistance_would_go_differently(night):
    off = {"saves.spell_resistance": False, "cover.enabled": False, "energy.enabled": False}
    night.play(message("set", options=off))
    ball = fireball((ORCS[1] | {"spell_resistance": 16}, MIRA), {"orc2": 18, "mira": 6})
    ball["each"]["mira"]["overrides"] = {"cover": "half"}
    night.play(ball | {"caster_level": 5})
    night.play(message("heal", target=creature(type="undead", hp=50), amount=9, energy="positive"))
    answer = night.ask("replay", rules="koth")
    assert [(each["target"], each["changes"]) for each in answer["differences"]] == [
        (
            "orc2",
            [
                "50% chance of the spell resisted",
                "50% chance of no saving throw made",
                "0 to 10 damage, not 10",
            ],
        ),
        ("mira", ["a saving throw made", "10 damage, not 20"]),
        ("ogre", ["a hit", "9 damage, not 0"]),
    ]
    assert "2 of 2 blows would have gone differently" in answer["summary"]


@pytest.mark.parametrize(("seed", "rules"), [*enumerate(["koth", "alternity", "modern", "pf1"])])
def test_the_rules_that_were_in_force_find_no_difference_in_any_new_event(night, seed, rules):
    table = Table(night.table.log, seeded(seed))
    table.receive(settings(rules=rules, saves="ask_pcs"))
    odd = [{"subtypes": ["incorporeal"]}, {"type": "undead"}, {"spell_resistance": 15}]
    odd += [
        {"subtypes": ["swarm"]},
        {"role": "pc"},
        {"role": "pc", "negative_energy_affinity": True},
    ]
    crowd = [creature(f"c{n}", ref=4, will=3, hit_dice=5) | keys for n, keys in enumerate(odd)]
    table.receive(message("heal", targets=crowd, amount=0))
    blast = fireball([{"id": each["id"]} for each in crowd], {}, caster_level=7)
    blast["damage"] = [{"formula": "4d6+40", "type": "fire"}]
    channel = {key: blast[key] for key in ("targets", "saving_throw")} | {"energy": "positive"}
    for step in [
        blast,
        message("heal", id="channel", formula="2d6+45", **channel),
        blast
        | {"id": "guns", "type": "attack", "source": "weapon", "mode": "autofire", "bonus": 9},
        message("save", of="ball", part="c4"),
        message("amend", of="ball", rolled={"damage": None}),
        message("amend", of="channel", rolled={"healing": None}),
        message("save", of="channel"),
        message("amend", of="ball", part="c2", overrides={"saving_throw": "pass"}),
        message("undo", of="guns", part="c0"),
        attack(4, {"id": "c2"}, coup_de_grace=True, rolled={"coup_de_grace": 1}),
        attack(9, {"id": "c4"}, coup_de_grace=True),
    ]:
        table.receive(step)
    replay = Replay(select(table.log, Filter()), None)
    assert (list(replay.differences(lambda *_: None)), replay.events) == ([], 5)
