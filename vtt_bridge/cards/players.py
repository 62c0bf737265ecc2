"""The players' card. This is the one place that decides what they may see.

A card never reads the working: even "19 is the minimum roll" gives an armour class away. Of a
creature that is not a PC it shows what anyone watching would know: the dice, hit or miss, a dodge,
a fall with its cause, and an effect that is `visible`.
"""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from vtt_bridge.cards.card import Card, Line, render
from vtt_bridge.cards.effects import news, plain_to_see
from vtt_bridge.cards.highlight import Highlight, fate_of, highlight
from vtt_bridge.cards.story import Story, Update, title_of, verdict_of_several
from vtt_bridge.engine.actions import Blow, Healing, TurnStart
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Effect
from vtt_bridge.engine.own.form import RULE
from vtt_bridge.engine.result import Check
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.states import is_felled
from vtt_bridge.engine.working import Step
from vtt_bridge.schema.values import copy_with

_WATCHING = "Watch only: it would count, but nothing is applied"


def is_seen(story: Story) -> bool:
    """A blow or a cure always is. Anything else is only if its card would say something."""
    if isinstance(story.action, Blow | Healing):
        return True
    result = story.resolution
    was_seen = story.is_undone and sight(Update(story.action.target, result.before, result.after))
    return bool(was_seen or result.told) or any(_sights(story)) or any(_throws(story))


def players_card(story: Story) -> Card:
    story = _under_public_names(story)
    is_a_pc = story.action.target.role == "pc"
    tone, verdict = story.true_verdict if is_a_pc else story.verdict
    texts = []
    if story.occasion == "save":  # they have seen the hit, and must not take this for another
        tone, verdict = "save", "Fortitude save"
    elif not story.is_undone:
        rolls = _rolls(story, is_a_cure=is_a_pc and story.resolution.heals)
        texts += [", ".join([*rolls, *_taken(story)]), story.resolution.entry]
        texts += _throws(story)
    if story.resolution.save and not story.is_undone:
        texts.append(_save(story, story.resolution.save))
    texts += story.resolution.told * (not story.is_undone)
    lines: list[Line] = [("working", text) for text in texts if text]
    lines += [("result", sight) for sight in _sights(story) if sight]
    lines += [("result", _WATCHING)] * (story.watched and not story.is_undone)
    return render("all", tone, _title(story), verdict, lines)


def players_card_of_several(stories: Sequence[Story]) -> Card:
    """Of those parts that are no secret, and have happened."""
    stories = list(map(_under_public_names, stories))
    tone, verdict = verdict_of_several(stories)
    lines: list[Line] = []
    live = [story for story in stories if not story.is_undone]
    rolls = {", ".join(_rolls(story)) for story in live if story.resolution.rolled}
    rolls = rolls or {", ".join(_rolls(story)) for story in live}
    is_shared = len(rolls) == 1  # unless an amendment has changed it for only some
    lines += [("working", text) for text in rolls if text and is_shared]
    for story in stories:
        lines += _row(story, [] if is_shared else [", ".join(_rolls(story))])
    lines += [("result", _WATCHING)] * any(story.watched for story in live)
    action = stories[0].action
    whom = action.target.label if len(stories) == 1 else "Several targets"  # some may be held
    return render("all", tone, title_of(action, whom), verdict, lines)


def players_highlight(story: Story, steps: Iterable[Step]) -> Highlight:
    """For the short recap, with no more than their card of it shows."""
    story = _under_public_names(story)
    lines = (line.removeprefix("★ ") for line in story.resolution.told)
    own = (Step(f"{RULE}.{line.partition(': ')[0]}", line, "house") for line in lines)
    told = highlight(story, (*(step for step in steps if _is_plain_to_see(step, story)), *own))
    if story.action.target.role == "pc":
        return told
    saved = told.saved if _fell_to_the_save(story) else None
    return evolve(told, damage=story.resolution.rolled, saved=saved)


def _is_plain_to_see(house_rule: Step, story: Story) -> bool:
    """Only rules whose every number is on their card or their own sheet, and no rule by default.

    That a rule came up at all can tell: no threat on the minimum roll gives an armour class, and a
    monster's save that the book wouldn't force shows how much damage got past its defences.
    """
    action, result = story.action, story.resolution
    match house_rule.rule:
        case "tables.critical" | "tables.fumble":
            return True
        case "critical.confirm" | "critical.dice" | "critical.multiplies_bonuses":
            return result.strike.critical and bool(action.attacker and action.attacker.role == "pc")
        case "massive_damage.threshold" | "massive_damage.dc" | "massive_damage.failure":
            return action.target.role == "pc" and bool(result.save)
        case "death.hp":
            return action.target.role == "pc"
    return False


def _title(story: Story) -> str:
    """The turn of a monster that nobody has seen may end an effect on somebody else."""
    target = story.action.target
    if not isinstance(story.action, TurnStart) or target.role == "pc" or story.resolution.told:
        return story.title
    is_its_own = any(sight(u) for u in (*story.own, *story.updates) if u.creature.id == target.id)
    return story.title if is_its_own else "Time passes"


def _row(story: Story, rolls: list[str]) -> Iterator[Line]:
    name, result = story.action.target.label, story.resolution
    if story.occasion == "save":  # this card tells the whole event
        story = evolve(story, occasion="event", updates=story.own)
    sights = "; ".join(filter(None, _sights(story)))
    if story.is_undone:
        yield "result", f"{sights} (undone)" if sights else f"{name}: undone"
        return
    told = [
        *rolls,
        *_throws(story),
        *_taken(story),
        _save(story, result.save) if result.save else "",
        *result.told,
    ]
    if details := ". ".join(filter(None, told)):
        yield "result", sights or name
        yield "detail", details
    else:
        is_missed = isinstance(story.action, Blow) and not result.strike.hit
        yield "result", sights or (f"{name}: missed" if is_missed else name)


def sight(update: Update, lead: str = "") -> str | None:
    name, before, after = update.creature.label, update.before.effects, update.after.effects
    if update.creature.role == "pc":
        is_news = update.moves_token or any(news(before, after, _is_known))
        return f"{lead}{name}: {update.facts_with(_is_known)}" if is_news else None
    fate, effects = fate_of(update), ", ".join(plain_to_see(before, after))
    if fate:
        return ", ".join(filter(None, [f"{name} {fate}", effects]))
    return effects and f"{name}: {effects}"


def _is_known(effect: Effect) -> bool:
    return not effect.secret


def _under_public_names(story: Story) -> Story:
    def named(creature: Creature) -> Creature:
        return copy_with(creature, name=creature.public_label)

    action = story.action
    has_secret_name = action.target.public_name or (action.attacker and action.attacker.public_name)
    if story.is_new and not (has_secret_name or story.resolution.asides):
        return story
    own, updates = (
        tuple(evolve(update, creature=named(update.creature)) for update in each)
        for each in (story.own, story.updates)
    )
    attacker = action.attacker and named(action.attacker)
    action = copy_with(action, target=named(action.target), attacker=attacker)
    return evolve(story, action=action, own=own, updates=updates)


def _sights(story: Story) -> Iterable[str | None]:
    if story.watched and not story.is_undone:
        pcs = (update for update in story.own if update.creature.role == "pc" and sight(update))
        return [f"{each.creature.label} would go {each.facts_with(_is_known)}" for each in pcs]
    if story.is_new or story.is_undone or (story.occasion == "save" and story.updates):
        return map(sight, story.updates)
    if story.occasion == "save":
        return (sight(update, "From the hit, ") for update in story.own)
    corrections = (sight(update, "With this correction, ") for update in story.corrections)
    return dict.fromkeys([*map(sight, story.own), *corrections])


def _rolls(story: Story, *, is_a_cure: bool = False) -> Iterator[str]:
    resolution = story.resolution
    if resolution.strike.total is not None:
        yield f"Attack {resolution.strike.total}"
    if is_a_cure or isinstance(story.action, Healing):
        yield f"{resolution.rolled} healing"
    elif resolution.rolled:
        yield f"{resolution.rolled} damage rolled"


def _taken(story: Story) -> Iterator[str]:
    result = story.resolution
    if story.action.target.role != "pc" or result.heals or result.open_throw:
        return
    is_meant = isinstance(story.action, Blow)
    if result.rolled and result.strike.hit and (result.damage != result.rolled or not is_meant):
        yield f"{result.damage} taken"


def _throws(story: Story) -> Iterator[str]:
    """Of a monster, only a dodge can be seen. And a monster's DC is one of its numbers."""
    action, result = story.action, story.resolution
    if action.target.role != "pc":
        if result.throw and result.throw.kind == "reflex" and result.throw.saved:
            yield "Reflex save made"
        return
    if result.resisted:
        yield "Spell resistance stops it"
    for throw in filter(None, (result.throw, result.coup)):
        is_known = throw is result.coup or (action.attacker and action.attacker.role == "pc")
        terms = throw.terms if is_known else f"{throw.kind.title()} save"
        if throw.saved is None:
            yield f"{terms}. {action.target.label} must roll"
        else:
            roll = "" if throw.total is None else f" with {throw.total}"
            yield f"{terms}, {'saved' if throw.saved else 'failed'}{roll}"
    if check := result.check:
        yield _check(check, action.target.label)


def _check(check: Check, name: str) -> str:
    is_aid, odds = (
        check.die == "first_aid",
        f"{check.dc}%" if check.sides == 100 else f"DC {check.dc}",
    )
    terms = f"{'First aid' if is_aid else 'To stabilise'}, {odds}"
    if check.passed is None:
        return f"{terms}. {name} must roll"
    roll = "" if check.natural is None else f" with {check.natural + check.bonus}"
    return f"{terms}: {'succeeded' if check.passed else 'failed'}{roll}"


def _save(story: Story, save: Save) -> str:
    target = story.action.target
    dazed = save.fate == "knockout" and save.saved
    cause = "Nonlethal blow" if save.fate == "knockout" else "Massive damage"
    if target.role != "pc":  # a save that leaves no sign would still give the threshold away
        if _fell_to_the_save(story):
            return f"{cause}: {target.label} fails its Fortitude save"
        return f"{target.label} is dazed" if dazed and not story.own else ""
    terms = f"{cause}: Fortitude"
    if save.saved is None:
        return f"{terms} DC {save.dc}. {target.label} must roll"
    roll = "" if save.total is None else f" with {save.total}"
    verdict = f"{'saved' if save.saved else 'failed'}{roll}{', dazed for 1 round' if dazed else ''}"
    return f"{terms} DC {save.dc}, {verdict}"


def _fell_to_the_save(story: Story) -> bool:
    """And not to the damage alone. The fall has to be on this card too."""
    before, after = story.resolution.before_save, story.resolution.after
    if story.watched or story.is_restated:  # the numbers that it was judged on didn't come true
        return False
    is_seen = any(is_felled(update.before, update.after) for update in story.own)
    return is_seen and before is not None and is_felled(before, after)
