"""From the damage rolled to the damage taken."""

from vtt_bridge.engine.actions import NO_OVERRIDES, Blow
from vtt_bridge.engine.avoidance import NO_AVOIDANCE, Avoidance
from vtt_bridge.engine.bypass import best_reduction
from vtt_bridge.engine.changes import Wound
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.damage_roll import DamageRoll
from vtt_bridge.engine.energy import reaching_the_unhurt
from vtt_bridge.engine.incorporeal import is_incorporeal, reaching_the_incorporeal
from vtt_bridge.engine.own.terms import UNADJUSTED, Adjusted
from vtt_bridge.engine.pools import Absorbed, against_energy, against_weapons
from vtt_bridge.engine.regeneration import past_regeneration, regenerated
from vtt_bridge.engine.regrowth import regenerates_by
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Share
from vtt_bridge.engine.swarms import extra_percent, is_a_swarm, reaching_a_swarm
from vtt_bridge.engine.words import ENERGY_TYPES
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with, value


@value
class Harm:
    lethal: int = 0
    nonlethal: int = 0
    ignored: int = 0  # of the lethal damage, what doesn't count as massive
    past_regeneration: int = 0  # and what can't be regenerated
    absorbed: Absorbed = ()

    @property
    def wound(self) -> Wound:
        return Wound(self.lethal, self.nonlethal, self.past_regeneration, self.absorbed)

    def resized(self, amount: int, *, is_nonlethal: bool) -> "Harm":
        """Made up as it is or, if it is nothing, all of one kind."""
        if not (total := self.lethal + self.nonlethal):
            return copy_with(
                self, lethal=amount * (not is_nonlethal), nonlethal=amount * is_nonlethal
            )
        nonlethal = amount * self.nonlethal // total
        lethal, counted = amount - nonlethal, amount * (self.lethal - self.ignored) // total
        past = min(-(-amount * self.past_regeneration // total), lethal)
        return Harm(lethal, nonlethal, lethal - counted if self.ignored else 0, past, self.absorbed)


def defend(
    blow: Blow, roll: DamageRoll, avoidance: Avoidance, rules: Rules, working: Working
) -> Harm:
    if blow.overrides.amount is not None:
        return _as_ruled(blow.overrides.amount, blow, roll, rules, working)
    harm = _worked_out(blow, roll, avoidance, rules, working)
    if section := rules.house_defence:
        by_the_book = _worked_out(blow, roll, avoidance, rules.book, Working())
        if (total := by_the_book.lethal + by_the_book.nonlethal) != harm.lethal + harm.nonlethal:
            working.house(section, f"By the book, {total} would be taken")
    return harm


def _worked_out(
    blow: Blow, roll: DamageRoll, avoidance: Avoidance, rules: Rules, working: Working
) -> Harm:
    story, left, extra = [_rolled(roll)], roll.by_type.copy(), 0
    if avoidance.share != "all":
        _take_off_what_is_saved(left, roll, avoidance.share, rules, story)
    if blow.overrides.half:
        working.ruling("half", "Half damage")
        left = {kind: amount // 2 for kind, amount in left.items()}
        story += [f"{kind} halved to {amount}" for kind, amount in left.items()]
    if (adjusted := blow.adjusted) is not UNADJUSTED:
        _adjust(left, adjusted, story)
    reaching_the_unhurt(blow, left, rules, working)
    if is_incorporeal(blow.target, rules):
        reaching_the_incorporeal(blow, left, avoidance.passed_through, rules, working)
    if is_a_swarm(blow, rules):
        reaching_a_swarm(blow, left, rules, working)
        extra = extra_percent(blow, rules, working)

    absorbed = _absorb_energy(blow, left, rules, story) if blow.target.effects else ()
    left = {kind: _past_defences(blow, kind, n, extra, story) for kind, n in left.items()}
    if blow.source == "weapon" and (
        blow.target.dr or blow.target.effects or adjusted is not UNADJUSTED
    ):
        absorbed += _reduce(blow, left, rules, story, working)
    harm = _taken(blow, left, roll, rules, story, working)
    return copy_with(harm, absorbed=absorbed) if absorbed else harm


def _taken(
    blow: Blow,
    left: dict[str, int],
    roll: DamageRoll,
    rules: Rules,
    story: list[str],
    working: Working,
) -> Harm:
    total = sum(left.values())
    nonlethal = total if roll.nonlethal else left.get("nonlethal", 0)
    lethal, past = total - nonlethal, 0
    if nonlethal and (why := _ignores_nonlethal(blow, rules)):
        story.append(f"nonlethal ignored ({why})")
        nonlethal = 0
    if lethal and regenerates_by(blow.target, rules):
        past = past_regeneration(blow, {k: n for k, n in left.items() if k != "nonlethal"}, working)
        lethal, turned = regenerated(blow, lethal, past, rules, working)
        nonlethal += turned
    taken = f"{lethal + nonlethal} taken"
    if nonlethal:
        taken += f" ({nonlethal} nonlethal)" if lethal else " as nonlethal"
    if blow.damage or not blow.inflicts:
        working.note("damage", ", ".join([*story, taken]))
    ignored = sum(amount for kind, amount in left.items() if _is_ignored(kind, rules))
    return Harm(lethal, nonlethal, min(ignored, lethal), past)


def _adjust(left: dict[str, int], adjusted: Adjusted, story: list[str]) -> None:
    if (percent := adjusted.damage_percent) != 100:
        left |= {kind: amount * percent // 100 for kind, amount in left.items()}
        story.append(f"{percent}% of it is {sum(left.values())}")


def _absorb_energy(blow: Blow, left: dict[str, int], rules: Rules, story: list[str]) -> Absorbed:
    """A pool comes before resistance, but takes nothing to which its bearer is immune."""
    absorbed = []
    for kind, amount in left.items():
        pool = against_energy(blow, kind, rules)
        if pool and amount and kind not in blow.target.immunities:
            absorbed.append((pool.source, stopped := min(amount, pool.amount)))
            story.append(f"{pool.label} absorbs {stopped}")
            left[kind] -= stopped
    return tuple(absorbed)


def _reduce(
    blow: Blow, left: dict[str, int], rules: Rules, story: list[str], working: Working
) -> Absorbed:
    """By its own damage reduction or a pool's, whichever is better."""
    if not (physical := [kind for kind in left if kind not in ENERGY_TYPES]):
        return ()
    own, (pool, pooled) = (
        best_reduction(blow, rules.enhancement, working),
        against_weapons(blow, rules),
    )
    adjusted = blow.adjusted
    own = max((own if adjusted.dr is None else adjusted.dr) + adjusted.more_dr, 0)
    reduction = max(own, pooled)
    for kind in physical:
        stopped = min(reduction, left[kind])
        left[kind] -= stopped
        reduction -= stopped
    if pool and pooled > own:
        story.append(f"{pool.label} absorbs {pooled - reduction}")
        return ((pool.source, pooled - reduction),)
    story += [f"DR {own}"] * bool(own)
    return ()


def _as_ruled(amount: int, blow: Blow, roll: DamageRoll, rules: Rules, working: Working) -> Harm:
    """The amount is made up as what got through was or, if nothing did, as what was rolled."""
    working.ruling("amount", f"{amount} taken, of {_rolled(roll)}")
    undefended = copy_with(
        blow, target=Creature(id=""), overrides=NO_OVERRIDES, adjusted=UNADJUSTED
    )  # type: ignore[call-arg]
    for each in (blow, undefended):
        harm = _worked_out(each, roll, NO_AVOIDANCE, rules, Working())
        if harm.lethal + harm.nonlethal:
            break
    return copy_with(harm, absorbed=()).resized(amount, is_nonlethal=roll.nonlethal)


def _rolled(roll: DamageRoll) -> str:
    total = f"{sum(roll.by_type.values())} rolled"
    if len(roll.by_type) < 2:
        return total
    return f"{total} ({' + '.join(f'{n} {kind}' for kind, n in roll.by_type.items())})"


def _take_off_what_is_saved(
    left: dict[str, int], roll: DamageRoll, share: Share, rules: Rules, story: list[str]
) -> None:
    for kind, amount in roll.saved_against.items():
        if amount:
            kept = max(amount // 2, min(rules.saves.least_half, amount)) * (share == "half")
            left[kind] -= amount - kept
            story.append(f"{kind} halved to {kept}" if share == "half" else f"{kind} avoided")


def _past_defences(blow: Blow, kind: str, amount: int, extra: int, story: list[str]) -> int:
    """Immunity, resistance, then vulnerability and any `extra` percent, which add up."""
    target, more = blow.target, blow.adjusted.resistance * (kind in ENERGY_TYPES)
    if kind in target.immunities:
        story.append(f"immune to {kind}")
        return 0
    if resistance := target.resistances.get(kind, 0) + more:
        story.append(f"{kind} resistance {resistance}")
        amount = max(amount - resistance, 0)
    if kind in target.vulnerabilities:
        story.append(f"vulnerable to {kind} +{amount // 2}")
        extra += 50
    return amount + amount * extra // 100


def _ignores_nonlethal(blow: Blow, rules: Rules) -> str | None:
    if "nonlethal" in blow.target.immunities:
        return "immune"
    return blow.target.counts_as(rules.nonlethal.immune)


def _is_ignored(kind: str, rules: Rules) -> bool:
    ignores = rules.massive_damage.ignores
    return kind in ignores or (kind in ENERGY_TYPES and "energy" in ignores)
