import pytest
from playwright.async_api import expect

from tests.console.parts import box, button, open_tab, region
from tests.support.messages import attack, message

MASSIVE_HIT = {"total": 60, "rolled": {"attack": 15, "save": 20}}


async def test_a_rule_is_flipped_and_restored(console, vtt):
    await open_tab(console, "Rules")
    switch = console.get_by_role("switch", name="Massive damage", exact=True)
    await switch.uncheck()
    await expect(console.get_by_role("navigation")).to_contain_text("1 changed")
    assert (await vtt(attack(**MASSIVE_HIT)))["result"]["massive"] is None

    await button(console, "Restore on").click()
    await expect(switch).to_be_checked()
    assert (await vtt(attack(**MASSIVE_HIT)))["result"]["massive"]["threshold"] == 50


async def test_another_packs_number_is_changed_and_a_refused_one_is_put_back(console, vtt):
    await open_tab(console, "Rules")
    await box(console, "Pack").select_option("koth")
    section = region(console, "Massive damage")
    await section.get_by_text("Numbers and lists").click()
    threshold = box(section, "Threshold, Medium")

    await threshold.fill("lots")
    await threshold.press("Enter")
    await expect(console.get_by_role("alert")).to_contain_text("lots")
    await expect(threshold).to_have_value("40")

    await threshold.fill("35")
    await threshold.press("Enter")
    await expect(region(console, "Your changes")).to_contain_text("Medium: 35")
    assert (await vtt(attack(**MASSIVE_HIT)))["result"]["massive"]["threshold"] == 35


async def test_a_change_that_outlasts_its_pack_shows_what_it_wins_over(console, vtt):
    medium = {"massive_damage.threshold.medium": 35}
    await vtt(message("set", settings={"rules": "koth"}, options=medium))
    await open_tab(console, "Rules")
    await box(console, "Pack").select_option("alternity")
    await expect(region(console, "Your changes")).to_contain_text("Medium: 35, in place of PC")
    section = region(console, "Massive damage")
    await section.get_by_text("Numbers and lists").click()
    await expect(section).to_contain_text("counts in place of PC: 50; Villain: 50; Ordinary: con")
    await expect(section.get_by_text("Unless Medium")).to_have_count(3)

    await button(section, "Restore").click()
    await expect(box(section, "Threshold, Medium")).to_have_count(0)
    await expect(section.get_by_text("Unless Medium")).to_have_count(0)


async def test_a_book_is_offered_only_under_a_house_pack(console):
    await open_tab(console, "Rules")
    await expect(box(console, "Book")).to_be_hidden()
    await box(console, "Pack").select_option("koth")
    await box(console, "Book").select_option("pf1")
    await box(console, "Pack").select_option("modern")
    await expect(box(console, "Book")).to_be_hidden()
    await box(console, "Pack").select_option("alternity")
    await expect(box(console, "Book")).to_have_value("pf1")


async def test_watching_only_shows_on_every_tab_until_it_is_ended(console, vtt):
    earlier = await vtt(attack())
    await open_tab(console, "Rules")
    await box(console, "Watch only").check()
    await open_tab(console, "Fight")
    banner = console.get_by_role("banner")
    await expect(banner.get_by_text("Commands on earlier events, and sheet edits")).to_be_visible()
    assert (await vtt(message("undo", of=earlier["id"])))["updates"]
    assert (await vtt(attack()))["updates"] == []

    await button(console, "Apply hits again").click()
    await expect(button(console, "Apply hits again")).to_be_hidden()
    assert (await vtt(attack()))["updates"]


@pytest.fixture
def folder(bridge):
    """The GM's own packs, emptied afterwards because other tests share the bridge."""
    packs = bridge.data / "packs"
    packs.mkdir(exist_ok=True)
    yield packs
    for file in packs.iterdir():
        file.unlink()


async def test_a_file_is_chosen_by_name_and_followed_as_it_is_edited(console, folder, vtt):
    (folder / "gritty.toml").write_text('extends = "srd35"\n[massive_damage]\nthreshold = 12\n')
    await open_tab(console, "Rules")
    await console.get_by_text("Is your file not listed?").click()  # other tables share the bridge
    await box(console, "The file’s name").fill("gritty.toml")
    await button(console, "Use it").click()
    threshold = box(region(console, "Massive damage"), "Threshold")
    await expect(threshold).to_have_value("12")
    await expect(box(console, "Pack")).to_have_value("gritty")

    (folder / "gritty.toml").write_text('extends = "srd35"\nmassive_damage.threshold = 13\n')
    await expect(threshold).to_have_value("13")
    assert (await vtt(attack(**MASSIVE_HIT)))["result"]["massive"]["threshold"] == 13

    (folder / "gritty.toml").write_text('extends = "nowhere"\n')
    await open_tab(console, "Rules")
    await expect(region(console, "This table")).to_contain_text("gritty · Faulty:")
