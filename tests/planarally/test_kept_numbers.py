"""A monster's numbers are at the bridge, as every player's dice tray shows custom data."""

import json

import pytest

from tests.planarally.evening import GAME, KOTH, OGRE, begin, known
from tests.planarally.people import access
from tests.support.in_process import call
from tests.support.messages import creature, observe
from tests.support.process import until
from vtt_bridge.journal.log import MOST_RECENT_CREATURES
from vtt_bridge.planarally import exposure
from vtt_bridge.planarally.custom_data import REFERENCE

ONLY_KOTHS = {"Koth": sorted(KOTH)}
DEMON = OGRE | {"Con": "-", "DR": "5/-, 10/good", "Resist": "fire 10, cold 5", "Immune": "acid"}
DEMON |= {"Fights on": "yes", "Good levels": 3, "Special defences": "regeneration 5"}


async def tray(evening):
    await evening.enter(evening.player)
    found = await evening.player.tray()
    await evening.player.leave()
    await until(lambda: evening.gm.heard["Client.Disconnected"])
    return found


async def test_a_players_tray_has_no_monsters_numbers_and_they_still_count(evening):
    gm = evening.gm
    spy = await gm.add("Spy", is_invisible=True)
    await gm.ask("!stats Spy: Small fey; hp 9; AC 19; Fort +1; Con 8; DR 5/cold iron")
    assert await tray(evening) == ONLY_KOTHS
    await evening.restart()
    await evening.console("damage", target=known(spy), source="weapon", damage=[{"total": 7}])
    assert await gm.ask("!check") == "Ready: Koth (PC), Ogre, Spy (hidden)."
    assert (await gm.hp(spy), list(await gm.data(spy))) == (7, [REFERENCE])


async def test_a_game_of_the_first_release_opens_whole_with_every_map_hidden(unstarted):
    evening, gm = unstarted, unstarted.gm
    first_map = gm.heard["Location.Set"][-1]["id"]
    await gm.call("Location.New", "Next week")
    demon = await gm.add("Demon", 70, DEMON)
    await gm.call("Location.Change", {"location": first_map, "users": [gm.name]})
    ogre = known(evening.ogre) | {"name": "Ogre", "hp": 90, "max_hp": 90}
    await evening.console("damage", target=ogre, damage=[{"total": 7}])
    async with evening.bridge.client(**evening.table) as client:
        progress = {"table": client.welcome["table"], "seq": 0, "withheld": []}
    block = {"category": "user", "source": "vtt-bridge", "name": f"{gm.name}/{GAME}"}
    await evening.enter(evening.co_dm)
    await evening.co_dm.call("DataBlock.Create", block | {"data": json.dumps(progress)})
    await evening.co_dm.leave()

    assert "7 damage" in await evening.restart()
    assert (await gm.hp(evening.ogre), await tray(evening)) == (83, ONLY_KOTHS)
    [(name, reference)] = (await gm.data(demon)).items()
    sheet = (await evening.console("query", about="sheet", of=reference))["sheet"]
    assert (name, sheet["con"], sheet["dr"]) == (REFERENCE, None, ["5/-", "10/good"])


async def test_a_maps_monsters_are_hidden_at_first_sight_and_its_pcs_are_not(evening):
    gm = evening.gm
    await gm.call("Location.New", "Cellar")
    rat, guest = await gm.add("Rat", 3, OGRE), await gm.add("Guest", 9, KOTH | {"Role": "PC"})
    await gm.look_around()
    await until(lambda: len(evening.running.memory.reported) == 4)
    assert (list(await gm.data(rat)), await gm.data(guest)) == ([REFERENCE], KOTH | {"Role": "PC"})


async def test_a_copy_has_the_numbers_and_changing_it_leaves_the_original(evening):
    twin = await evening.gm.copy(evening.ogre, "Twin")
    await evening.gm.ask("!stats Twin: AC 20")
    await evening.settle()
    sheets = [await evening.sheet(each) for each in (evening.ogre, twin)]
    assert [(each["ac"], each["fort"]) for each in sheets] == [(16, 6), (20, 6)]


async def test_what_the_gm_types_wins_with_a_warning_and_is_moved_on_command(
    evening, monkeypatch, caplog
):
    gm, ogre = evening.gm, evening.ogre
    await gm.type_data(ogre, "AC", 21)
    await gm.type_data(ogre, "Touch AC", "")
    await evening.settle()
    assert ((await evening.sheet(ogre))["ac"], (await gm.data(ogre))["AC"]) == (21, 21)
    warning = "Players can see Ogre's AC in their dice tray. Type !check to hide that."
    assert warning in caplog.text
    monkeypatch.setattr(exposure, "SECONDS_OF_TYPING", 0)
    assert await gm.next_post() == warning

    assert "out of the players' sight: the numbers of Ogre." in await gm.ask("!check")
    await evening.settle()
    assert (await gm.data(ogre)).keys() == {REFERENCE, "Touch AC"}
    assert (await evening.sheet(ogre))["ac"] == 21


async def test_a_player_hears_no_warning_and_cannot_interrupt_the_gm(evening, monkeypatch, caplog):
    await evening.enter(evening.player)
    await evening.gm.type_data(evening.ogre, "AC", 0)
    await evening.gm.ask("!check")
    assert "AC" in await evening.gm.data(evening.ogre), "it may be half typed"
    monkeypatch.setattr(exposure, "SECONDS_OF_TYPING", 0)
    await until(lambda: "Players can see" in caplog.text and not evening.running.memory.unwarned)
    await evening.settle()
    assert "Ogre" not in await evening.gm.ask("!check")
    assert "until they reload" in caplog.text
    assert await evening.player.tray() == ONLY_KOTHS


async def test_what_is_not_ours_or_is_needed_by_a_macro_stays_on_the_token(evening):
    gm, ogre = evening.gm, evening.ogre
    door = await gm.add("Door", data={"Type": "oak", "Strength": 18})
    await gm.type_data(ogre, "Smell", "foul")
    await gm.type_data(ogre, "Touch AC", 8, source="some-mod")
    await gm.type_data(ogre, "Save", "1d20+{fort}", kind="dice-expression")
    assert "Ogre's Touch AC, Fort in their dice tray, as a dice macro" in await gm.ask("!check")
    await gm.ask("!stats Ogre: Fort +7; AC 17")
    data = await gm.data(ogre)
    assert (data.keys(), data["Fort"]) == ({REFERENCE, "Smell", "Touch AC", "Save", "Fort"}, 7)
    assert await gm.data(door) == {"Type": "oak", "Strength": 18}


@pytest.mark.parametrize("step", ["Shape.CustomData.Add", "Shape.Get", "Shape.CustomData.Remove"])
async def test_no_number_is_lost_wherever_a_move_is_cut_short(rigged, standin, step):
    demon = await rigged.gm.add("Demon", 70, DEMON)
    await rigged.settle()
    before = await rigged.sheet(demon)
    standin.before[step] = rigged.stop
    await rigged.gm.type("!check")
    await until(rigged.task.done)
    await rigged.restart()
    assert (await rigged.sheet(demon), list(await rigged.gm.data(demon))) == (before, [REFERENCE])


async def test_nothing_is_removed_unless_planarally_keeps_the_reference(rigged, standin):
    demon = await rigged.gm.add("Demon", 70, DEMON)
    standin.ignored = {"Shape.CustomData.Add"}
    assert "Moved" not in await rigged.gm.ask("!check")
    assert await rigged.gm.data(demon) == DEMON


async def test_an_edit_in_the_console_lasts_and_tells_the_players_nothing(evening):
    gm, ogre = evening.gm, evening.ogre
    await evening.enter(evening.player)
    await evening.edit_sheet(ogre, ac=22, dr=["5/-"], size="medium", hp=-3, max_hp=95)
    await evening.edit_sheet(ogre, dr=None)
    await evening.edit_sheet(evening.koth, ac=25)
    await evening.restart()
    sheet = await evening.sheet(ogre)
    assert [sheet[key] for key in ("ac", "fort", "max_hp")] == [22, 6, 95]
    assert not sheet.keys() & {"dr", "size"}
    assert (await gm.hp(ogre), await gm.marks(ogre)) == (-3, ["Dying"])
    assert ((await gm.data(evening.koth))["AC"], await evening.player.tray()) == (25, ONLY_KOTHS)


async def test_an_edit_in_the_console_changes_only_what_the_gm_changed(evening, caplog):
    gm, ogre = evening.gm, evening.ogre
    await evening.stop()
    await gm.type_data(ogre, "AC", 21)
    await gm.set_hp(ogre, 50)
    await evening.console("observe", target=await evening.sheet(ogre) | {"fort": 9, "name": "Bob"})
    await evening.restart()
    await evening.console("observe", target=known(ogre) | {"hp": 40, "max_hp": 90})
    await evening.settle()
    sheet = await evening.sheet(ogre)
    assert [sheet[key] for key in ("ac", "fort", "hp", "name")] == [21, 9, 40, "Ogre"]
    assert "edit of Ogre won't last for: name" in caplog.text


async def test_a_check_brings_back_a_monster_that_the_console_no_longer_lists(evening):
    async with evening.bridge.client(**evening.table) as client:
        for number in range(MOST_RECENT_CREATURES):
            await client.ask(observe(creature(f"extra {number}")))
    await evening.gm.ask("!check")
    await evening.settle()
    assert (await evening.sheet(evening.ogre))["ac"] == 16


async def test_numbers_that_another_table_keeps_are_neither_guessed_nor_overwritten(evening):
    gm, first_table = evening.gm, evening.table
    await gm.type_data(evening.ogre, "Touch AC", 8)
    await evening.stop()
    before = await gm.data(evening.ogre)
    evening.table = evening.bridge.new_table()
    await begin(evening)
    assert "its numbers were kept by another table" in await gm.ask("!check")
    assert "cannot be read" in await gm.ask("!damage Ogre: 5")
    assert await gm.data(evening.ogre) == before

    twin = await gm.copy(evening.ogre, "Twin")
    assert "numbers that this table can't use" in await gm.ask("!stats Twin: AC 12")
    await evening.settle()
    assert (await evening.sheet(twin))["ac"] == 12
    evening.table = first_table
    await evening.restart()
    assert "Ready: Koth (PC), Ogre." in await gm.ask("!check")


async def test_a_player_gains_nothing_by_a_monsters_reference(evening, monkeypatch, caplog):
    monkeypatch.setattr(exposure, "SECONDS_OF_TYPING", 0)
    gm, player = evening.gm, evening.player
    await evening.enter(player)
    reference = (await gm.data(evening.ogre))[REFERENCE]
    decoy = await player.add("Decoy", 9, owner=player.name)
    await player.type_data(decoy, REFERENCE, reference, source="vtt-bridge")
    assert "cannot be read" in await player.ask("!attack Koth > Decoy: Sword +5 (1)")
    assert "Decoy cannot be read." in await player.ask("!check")
    assert "need mending" in await player.ask("!stats Decoy: Con 10")
    assert await player.tray() == ONLY_KOTHS
    assert "it is a player's, but refers to the numbers of Ogre" in caplog.text


async def test_a_reference_that_is_nonsense_costs_only_its_token(evening):
    await evening.gm.type_data(evening.koth, REFERENCE, "x" * 300_000, source="vtt-bridge")
    assert "cannot be read" in await evening.gm.ask("!damage Koth: 5")
    assert "5 damage" in await evening.gm.ask("!damage Ogre: 5")


async def test_a_restored_backup_has_the_numbers(evening, bridge, tmp_path):
    await evening.stop()
    backup = tmp_path / "campaign"
    call("backup", evening.table["table"], backup, "--data", evening.bridge.data)
    name, key = call("restore", backup, "--data", bridge.data).stdout.split()[:2]
    evening.bridge, evening.table = bridge, {"table": name, "key": key}
    await begin(evening)
    assert await evening.gm.ask("!check") == "Ready: Koth (PC), Ogre."


async def test_a_monster_that_is_handed_to_a_player_brings_its_numbers(evening):
    gm = evening.gm
    demon = await gm.add("Demon", 70, DEMON)
    await gm.ask("!check")
    pet, charmed = [await gm.copy(demon, name) for name in ("Pet", "Charmed")]
    await evening.settle()
    await evening.edit_sheet(charmed, role="villain")
    for token in (pet, charmed):
        await gm.call("Shape.Owner.Add", access(token["uuid"], evening.player.name))
    await evening.settle()
    assert [(await evening.sheet(each))["ac"] for each in (pet, charmed)] == [16, 16]
    assert "where players can see them: the numbers of Pet." in await gm.ask("!check")
    named = {key.replace("Fights on", "Fights on below 0"): own for key, own in DEMON.items()}
    assert (await gm.data(pet), list(await gm.data(charmed))) == (named, [REFERENCE])
