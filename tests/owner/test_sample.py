import pytest

from tests.support.messages import damage, message
from tests.support.owning import as_owner
from tests.support.process import Bridge


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("sample") / "data") as running:
        yield running


async def ask(client, sent):
    await client.send(sent)
    while (reply := await client.receive())["id"] != sent["id"]:
        pass
    assert reply["type"] != "error", reply
    return reply


async def state_of(client):
    return await ask(client, message("query", about="table"))


@pytest.mark.parametrize(
    ("rules", "book"),
    [("koth", None), ("koth", "pf1"), ("alternity", None), ("modern", None), ("srd35", None)],
)
async def test_under_any_pack_it_begins_on_a_pcs_turn_and_everyone_can_attack(bridge, rules, book):
    sample = await as_owner(bridge, "sample", rules=rules, book=book)
    assert (await as_owner(bridge, "sample", rules="unknown"))["type"] == "error"  # and no change
    async with bridge.client(sample["name"], key=sample["key"]) as client:
        state = await state_of(client)
        cast = state["creatures"]
        assert (state["settings"]["rules"], state["settings"]["book"]) == (rules, book)
        assert [each["hp"] for each in cast] == [each["max_hp"] for each in cast]
        assert (len(cast), state["waiting"]) == (6, [])
        first = next(each for each in cast if each["id"] == state["order"]["current"])
        assert (first["name"], first["role"]) == ("Brenna", "pc")

        for attacker, target in zip(cast, cast[1:] + cast[:1], strict=True):
            keys = {"attacker": attacker["id"], "line": attacker["attacks"][0], "choice": 0}
            await ask(client, message("act", targets=[target["id"]], **keys))
        for target in cast:  # massive damage needs numbers too, and a PC's death waits
            await ask(client, damage(80, {"id": target["id"]}))
        assert (await state_of(client))["waiting"]


async def test_a_gms_own_table_of_that_name_is_left_alone(tmp_path):
    with Bridge(tmp_path) as bridge:
        key = bridge.add_table("sample")
        names = [(await as_owner(bridge, "sample"))["name"] for _ in range(2)]
        async with bridge.client("sample", key=key) as client:
            assert client.welcome["seq"] == 0
    assert names == ["sample-2", "sample-2"]
