"""The full recap, in the Markdown that forums and Discord share: headings, bold and bullets."""

from collections.abc import Iterator

from vtt_bridge.cards.gm import gm_card
from vtt_bridge.cards.players import players_card, players_card_of_several, sight
from vtt_bridge.cards.several import gm_card_of_several, shared_and_own_steps
from vtt_bridge.history.entries import Progress
from vtt_bridge.history.headings import by_fight
from vtt_bridge.history.markdown import escaped, item
from vtt_bridge.history.scenes import Scene, scenes
from vtt_bridge.history.selection import Selection
from vtt_bridge.protocol.events import Observe

_LEFT_OUT = {"attack", "confirm", "damage.roll", "healing.roll", "miss_chance"}  # arithmetic,
_LEFT_OUT |= {"hold.pc_death", "hold.cannot_act", "hold.dropped"}  # and warnings of the moment


def full_recap(selection: Selection, players: bool, progress: Progress) -> Iterator[str]:
    gap = ""
    for heading, fight in by_fight(selection, scenes(selection, players, progress), players):
        round_ = None
        for number, scene in enumerate(fight):
            told = scene.place
            if not number:
                yield gap + heading + "\n" * (told.round is None)
            is_of_the_past = told.is_late and (told.round or 0) < (round_ or 0)
            if told.round not in (None, round_) and not is_of_the_past:
                yield f"\n**Round {told.round}**\n\n"
                round_ = told.round
            yield _bullet(_lines(scene, players), has_rows=len(scene.stories) > 1)
        gap = "\n"


def _bullet(lines: list[str], *, has_rows: bool) -> str:
    head, rest = f"- **{escaped(lines[0])}.**", lines[1:]
    if has_rows:
        return f"{head}\n" + "".join(f"  - {item(row)}\n" for row in rest)
    return head + "".join(f" {escaped(line)}." for line in rest) + "\n"


def _lines(scene: Scene, players: bool) -> list[str]:
    """A part that stands by itself is told as an event with one target is."""
    first, *others = stories = scene.stories
    is_an_edit = isinstance(first.action, Observe)
    if players and is_an_edit:
        return list(filter(None, map(sight, first.own)))
    steps = [[step for step in own if step.rule not in _LEFT_OUT] for own in scene.steps]
    if players:
        card = players_card_of_several(stories) if others else players_card(first)
    elif others:
        card = gm_card_of_several(stories, *shared_and_own_steps(steps), "")
    else:
        card = gm_card(first, [] if is_an_edit else steps[0], "")
    return card["text"].splitlines()
