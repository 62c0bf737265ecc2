"""One message about one event, while it is being worked out. It only reads the journal."""

from collections.abc import Callable, Sequence

from attrs import define

from vtt_bridge.cards.players import is_seen
from vtt_bridge.cards.story import Occasion, Story, Update
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.moment import vitals_on
from vtt_bridge.journal.record import Part, Record, Version
from vtt_bridge.journal.stories import standing_story, story_of
from vtt_bridge.journal.timeline import Rewrite, Timelines
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.state import Settings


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
    is_left_alone: bool = False  # the message was about other targets of its event
    edited: tuple[Creature | None, Creature | None] | None = None

    @property
    def is_a_hand_edit(self) -> bool:
        return bool(self.edited) and not self.trial.story.is_undone

    @property
    def updates(self) -> tuple[Update, ...]:
        """For the tokens."""
        updates = () if self.part.holds else self.trial.story.updates
        return tuple(update for update in updates if update.moves_token)

    @property
    def affected(self) -> list[Creature]:
        """Those whose effects it has changed, if only by a round."""
        rewrites = () if self.part.holds or self.is_left_alone else self.trial.rewrites
        return [each.sheet for each in rewrites if each.sheet.effects.each != each.was.effects.each]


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

    def first_trial(self, version: Version) -> Trial:
        story = story_of(version, watched=self.record.watched)
        if story.watched or version.lacks:
            return Trial(version, story, [])
        rewrites = self.timelines.added(version)
        if version.resolution.asides:
            story = standing_story(version, [each.now for each in rewrites])
        story.updates, story.is_new = story.own, True
        return Trial(version, story, rewrites)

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
        if new and new.lacks:
            return Trial(new, story_of(new), [])
        watched = self.record.only_watches(version)
        rewrites = [] if watched else self.timelines.replaced(old, new)
        moments = [m for each in rewrites for m in (*(new for _, new in each.past), each.now)]
        story = story_of(version, watched=True) if watched else standing_story(version, moments)
        story.occasion, story.own = occasion, story.own if new else ()
        # A card about an old event has its old names: a secret one since may have the true ones.
        then = {each.event.target.id: each.event.target for each in (old, new) if each}
        named = (self._named(it.sheet, then.get(it.sheet.id, it.sheet)) for it in rewrites)
        updates = (
            Update(sheet, vitals_on(each.was), vitals_on(each.sheet))
            for sheet, each in zip(named, rewrites, strict=True)
        )
        story.updates = tuple(update for update in updates if update.is_news)
        return Trial(version, story, rewrites)

    def decide(self, part: Part, trial: Trial, remarks: Sequence[Step] = ()) -> Decision:
        """Carries the trial out, unless the part is held."""
        trial.story.held = bool(part.holds)
        if part.holds:
            holds = (Step(f"hold.{hold.kind}", hold.text, "hold") for hold in part.holds)
            return Decision(part, trial, [*remarks, *holds])
        for rewrite in trial.rewrites:
            self.timelines.keep(rewrite)
        return Decision(part, trial, remarks, trial.version.is_public and is_seen(trial.story))

    def _named(self, sheet: Creature, then: Creature) -> Creature:
        if (sheet.name, sheet.public_name) != (then.name, then.public_name):
            sheet = copy_with(sheet, name=then.name, public_name=then.public_name)  # type: ignore[call-arg]
        return self.under_traits(sheet)[0]
