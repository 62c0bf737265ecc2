import msgpack
import pytest

from tests.support.messages import creature
from vtt_bridge.engine.chance import TooLargeError
from vtt_bridge.errors import InvalidError
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.frames import LONGEST_ARRAY, decode
from vtt_bridge.protocol.reading import read_query


def test_an_overlong_array_is_refused_on_its_header():
    with pytest.raises(InvalidError, match="too long"):
        decode(msgpack.packb({"damage": [0] * (LONGEST_ARRAY + 1)}))


@pytest.mark.parametrize("about", ["odds", "history"])
@pytest.mark.parametrize("ac", [float("nan"), b"15", 2**64, "\ud800"], ids=ascii)
def test_the_attack_of_a_query_is_checked_as_the_query_is_read(about, ac):
    attack = {"target": creature(ac=ac), "line": "Bite +1 (1d4)"}
    with pytest.raises(InvalidError, match=r"target\.ac: expected a whole number"):
        read_query({"id": "q", "about": about, "attack": attack})


@pytest.mark.parametrize(
    "formulas",
    [
        pytest.param(["min(1, 100d2 - 100)"] * 5, id="a fraction too long to print"),
        pytest.param(["d2+" * 84 + "1"], id="a long formula"),
    ],
)
def test_odds_that_would_take_too_much_work_are_refused(formulas):
    parts = [{"formula": formula} for formula in formulas]
    critical = {"multiplier": 10, "overrides": {"verdict": "critical"}}
    blow = read_blow({"type": "damage", "target": creature(), "damage": parts} | critical)
    with pytest.raises(TooLargeError):
        forecast(blow, load_pack("srd35"))
