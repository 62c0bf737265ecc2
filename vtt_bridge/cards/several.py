"""The GM's card of an event with several targets: what they share, and then a row for each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vtt_bridge.cards.card import Card, Line, render
from vtt_bridge.cards.gm import hit_point_lines
from vtt_bridge.cards.story import Story, title_of, verdict_of_several
from vtt_bridge.engine.working import Step

_OF_THE_EVENT = (
    *("attack", "base_attack", "damage.roll", "healing.roll", "firearms", "riders", "weapons"),
    *("effects.terms", "rest.enabled"),
    *("overrides.attack_bonus", "overrides.damage_bonus", "overrides.shots"),
    *("next", "options", "pack", "settings"),
)


def shared_and_own_steps(steps: list[list[Step]]) -> tuple[list[Step], list[list[Step]]]:
    """One of the event's is shared if all the targets that have its rule have that very step."""
    found = [step for own in steps for step in own if step.rule.startswith(_OF_THE_EVENT)]
    times = Counter((step.rule, step.text) for step in found)
    having = Counter(rule for own in steps for rule in {step.rule for step in own})
    shared = {(s.rule, s.text): s for s in found if times[s.rule, s.text] == having[s.rule]}
    if len(steps) > 1:  # a call on one target is that target's
        shared = {key: s for key, s in shared.items() if s.kind != "ruling" or times[key] > 1}
    return [*shared.values()], [[s for s in own if (s.rule, s.text) not in shared] for own in steps]


def gm_card_of_several(
    stories: Sequence[Story], shared: Sequence[Step], own: Sequence[Sequence[Step]], footer: str
) -> Card:
    tone, verdict = verdict_of_several(stories)
    lines: list[Line] = [(step.kind, step.text) for step in shared]
    for story, steps in zip(stories, own, strict=True):
        lines += _row(story, steps)
    lines.append(("footer", footer))
    if held := sum(story.held for story in stories):
        tone, verdict = "held", f"{verdict}, {held} held"
    action = stories[0].action
    whom = action.target.label if len(stories) == 1 else f"{len(stories)} targets"
    return render("gm", tone, title_of(action, whom), verdict, lines)


def _row(story: Story, steps: Sequence[Step]) -> Iterator[Line]:
    name, results = story.action.target.label, hit_point_lines(story)
    if story.is_undone and not story.held:
        yield (
            "result",
            f"{results[0]} (undone)" if results else f"{name}: {story.verdict[1].lower()}",
        )
    else:
        yield "result", "; ".join(results) or f"{name}: {_without_a_change(story)}"
    if working := [step.text for step in steps if step.kind == "working"]:
        yield "detail", ". ".join(working)
    for step in steps:
        if step.kind != "working":
            yield step.kind, step.text if name in step.text else f"{name}: {step.text}"


def _without_a_change(story: Story) -> str:
    if story.held:
        return "held"
    return "yet to save" if story.resolution.open_die else "no change"
