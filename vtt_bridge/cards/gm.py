"""The GM's cards: the whole working."""

from collections.abc import Iterable

from vtt_bridge.cards.card import Card, Line, render
from vtt_bridge.cards.story import Story
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.working import Step


def gm_card(story: Story, steps: Iterable[Step], footer: str) -> Card:
    tone, verdict = story.true_verdict
    lines: list[Line] = [(step.kind, step.text) for step in steps]
    lines += [("result", text) for text in hit_point_lines(story)]
    lines.append(("footer", footer))
    if story.held:
        tone, verdict = "held", f"{verdict}, held"
    return render("gm", tone, story.title, verdict, lines)


def hit_point_lines(story: Story) -> list[str]:
    if story.is_new and not story.held:
        return list(map(str, story.own))
    if story.watched:
        return [update.supposed for update in story.own]
    if story.held:
        return [f"If approved, {update}" for update in story.updates or story.own]
    if story.is_undone:
        return [] if story.occasion == "retract" else list(map(str, story.updates))
    return [*map(str, story.own), *(f"With this correction, {u}" for u in story.corrections)]


def listing_card(
    story: Story, creatures: list[Creature], steps: Iterable[Step], gone: set[str]
) -> Card:
    """Of an `add` or a `remove`. `gone` are the ids that its undo leaves off the table's list."""
    adds, are_several = not creatures[0].removed, len(creatures) > 1
    who = f"{len(creatures)} creatures" if are_several else creatures[0].label
    if story.is_undone:
        off = ", ".join(each.label for each in creatures if each.id in gone)
        on = ", ".join(each.label for each in creatures if each.id not in gone)
        leads = ("Off", "Still on") if adds else ("Still off", "Back on")
        pairs = zip(leads, (off, on), strict=True)
        results = [f"{lead} the table's list: {names}" for lead, names in pairs if names]
    elif adds:
        results = [", ".join(f"{each.label}: {each.hp} hp" for each in creatures)]
    else:
        results = [", ".join(each.label for each in creatures)] * are_several
    lines: list[Line] = [(step.kind, step.text) for step in steps]
    lines += [("result", text) for text in results]
    title = f"{'Added' if adds else 'Removed'} {who}"
    return render("gm", "notice", title, story.verdict[1] * story.is_undone, lines)


def notice(title: str, steps: Iterable[Step]) -> Card:
    return render(
        "gm",
        "notice",
        title,
        "",
        [("warning" if s.kind == "warning" else "working", s.text) for s in steps],
    )
