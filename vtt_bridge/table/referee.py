"""The life of an event: played, held, approved, amended, its save answered, undone."""

from collections.abc import Callable, Iterable

from vtt_bridge.cards.story import Story
from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.changes import Change
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Faces
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import Resolution
from vtt_bridge.engine.states import edited
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, SettledError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.protocol.commands import Amend, AnswerSave, Approve, Revision
from vtt_bridge.protocol.events import Attack, Observe
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds, remarks
from vtt_bridge.table.case import Case, Hold, Version, dressed
from vtt_bridge.table.decision import Decision, holds_an_amendment
from vtt_bridge.table.judging import Judge, Judgement, Playable
from vtt_bridge.table.patches import patched
from vtt_bridge.table.roster import Roster
from vtt_bridge.table.scene import Scene
from vtt_bridge.table.state import TableState

_ALWAYS = Hold("always", "Every event waits for approval")


class Referee:
    """Decides one message. It only reads the journal: its table stores the decision."""

    def __init__(self, log: Log, state: TableState, pack: Pack, throw: Callable[[int], int]):
        self._log, self._state, self._pack, self._throw = log, state, pack, throw
        self._settings = state.settings
        self._roster = Roster(log, pack, state.traits)
        self._scene = Scene(self._roster)

    def observe(self, event: Observe) -> Decision:
        sheet = self._roster.target(copy_with(event.target, seq=None))
        known = self._log.creature(sheet.id)
        after = self._roster.vitals(sheet)
        before = self._roster.vitals(known) if known and known.hp is not None else after
        if event.marked and self._settings.apply:  # or the table would part from the markers
            creature = self._roster.dressed(sheet)
            gained = (sheet.max_hp or 0) - ((known or sheet).max_hp or 0)
            after = edited(creature, self._pack.rules_for(creature), before, after, gained)
            sheet = sheet.with_vitals(after)
        event = copy_with(event, target=sheet)
        version = Version(event=event, resolution=Resolution(before=before, after=after))
        case = Case(
            pack=self._state.pack,
            watched=not self._settings.apply,
            standing=version,
            changes=(Change(sheet.id, before, after),),
        )
        return Decision(case=case, event=event, pack=self._pack, sheets={sheet.id: sheet})

    def play(self, event: Playable, notes: Iterable[Step]) -> Decision:
        target = self._scene.enter_target(event.target)
        attacker = event.attacker and self._scene.enter_attacker(event.attacker)
        case = Case(pack=self._state.pack, watched=not self._settings.apply)
        judgement = self._judge(case).first(copy_with(event, target=target, attacker=attacker), {})
        story = self._story(judgement)

        dropped = event.group is not None and self._roster.was_dropped_by(event.group, target.id)
        reasons = holds.concerns(story, already_dropped=dropped)
        if isinstance(event, Attack) and event.attacker:
            reasons[:0] = holds.cannot_act(self._scene.attacker_as_it_stands(event.attacker))
        held = holds.asked(reasons, self._settings)
        if not held and self._settings.approval == "always":
            held = holds.asked([(_ALWAYS, story.action.target)], self._settings)
        return self._decide(case, judgement, story, held, reasons, notes)

    def recall(self, case: Case) -> None:
        """Comes before any command about the case."""
        for version in filter(None, (case.standing, case.held)):
            self._scene.keep_name(version.event.target)

    def approve(self, case: Case, command: Approve) -> Decision:
        if not case.held:
            raise SettledError(f"of: nothing waits for approval; the event is {_where(case)}")
        judgement = self._revised(case, command)
        story = self._story(judgement)
        # Approving a fireball is not approving a death that its card didn't show.
        was_shown = any(hold.kind == "pc_death" for hold in case.holds) and not command.target
        held = () if was_shown else holds.asked(holds.pc_deaths(story.effects), self._settings)
        notes = [] if held else [Step("approve", "Approved", "ruling")]
        return self._decide(case, judgement, story, held, [], notes)

    def amend(self, case: Case, command: Amend) -> Decision:
        judgement = self._revised(case, command)
        story = self._story(judgement)
        reasons = holds.concerns(story)
        if case.held:
            still = Hold(case.holds[0].kind, "Amended, and still waiting for approval")
            # No amendment changes who attacked, or when.
            lasting = tuple(hold for hold in case.holds if hold.kind == "cannot_act")
            held = lasting + holds.asked(reasons, self._settings) or (still,)
        else:
            held = holds.asked(holds.pc_deaths(story.effects), self._settings)
        return self._decide(case, judgement, story, held, reasons)

    def answer_save(self, case: Case, command: AnswerSave) -> Decision:
        hit = case.standing
        if case.held and case.held.awaits_save:
            raise InvalidError("of: this hit is held; approve it before its save is rolled")
        if case.status != "save" or not hit or not isinstance(hit.event, Blow):
            raise SettledError(f"of: no save is waiting; the event is {_where(case)}")
        event = copy_with(hit.event, rolled=copy_with(hit.event.rolled, save=command.roll))
        judgement = self._judge(case).save(case, event, hit.dice)
        story = self._story(judgement)
        reasons = holds.pc_deaths(story.effects)
        return self._decide(case, judgement, story, holds.asked(reasons, self._settings), reasons)

    def undo(self, case: Case) -> Decision:
        version = case.standing or _latest(case)
        if not case.watched:
            self._scene.reverse(case.changes)
        effects, event = self._scene.effects(), version.event
        was_public = bool(case.standing) and not event.secret and not isinstance(event, Observe)
        story = Story(
            action=dressed(event, version.traits),
            resolution=version.resolution,
            effects=effects,
            occasion="undo",
        )
        return Decision(
            case=Case(pack=case.pack, watched=case.watched),
            event=event,
            pack=self._pack_of(case),
            story=story,
            steps=list(remarks.on_undo(case, effects)),
            sheets=self._scene.sheets(effects),
            applied=effects,
            public=was_public and not holds.pc_deaths(effects),
        )

    def withdraw(self, case: Case) -> Decision:
        version = case.standing
        if not version or not holds_an_amendment(case):
            raise SettledError(f"of: no amendment is waiting; the event is {_where(case)}")
        action, resolution = dressed(version.event, version.traits), version.resolution
        return Decision(
            case=copy_with(case, held=None, holds=()),
            event=version.event,
            pack=self._pack_of(case),
            story=Story(action=action, resolution=resolution, effects=()),
            steps=[*resolution.steps, Step("withdraw", "The amendment is withdrawn", "ruling")],
            sheets={},
        )

    def _revised(self, case: Case, command: Revision) -> Judgement:
        version = _latest(case)
        event, judge = version.event, self._judge(case)
        if isinstance(event, Observe):
            raise InvalidError("of: a hand edit has nothing to amend; undo it, or send another")
        overrides = patched(event.overrides, command.overrides, "overrides")
        event = copy_with(event, overrides=overrides, secret=event.secret or command.secret)
        dice = {name: faces for name, faces in version.dice.items() if name not in command.rolled}
        if command.target:
            event, dice = self._retargeted(event, dice, command.target)
        if isinstance(event, Blow):
            event = copy_with(event, rolled=patched(event.rolled, command.rolled, "rolled"))
            if "save" in command.rolled and event.rolled.save is None:
                dice["save"] = (self._throw(20),)  # now, rather than ask the player again
        elif command.rolled:
            raise InvalidError("rolled: healing has no dice; amend its 'amount' in 'overrides'")
        return judge.again(case, event, dice)

    def _retargeted(
        self, event: Playable, dice: dict[str, Faces], sent: Creature
    ) -> tuple[Playable, dict[str, Faces]]:
        is_another = sent.id != event.target.id
        event = copy_with(event, target=self._scene.enter_target(sent))
        self._scene.keep_name(event.target)
        asks = self._settings.saves == "ask_pcs" and self._roster.dressed(event.target).role == "pc"
        if is_another and asks and isinstance(event, Blow):  # no PC falls by another's die
            event = copy_with(event, rolled=copy_with(event.rolled, save=None))
            dice = {name: faces for name, faces in dice.items() if name != "save"}
        return event, dice

    def _decide(
        self,
        case: Case,
        judgement: Judgement,
        story: Story,
        held: tuple[Hold, ...],
        reasons: list[tuple[Hold, Creature]],
        notes: Iterable[Step] = (),
    ) -> Decision:
        version, event = judgement.version, judgement.version.event
        if held:
            case = copy_with(case, held=version, holds=held)
        else:
            case = copy_with(case, standing=version, changes=judgement.changes, held=None, holds=())
        steps = [*version.resolution.steps, *remarks.on_settings(case, judgement, story), *notes]
        if reasons or held:
            steps += remarks.on_holds([hold for hold, _ in reasons], held)
        applied = () if held or case.watched else story.effects
        return Decision(
            case=case,
            event=event,
            pack=self._pack_of(case),
            story=story,
            steps=steps,
            sheets=self._scene.sheets(applied),
            applied=applied,
            public=not held and not event.secret,
        )

    def _story(self, judgement: Judgement) -> Story:
        version = judgement.version
        return Story(
            action=dressed(version.event, version.traits),
            resolution=version.resolution,
            effects=self._scene.effects(),
            occasion=judgement.occasion,
        )

    def _judge(self, case: Case) -> Judge:
        return Judge(self._scene, self._state, self._pack_of(case), self._throw)

    def _pack_of(self, case: Case) -> Pack:
        return self._pack if case.pack == self._state.pack else kept_pack(self._log.db, case.pack)


def _latest(case: Case) -> Version:
    if case.latest is None:
        raise SettledError("of: this event has been undone")
    return case.latest


def _where(case: Case) -> str:
    return {"save": "waiting for its save", "watched": "settled"}.get(case.status, case.status)
