"""From a declaration in chat to the token and the card, and back from the console."""

import pytest

from tests.planarally.evening import KOTH, OGRE, known
from tests.planarally.people import d20s
from tests.support.process import until
from tests.support.shared import shared_json
from vtt_bridge.planarally import declarations, people


async def hit(evening, line, *faces):
    assert f"throw {len(faces)}d20" in await evening.gm.ask(f"!throw {line}")
    await evening.gm.throw(d20s(*faces))
    return await evening.gm.next_post()


async def test_a_massive_hit_kills_the_token_and_an_undo_in_the_console_restores_it(evening):
    gm, ogre = evening.gm, evening.ogre
    await evening.console("set", next={"verdict": "hit", "save": "fail"})
    card = await gm.ask("!attack Koth > Ogre: Great hammer +12 (60/x3)")
    [outcome] = await evening.events()
    assert card.startswith("**Koth → Ogre: Great hammer — Hit**")
    assert card.split("  \n")[2:] == [
        "Massive damage: Ogre fails its Fortitude save",
        "Ogre is dead",
    ]
    assert outcome["result"]["massive"]["saved"] is False
    assert (await gm.hp(ogre), (await gm.look_at(ogre))["is_defeated"]) == (-11, True)

    await evening.console("undo", of=outcome["id"])
    assert "Undone" in await gm.next_post()
    assert (await gm.hp(ogre), (await gm.look_at(ogre))["is_defeated"]) == (90, False)


async def test_each_attack_of_a_full_attack_takes_the_next_d20(evening):
    gm = evening.gm
    assert "throw 3d20" in await gm.ask("!throw koth -> OGRE: Sword +10/+5/+0 (7)")
    await gm.throw(d20s(12, 3))
    await gm.throw(d20s(1, 2))
    assert "just 1d20" in await gm.next_post()
    await gm.throw(d20s(17))
    cards = [await gm.next_post() for _ in range(3)]
    assert [card.split("\n")[1][:9].strip() for card in cards] == [
        "Attack 22",
        "Attack 8",
        "Attack 17",
    ]
    assert await gm.hp(evening.ogre) == 76


async def test_every_real_roll_from_the_tray_is_used_or_refused(evening):
    used = {}
    for roll in shared_json("planarally/rolls.json"):
        await evening.gm.ask("!throw Koth > Ogre: Sword +0 (1)", author="gm")
        await evening.gm.call(roll["event"], roll["payload"])
        if "not used" in await evening.gm.next_post():
            await evening.gm.throw(d20s(1), player="gm")
            await evening.gm.next_post()
        else:
            used[roll["typed"]] = (await evening.events())[-1]["result"]["attack_total"]
    assert used == {
        "1d20+7": 10,
        "1d20+{AC}": 2,
        "1d20+5 vs Goblin": 7,
        "1d20+5[attack]": 16,
        "1d20+5 # sword": 12,
    }


async def test_a_d20_that_was_not_declared_is_not_used_and_the_player_is_told(evening):
    await evening.gm.throw(d20s(20))
    assert "!throw" in await evening.gm.ask("!attack Koth > Ogre: Sword +0 (1)")
    assert "Koth → Ogre" in await evening.gm.next_post()


async def test_another_players_roll_is_not_used_and_the_declaration_lapses(evening, monkeypatch):
    await evening.gm.ask("!throw Koth > Ogre: Sword +0 (1)")
    await evening.gm.throw(d20s(20), player="somebody")
    monkeypatch.setattr(declarations, "SECONDS_TO_THROW", 0)
    assert "no d20 came" in await evening.gm.next_post()
    assert await evening.events() == []


async def test_damage_and_healing_move_the_trackers_and_conditions(evening):
    gm, koth = evening.gm, evening.koth
    await evening.console("set", options={"massive_damage.threshold.medium": 100})
    bless = {"name": "Bless", "turns": "5", "highlightsActor": False}
    entry = {"shape": koth["uuid"], "initiative": 14, "isVisible": True, "isGroup": False}
    await gm.call("Initiative.Add", entry | {"effects": [bless]})

    assert "60 → -3 hp, dying" in await gm.ask("!damage Koth: 63 fire")
    assert gm.effects(koth) == ["Bless", "Dying"]
    assert "-3 → 9 hp" in await gm.ask("!heal Ogre > Koth: Cure (2d1+10)")
    await gm.call("Location.Load")
    assert gm.heard["Initiative.Set"][-1]["data"] == [entry | {"effects": [bless]}]
    await gm.ask("!damage Koth: 10 nonlethal")
    assert await gm.trackers(koth) == {"HP": 9, "Nonlethal": 10}
    assert gm.effects(koth) == ["Bless", "Unconscious"]


async def test_what_waits_for_the_gm_changes_nothing_until_it_is_approved(evening):
    gm = evening.gm
    reply = await gm.ask("!damage Koth > Ogre: Fireball (30 fire, Reflex half)")
    assert (reply, await gm.hp(evening.ogre)) == ("Koth → Ogre: this waits for the GM.", 90)
    await evening.console("approve", of=(await evening.events())[0]["id"], overrides={"half": True})
    assert "Fireball" in await gm.next_post()
    assert await gm.hp(evening.ogre) == 75


async def test_a_save_in_an_attack_waits_and_the_players_hear_if_it_is_dropped(evening):
    await evening.console("set", next={"verdict": "hit"})
    ray = "!attack Koth > Ogre: Disintegrate +8 (22d6, Fort DC 19 partial)"
    assert "waits for the GM" in await evening.gm.ask(ray)
    await evening.console("undo", of=(await evening.events())[0]["id"])
    assert "has dropped" in await evening.gm.next_post()


async def test_a_token_that_every_player_may_edit_is_a_pc(evening):
    await evening.gm.add("Zoe", 5, KOTH, default_edit_access=True)
    assert "waits for the GM" in await evening.gm.ask("!damage Zoe: 30")


async def test_a_card_comes_although_its_attacker_has_been_deleted(evening):
    await evening.gm.ask("!damage Ogre > Koth: 80")
    await evening.gm.call("Shapes.Remove", {"uuids": [evening.ogre["uuid"]], "temporary": False})
    await evening.console("approve", of=(await evening.events())[0]["id"])
    assert "-20 hp, dead" in await evening.gm.next_post()


async def test_a_watched_hit_says_what_it_would_do_and_changes_nothing(evening):
    await evening.console("set", settings={"apply": False})
    assert "would" in (await evening.gm.ask("!damage Ogre: 5")).casefold()
    assert await evening.gm.hp(evening.ogre) == 90


async def test_an_attack_by_the_fallen_waits_and_chat_does_not_say_why(evening):
    gm = evening.gm
    await gm.set_hp(evening.ogre, -4)
    reply = await gm.ask("!attack Ogre > Koth: Club +9 (11)")
    assert reply == "Ogre → Koth: this waits for the GM."
    await gm.set_hp(evening.ogre, 20)
    await gm.mark_defeated(evening.koth)
    assert "waits for the GM" in await gm.ask("!attack Koth > Ogre: Sword +9 (11)")
    holds = [each["event"]["holds"][0]["kind"] for each in await evening.events()]
    assert holds == ["cannot_act", "cannot_act"]
    assert "Ogre → Koth: Club" in await gm.ask("!attack Ogre > Koth: Club +9 (11)")


async def test_a_monsters_save_that_is_made_leaves_no_trace_in_chat(evening):
    await evening.console("set", next={"verdict": "hit", "save": "pass"})
    card = await evening.gm.ask("!attack Koth > Ogre: Great hammer +12 (60/x3)")
    assert card.endswith("60 damage rolled")
    assert (await evening.events())[0]["result"]["massive"]["saved"]


async def test_an_attack_has_the_round_that_the_list_shows_from_the_first(evening):
    gm = evening.gm
    await gm.join_initiative(evening.koth)
    await gm.ask("!damage Ogre: 1")
    await gm.call("Initiative.Active.Set", True)
    await gm.ask("!damage Ogre: 1")
    await gm.step()
    await gm.ask("!damage Ogre: 1")
    entries = (await evening.console("query", about="history"))["entries"]
    assert [entry["round"] for entry in entries if entry["answers"] == "damage"] == [1, 0, None]


@pytest.mark.parametrize(("name", "typed"), [("Orc 1", "Orc1"), ("Orc1", "orc #1")])
async def test_a_name_that_is_spaced_otherwise_is_suggested(evening, name, typed):
    await evening.gm.add(name, 9)
    await evening.gm.add("Orc-1", 9, is_invisible=True)
    assert (await evening.gm.ask(f"!damage {typed}: 5")).startswith(f"Do you mean {name}?")


async def test_it_goes_with_the_gm_without_a_command(evening):
    gm = evening.gm
    await gm.call("Location.New", "Cellar")
    await gm.add("Rat", 3, OGRE)
    await gm.look_around()
    await until(lambda: len(evening.running.memory.reported) == 3)
    assert (await evening.console("query", about="table"))["creatures"][0]["name"] == "Rat"


async def test_a_player_throws_their_own_save(evening):
    gm = evening.gm
    await evening.console("set", settings={"saves": "ask_pcs"})
    assert "no save" in await gm.ask("!save Koth")
    card = await hit(evening, "Ogre > Koth: Club +9 (45)", 15)
    assert ("Koth must roll" in card, card.endswith("type: !save Koth")) == (True, True)
    await gm.ask("!save Koth")
    await gm.throw(d20s(3), shareWith="dm")
    assert "not used" in await gm.next_post()
    await gm.throw(d20s(18))
    assert "saved with 27" in await gm.next_post()
    assert await gm.hp(evening.koth) == 15


async def test_an_ambiguous_name_is_asked_about(evening):
    gm = evening.gm
    await gm.add("Ogre", 90, OGRE)
    assert "Ogre needs a name or a badge of its own" in await gm.ask("!check")
    assert "Which Ogre? Several tokens" in await gm.ask("!damage Ogre: 5")

    group = {
        "uuid": evening.ogre["uuid"],
        "character_set": "A,B,C",
        "creation_order": "incrementing",
    }
    await gm.call("Group.Create", group)
    orcs = [await gm.add("Orc", 9, group=group["uuid"], badge=n, show_badge=True) for n in (0, 3)]
    assert "Orc A or Orc AA?" in await gm.ask("!damage Orc: 5")
    assert await evening.events() == []
    await gm.ask("!damage orc aa: 5")
    assert [await gm.hp(orc) for orc in orcs] == [9, 4]


async def test_it_follows_the_players_to_a_new_map_and_a_token_back_to_the_old(evening):
    gm = evening.gm
    first_map = gm.heard["Location.Set"][-1]["id"]
    await gm.ask("!damage Ogre: 5")
    await gm.call("Location.New", "Cellar")
    await gm.look_around()
    another = await gm.add("Ogre", 30, OGRE)
    await gm.ask("!damage Ogre: 7")
    assert (await gm.hp(evening.ogre), await gm.hp(another)) == (85, 23)

    await gm.call("Location.Change", {"location": first_map, "users": [gm.name]})
    await evening.console("undo", of=(await evening.events())[0]["id"])
    await gm.next_post()
    assert [seen["value"] for seen in gm.heard["Shape.Options.Tracker.Update"]] == [85, 23, 90]


async def test_the_console_knows_the_tokens_and_their_edits(evening):
    await evening.gm.add("Zoë", 20, KOTH)
    await evening.gm.set_hp(evening.ogre, 33)
    await evening.settle()
    creatures = (await evening.console("query", about="table"))["creatures"]
    assert {each["name"]: (each["hp"], each.get("role")) for each in creatures} == {
        "Koth": (60, "pc"),
        "Ogre": (33, None),
        "Zoë": (20, None),
    }
    await evening.console("damage", target=known(evening.ogre), damage=[{"total": 3}])
    await evening.gm.next_post()
    assert await evening.gm.hp(evening.ogre) == 30


async def test_a_hit_and_a_restart_are_not_taken_for_hand_edits(evening):
    await evening.gm.ask("!damage Koth > Ogre: 95")
    await evening.restart()
    assert (await evening.console("query", about="outcomes"))["outcomes"][-1]["answers"] == "damage"


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("!atack Koth > Ogre: Sword +1 (1)", "`!attack Koth > Ogre`"),
        ("!attack Ogre", "say who acts"),
        ("!attack Koth > Ogre: hits him hard", "`!attack Koth > Ogre: Great hammer"),
        ("!attack Koth > Ogre: Axe +4 (1d8) or bow +2 (1d6)", "Axe +4 (1d8) or bow +2 (1d6)?"),
        ("!attack Koth > Ogre: Ray +4 touch (1d8)", "Ogre's touch AC is needed"),
        ("/attack Ogre", "`!attack "),
        ("! damage Koth => Ogre", "`!damage "),
        ("!attack Koth > Ogre: Dagger +4 (1d4) vs flat-footed", "flat-footed AC is needed"),
        ("!damage Ogre: lots", "`!damage "),
        ("!heal Ogre: some", "`!heal "),
        ("!heal Ogre: 99999999", "expected healing"),
        ("!damage Troll: 5", "is called 'Troll'"),
        ("!undo", "in the console"),
        ("!stats Ogre: big and ugly", "`!stats "),
        ("!stats Ogre: hp 0", "HP is a number from 1"),
        ("!damage Ogre: " + "1+" * 10_000, "at most 20,000 characters"),
    ],
    ids=lambda text: text[:30],
)
async def test_a_mistake_gets_a_reply_and_plays_nothing(evening, typed, reply):
    await evening.gm.type("Ouch! That is no command!")
    assert reply in await evening.gm.ask(typed)
    assert await evening.events() == []


def test_a_zoom_is_not_taken_for_a_change_of_map(monkeypatch):
    monkeypatch.setattr(people, "_SECONDS_OF_A_ZOOM", 60)
    present = people.People()
    zoom = ["Move", "Viewport.Set"]
    for client, events in {"zooms": zoom, "zooms too": zoom[::-1], "moves": zoom[1:]}.items():
        for event in events:
            present.hear(f"Client.{event}", {"client": client})
    assert list(present.unplaced) == ["moves"]
