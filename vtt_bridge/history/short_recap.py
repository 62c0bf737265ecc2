"""The short recap: a line for each kill, fall, recovery, critical and house rule."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import evolve

from vtt_bridge.cards.highlight import Fate, Highlight, highlight
from vtt_bridge.cards.players import players_highlight
from vtt_bridge.engine.actions import Blow, TurnStart
from vtt_bridge.engine.own.form import RULE
from vtt_bridge.history.entries import Progress
from vtt_bridge.history.headings import by_fight
from vtt_bridge.history.markdown import escaped, item, listed
from vtt_bridge.history.scenes import scenes
from vtt_bridge.history.selection import Selection
from vtt_bridge.history.standing import Standing

# Any other house rule, such as rounding by Strength, would come up at every blow.
_ALWAYS_NEWS = ("critical.", "massive_damage.", "death.", "tables.")

# As somebody's doing, as it befalls one creature, and as it befalls several.
_WORDS: dict[Fate, tuple[str, str, str]] = {
    "is dead": ("kills {}", "dies", "die"),
    "falls": ("drops {}", "falls", "fall"),
    "is back in the fight": ("gets {} back up", "is back in the fight", "are back in the fight"),
    "is down, not dead": ("brings {} back to life", "is down, not dead", "are down, not dead"),
}


def short_recap(selection: Selection, players: bool, progress: Progress) -> Iterator[str]:
    """A fight in which none of these happened is left out."""
    read = players_highlight if players else highlight
    headed: Standing | None = None
    for heading, fight in by_fight(selection, scenes(selection, players, progress), players):
        named: set[str] = set()
        for place, stories, steps in fight:
            found = (_with_new_rules(each, named) for each in map(read, stories, steps))
            if not (kept := list(filter(_matters, found))):
                continue
            if not headed or place.fight not in (headed.fight, None):
                yield "\n" * bool(headed) + heading
                headed = place
            line = " ".join(f"{sentence.removesuffix('.')}." for sentence in _sentences(kept))
            when = place.round is not None and f"**Round {place.round}:** "
            yield f"- {when + escaped(line) if when else item(line)}\n"


def _with_new_rules(told: Highlight, named: set[str]) -> Highlight:
    """A routine rule is `named` once in a fight, and never for a miss."""
    steps, news = [], _ALWAYS_NEWS + (f"{RULE}.",) * (told.is_a_fumble or told.takes_an_offer)
    for step in told.house_rules:
        if step.rule.startswith(news):
            steps.append(step)
        elif not told.is_a_miss and step.rule not in named:
            named.add(step.rule)
            steps.append(step)
    return evolve(told, house_rules=tuple(steps))


def _matters(told: Highlight) -> bool:
    """A party may need many a coup de grace to finish a troll, and only the last is news."""
    is_routine = _is_a_coup(told) and told.action.target.role != "pc"
    return bool(told.fates or told.house_rules or (told.is_critical and not is_routine))


def _is_a_coup(told: Highlight) -> bool:
    return isinstance(told.action, Blow) and told.action.coup_de_grace


def _sentences(parts: list[Highlight]) -> Iterator[str]:
    targets: dict[Fate, list[str]] = defaultdict(list)
    others: dict[Fate, list[str]] = defaultdict(list)
    for part in parts:
        for creature, fate in part.fates:
            is_its_target = creature.id == part.action.target.id
            (targets if is_its_target else others)[fate].append(creature.label)
    if targets or any(part.is_critical or part.house_rules for part in parts):
        yield _deed(parts, targets) + _means(parts)
    for part in parts:
        name = part.action.target.label
        if part.saved is not None:
            yield f"{name} {'makes' if part.saved else 'fails'} the save against massive damage"
        whose = f" for {name}" if parts[1:] else ""
        yield from (f"★ House rule{whose}: {step.text}" for step in part.house_rules)
    if others:
        yield _befalls(others)


def _deed(parts: list[Highlight], fates: dict[Fate, list[str]]) -> str:
    first, whom = parts[0], listed(part.action.target.label for part in parts)
    action, by = first.action, first.action.attacker
    blow = first.is_critical and ("a coup de grace" if _is_a_coup(first) else "a critical hit")
    if fates and by and any(part.action.target.id != by.id for part in parts):
        deeds = (words[0].format(listed(fates[f])) for f, words in _WORDS.items() if f in fates)
        return f"{by.label} {', and '.join(deeds)}" + (f" with {blow}" if blow else "")
    if fates:
        return _befalls(fates) + (f" from {blow}" if blow else "")
    if isinstance(action, TurnStart):
        return f"It is {whom}'s turn"
    if not (by and isinstance(action, Blow)):
        return f"{whom} takes {blow}" if blow else f"{by.label} → {whom}" if by else whom
    miss = "fumbles against" if first.is_a_fumble else "misses"
    verb = f"lands {blow} on" if blow else miss if first.is_a_miss else "hits"
    return f"{by.label} {verb} {whom}"


def _befalls(fates: dict[Fate, list[str]]) -> str:
    told = (f"{listed(who)} {_WORDS[fate][2 if who[1:] else 1]}" for fate, who in fates.items())
    return ", and ".join(told)


def _means(parts: list[Highlight]) -> str:
    """The weapon or the spell, and the damage where its size is the news."""
    first = parts[0]
    is_big = not parts[1:] and first.damage and (first.is_critical or first.saved is not None)
    details = ", ".join(filter(None, [first.action.name, f"{first.damage} damage" * bool(is_big)]))
    return details and f" ({details})"
