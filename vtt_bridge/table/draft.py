"""One message about one event, while it is being worked out. It only reads the journal."""

from collections.abc import Callable, Iterable, Sequence

from attrs import define

from vtt_bridge.cards.story import Occasion, Story, Update
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.record import Part, Record, Version
from vtt_bridge.journal.timeline import Rewrite, Timelines
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.state import Settings


@define
class Trial:
    """What would follow from putting one version of an event in another's place."""

    version: Version  # the new one or, for an undo, the old
    story: Story
    rewrites: list[Rewrite]


@define
class Decision:
    """What a message came to, for one target."""

    part: Part
    trial: Trial
    remarks: Sequence[Step] = ()  # for this message's card alone
    public: bool = False
    edited: tuple[Creature | None, Creature | None] | None = None

    @property
    def is_a_hand_edit(self) -> bool:
        return bool(self.edited) and not self.trial.story.is_undone

    @property
    def targets(self) -> list[str]:
        """Its own, and one from whom it has just been moved."""
        return [self.trial.version.event.target.id, *(r.sheet.id for r in self.trial.rewrites)]

    @property
    def updates(self) -> tuple[Update, ...]:
        return () if self.part.holds else self.trial.story.updates


@define
class Draft:
    record: Record
    settings: Settings
    pack: Pack
    throw: Callable[[int], int]
    timelines: Timelines

    def under_traits(self, sheet: Creature) -> tuple[Creature, Rules]:
        creature = with_traits(sheet, self.timelines.traits.get(sheet.id))
        return creature, self.pack.rules_for(creature)

    def trial(
        self,
        old: Version | None,
        new: Version | None,
        occasion: Occasion,
        about: Version | None = None,
    ) -> Trial:
        """Dropping an event that never stood has neither version. It is `about` the held one."""
        version = new or old or about
        assert version
        watched = self.record.only_watches(version)
        rewrites = [] if watched else self.timelines.rewrites(old, new)
        story = story_of(version, (m for each in rewrites for m in each.moments), watched=watched)
        story.occasion, story.own = occasion, story.own if new else ()
        # A card about an old event has its old names: a secret one since may have the true ones.
        then = {each.event.target.id: each.event.target for each in (old, new) if each}
        story.updates = tuple(
            Update(self._named(each.sheet, then[each.sheet.id]), each.was.vitals, each.sheet.vitals)
            for each in rewrites
            if each.was.vitals != each.sheet.vitals
        )
        return Trial(version, story, rewrites)

    def decide(self, part: Part, trial: Trial, remarks: Iterable[Step] = ()) -> Decision:
        """Carries the trial out, unless the part is held."""
        story, event = trial.story, trial.version.event
        story.held = bool(part.holds)
        if not story.held:
            for rewrite in trial.rewrites:
                self.timelines.keep(rewrite)
            for each in story.updates:
                self.timelines.note_sent(each.creature.id, each.before, each.after)
        holds = (Step(f"hold.{hold.kind}", hold.text, "hold") for hold in part.holds)
        public = not (story.held or event.secret or isinstance(event, Observe))
        return Decision(part, trial, [*remarks, *_doubts(trial), *holds], public)

    def _named(self, sheet: Creature, then: Creature) -> Creature:
        if (sheet.name, sheet.public_name) != (then.name, then.public_name):
            sheet = copy_with(sheet, name=then.name, public_name=then.public_name)  # type: ignore[call-arg]
        return self.under_traits(sheet)[0]


def story_of(version: Version, moments: Iterable[Moment], *, watched: bool) -> Story:
    """A hit and its save have one line, or one each if something came between them."""
    action, resolution = version.action, version.resolution
    spans = [(resolution.before, resolution.after)] if watched else []
    for moment in moments:
        if moment.event == action.id and moment.before and moment.after:
            follows_on = spans and spans[-1][1] == moment.before
            spans.append((spans.pop()[0] if follows_on else moment.before, moment.after))
    own = tuple(Update(action.target, before, after) for before, after in spans if before != after)
    return Story(
        action=action, resolution=resolution, own=own, amended=version.amended, watched=watched
    )


def _doubts(trial: Trial) -> Iterable[Step]:
    overturned = {each.sheet.id for each in trial.rewrites if each.overturned}
    for update in trial.story.updates if overturned else ():
        before, after = update.before.state, update.after.state
        if update.creature.id in overturned and before != after and {before, after} & {*DOWN}:
            text = f"Later hits and saves are not judged again: is {update.creature.label}"
            yield Step("correction", f"{text} really {after}?", "warning")
