import csv
import json

import pytest
from markdown_it import MarkdownIt

from tests.support.messages import attack, creature, heal, message, settings


def test_jsonl_has_each_outcome_with_its_message_dice_and_rules(evening):
    lines = [json.loads(line) for line in evening.ask("export").splitlines()]
    for line, outcome in zip(lines, evening.table.log.outcomes(0, 9), strict=True):
        assert outcome.items() <= line.items()
    assert lines[0]["message"]["rolled"] == {"attack": 20, "confirm": 15}
    assert lines[0]["record"]["standing"]["event"]["rolled"]["confirm"] == 15
    assert ["pack_values" in line for line in lines] == [True] + [False] * 8


def test_csv_keeps_accents_and_numbers_and_runs_no_name_as_a_formula(evening):
    evening.play(attack(9, creature(name="Zoë", hp=2), attacker={"id": " =1+1"}, name='@a,"b"\nc'))
    text = evening.ask("export", format="csv").encode().decode("utf-8-sig")
    *_, last = table = list(csv.DictReader(text.splitlines()))
    assert (len(table), last["target"], last["hp_after"]) == (10, "Zoë", "-7")
    assert (last["attacker"], last["name"]) == ("' =1+1", '\'@a,"b" · c')
    assert last["card"].startswith("' =1+1")


def test_the_recap_tells_each_event_once_as_it_finally_stands(evening):
    evening.play(message("undo", of="fourteen"))
    evening.play(message("amend", of="nine", overrides={"half": True}))
    assert evening.ask("export", format="md", players=True) == (
        "## A fight with Devil, 14 March 2026, 23:00\n"
        "\n**Round 1**\n\n"
        "- **Mira → Devil — Critical hit.** Attack 30, 22 damage rolled.\n"
        "- **Mira → Devil — Miss.** Attack 12.\n"
        "- **Devil → Mira — Hit (amended).** Attack 25, 9 damage rolled, 4 taken."
        " Mira: 80 → 76 hp.\n"
        "\n**Round 2**\n\n"
        "- **Devil → Mira — Hit.** Attack 25, 6 damage rolled. Mira: 76 → 70 hp.\n"
        "- **Mira → Devil — Hit.** Attack 25, 45 damage rolled."
        " Massive damage: Devil fails its Fortitude save. Devil is dead.\n"
        "\n## A fight, 15 March 2026, 00:00\n\n"
        "- **Mira — Healing.** 10 healing. Mira: 67 → 77 hp.\n"
    )
    recap = evening.ask("export", format="md")
    assert "## Crypt" in recap
    assert "Medium threshold 40, DC 15; failed with 6 (natural 1). Devil: 60 → -11 hp" in recap


def test_a_save_that_a_player_rolled_is_told_with_its_hit(evening):
    evening.play(settings(saves="ask_pcs"))
    hit = evening.play(attack(40, {"id": "mira"}))
    evening.play(message("save", of=hit["id"], roll=15))
    last = evening.ask("export", format="md", players=True).splitlines()[-1]
    assert last.endswith("Massive damage: Fortitude DC 15, saved with 20. Mira: 70 → 30 hp.")


@pytest.mark.parametrize(
    ("meanwhile", "roll", "ending"),
    [
        ([], 15, "(15 + 5). Mira: 70 → 30 hp."),
        ([], 2, "Mira: 70 → -1 hp, dying."),
        ([heal(5, {"id": "mira"})], 2, "Mira: 70 → 30 hp. Mira: 35 → -1 hp, dying."),
    ],
)
def test_the_gms_recap_has_the_hit_points_of_a_hit_and_its_late_save(
    evening, meanwhile, roll, ending
):
    evening.play(message("set", options={"massive_damage.dying_hp": -1}))
    evening.play(settings(saves="ask_pcs"))
    hit = evening.play(attack(40, {"id": "mira"}, encounter="Bridge"))
    for event in meanwhile:
        evening.play(event)
    evening.play(message("save", of=hit["id"], roll=roll))
    assert evening.ask("export", format="md", encounter="Bridge").endswith(f"{ending}\n")


def test_the_gms_recap_has_what_an_amended_hit_did_and_not_the_correction(evening):
    evening.play(message("amend", of="nine", overrides={"half": True}))
    [line] = [x for x in evening.ask("export", format="md").splitlines() if "amended" in x]
    assert (line.endswith("Mira: 80 → 76 hp."), line.count(" hp")) == (True, 1)


def test_a_name_is_only_text_in_the_recap(evening):
    name = "**x** [a](http://a.example) <b> `c` ~~d~~ @everyone\n# e"
    evening.play(attack(1, creature(name=name), encounter=name))
    recap = evening.ask("export", format="md", encounter=name)
    html = MarkdownIt("commonmark").enable("strikethrough").render(recap)
    assert not any(tag in html for tag in ("<a", "<b>", "<code", "<s>", "<h1", "<strong>x"))
    assert "@everyone" not in recap
    assert "http://" not in recap


@pytest.mark.parametrize("form", ["jsonl", "csv", "md"])
def test_the_players_export_holds_only_what_they_saw(evening, form):
    evening.play(message("undo", of="stab"))
    evening.play(settings(approval="always"))
    evening.play(attack(33, creature(name="Lich")))
    text = evening.ask("export", format=form, players=True)
    assert "Devil is dead" in text
    for secret in (
        "ssassin",
        "stab",
        "Lich",
        "AC",
        "threshold",
        "60 →",
        "Crypt",
        "koth",
        "approval",
    ):
        assert secret not in text
