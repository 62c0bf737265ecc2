"""What the bridge won't decide by itself."""

from collections.abc import Iterator, Sequence

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.conditions import in_force
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.doubts import (
    conditional_healing,
    goes_too_far,
    special_defences,
    unrolled_save,
)
from vtt_bridge.engine.energy import blow_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.states import DOWN, is_felled
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.record import Hold, Part
from vtt_bridge.protocol.events import Event, Turn
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.state import Settings
from vtt_bridge.table.draft import Trial

Reason = tuple[Hold, Creature]  # to ask the GM, and the creature that it is about


def pc_deaths(story: Story) -> list[Reason]:
    dying = (update.creature for update in _pcs_killed(story))
    return [(Hold("pc_death", f"This kills {each.label}, a PC"), each) for each in dying]


def hit_points_before_death(story: Story) -> int | None:
    return next((update.before.hp for update in _pcs_killed(story)), None)


def cannot_act(attacker: Creature, pack: Pack) -> list[Reason]:
    rules = pack.rules_for(attacker)
    why = [e.label.lower() for e in in_force(attacker, rules) if e.cannot_attack]
    if attacker.state in DOWN:
        why = ["unconscious" if attacker.state == "stable" else attacker.state]
    elif not (why and rules.modifiers.enabled):
        return []
    return [(Hold("cannot_act", f"{attacker.label} is {why[0]}, and cannot attack"), attacker)]


def concerns(story: Story, pack: Pack, *, already_dropped: bool = False) -> list[Reason]:
    reasons = pc_deaths(story) if story.own or story.updates else []
    for hold in _doubts(story, pack, already_dropped=already_dropped):
        reasons.append((hold, story.action.target))
    return reasons


def was_dropped_by_its_group(event: Event, log: Log, seq: int) -> bool:
    """Looks back for as long as the target has been down, and a full attack can be."""
    for _ in range(LONGEST_LIST):
        moment = log.moment_at(event.target.id, seq - 1)
        if not (moment and moment.sheet and moment.sheet.state in DOWN):
            break
        if moment.before and moment.after and is_felled(moment.before, moment.after):
            versions = (part.standing for part in log.record_of(moment.event or "").parts)
            if any(each and each.event.group == event.group for each in versions):
                return True
        seq = moment.seq
    return False


def asked(reasons: list[Reason], settings: Settings) -> tuple[Hold, ...]:
    """Those that the GM wants to be asked about."""
    if not reasons or settings.approval == "never":
        return ()
    return tuple(
        hold
        for hold, creature in reasons
        if hold.kind not in settings.never_ask and hold.kind not in creature.never_ask
    )


def part_after(
    part: Part, trial: Trial, holds: tuple[Hold, ...], reasons: Sequence[Reason]
) -> Part:
    """A reason that the GM has chosen not to be asked about stays on the card as a warning."""
    if unasked := [Step(f"hold.{h.kind}", h.text, "warning") for h, _ in reasons if h not in holds]:
        trial.version = copy_with(trial.version, notes=(*trial.version.notes, *unasked))
    version = None if trial.story.is_undone else trial.version
    if version and version.lacks:  # whatever the settings, as there is nothing to apply
        others = (hold for hold in holds if hold.kind != "missing")
        holds = (Hold("missing", version.lacks["text"]), *others)
    if not holds:
        event = trial.version.event
        keeps_a_row = not version and isinstance(event, Roll) and event.is_part
        return Part(standing=version, undone=trial.version if keeps_a_row else None)
    shows_death = bool(pc_deaths(trial.story))
    return Part(standing=part.standing, held=version, holds=holds, shows_death=shows_death)


def _pcs_killed(story: Story) -> list[Update]:
    updates = story.own if story.watched else story.updates
    return [update for update in updates if update.creature.role == "pc" and update.kills]


def _doubts(story: Story, pack: Pack, *, already_dropped: bool) -> Iterator[Hold]:
    result, rules = story.resolution, pack.rules_for(story.action.target)
    if isinstance(story.action, Turn) and any(s.rule == "turn.healing" for s in result.steps):
        for text in conditional_healing(story.action.target):
            yield Hold("special", f"The bridge does not work out {text}")
    if not (result.strike.hit and (blow := blow_of(story.action, rules))):
        return
    is_harmless = result.heals or (result.resisted and not result.damage)
    if not is_harmless and (save := unrolled_save(blow, rules)):
        yield Hold("allows", f"It allows {save}")
    if result.damage and goes_too_far(blow, result.after.hp):
        yield Hold(
            "allows", f"{blow.name} may have to leave it 1 hit point; if so, give the amount"
        )
    if not is_harmless and (special := special_defences(blow, rules)):
        yield Hold("special", f"The bridge does not work out {', '.join(special)}")
    if already_dropped:
        yield Hold("dropped", f"An earlier attack of this full attack dropped {blow.target.label}")
