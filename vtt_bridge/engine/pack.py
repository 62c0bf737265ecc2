"""A pack: layers of settings, of which the last that fits a creature wins."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from attrs import evolve, field, fields, frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.own.form import RULE, OwnRule, OwnRules
from vtt_bridge.engine.own.gathering import all_rules, own_rules
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.engine.rules import Rules

SECTIONS: dict[str, Any] = {
    section.name: section for section in fields(Rules) if "title" in section.metadata
}
EFFECTS = "effects"  # whose keys have a third part: "effects.haste.modifiers"

_Kind = tuple[tuple[str, ...], str, str, str, str | None]

_MOST_KINDS = 1000
_BY_THE_BOOK = "massive_damage.by_the_book"


def is_of_attacks_on(key: str) -> bool:
    """Whether it says what an attacker does, though its value goes by the target."""
    sections = ("critical.", "precision.", "enhancement.", "power_attack.", "firearms.")
    return key.startswith((*sections, "coup_de_grace.", "drain.critical", "drain.feeding_heals"))


@frozen
class Setting:
    key: str  # "massive_damage.threshold"
    value: Any
    only_for: str | None = None  # a role, a size or a creature type; for a table, a damage type too
    source: str = field(default="", eq=False)  # its file

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    @property
    def path(self) -> str:
        return f"{self.key}.{self.only_for}" if self.only_for else self.key


@frozen(kw_only=True)
class Pack:
    name: str
    book_name: str
    book: tuple[Setting, ...]
    house: tuple[Setting, ...] = ()
    options: tuple[Setting, ...] = ()
    makes_offers: bool = True

    _selectors: frozenset[str | None] = field(init=False, eq=False, repr=False)
    _chosen: dict[frozenset[str | None], Rules] = field(init=False, eq=False, factory=dict)
    _by_kind: dict[_Kind, Rules] = field(init=False, eq=False, factory=dict)

    @_selectors.default
    def _all_selectors(self) -> frozenset[str | None]:
        return frozenset(s.only_for for s in (*self.book, *self.house, *self.options))

    @property
    def title(self) -> str:
        return self.name if self.name == self.book_name else f"{self.name} on {self.book_name}"

    @cached_property
    def has_guns(self) -> bool:
        """Whether the rules of firearms are worth a button or a sentence. They apply regardless."""
        return self.book_name == "modern" or any(s.section == "firearms" for s in self.house)

    @cached_property
    def written_rules(self) -> tuple[OwnRule, ...]:
        """All its own, whether or not they are switched on."""
        return tuple(all_rules({each.key: each.value for each in self.house}))

    @cached_property
    def own(self) -> OwnRules | None:
        values = {each.key: each.value for each in (*self.house, *self.options)}
        return own_rules(values, makes_offers=self.makes_offers)

    @cached_property
    def without_offers(self) -> "Pack":
        """The odds suppose that nobody takes one."""
        return evolve(self, makes_offers=False) if self.own and self.makes_offers else self

    @cached_property
    def reads_attackers(self) -> bool:
        """Whether it may need more of an attacker than an event says."""
        return any(each.section in (RULE, "tables") for each in (*self.house, *self.options))

    @property
    def house_in_force(self) -> tuple[Setting, ...]:
        """The house's settings, less any that are set aside for everyone."""
        general = {s.key: s for s in self.house + self.options if not s.only_for}
        return tuple(s for s in self.house if not _is_set_aside(s.key, general))

    @cached_property
    def without_options(self) -> "Pack":
        return evolve(self, options=())

    @cached_property
    def without_each_option(self) -> list[tuple[Setting, "Pack"]]:
        return [
            (option, evolve(self, options=tuple(s for s in self.options if s is not option)))
            for option in self.options
        ]

    def rules_for(self, creature: Creature, damage_type: str | None = None) -> Rules:
        kind = (creature.subtypes, creature.role, creature.size, creature.type, damage_type)
        return self._by_kind.get(kind) or self._for_kind(kind)

    def _for_kind(self, kind: _Kind) -> Rules:
        subtypes, *others = kind
        tags = self._selectors.intersection((*subtypes, *others))
        if tags not in self._chosen:
            self._chosen[tags] = self._choose(tags | {None})
        if len(self._by_kind) < _MOST_KINDS:  # subtypes are free text
            self._by_kind[kind] = self._chosen[tags]
        return self._chosen[tags]

    def _choose(self, tags: frozenset[str | None]) -> Rules:
        book, house, options = (
            {setting.key: setting for setting in layer if setting.only_for in tags}
            for layer in (self.book, self.house, self.options)
        )
        chosen = house | options
        house = {key: s for key, s in house.items() if not _is_set_aside(key, chosen)}
        by_the_book = _assembled(book, None)
        return _assembled(book | house | options, by_the_book) if house or options else by_the_book


def _is_set_aside(key: str, settings: dict[str, Setting]) -> bool:
    by_the_book = _BY_THE_BOOK in settings and settings[_BY_THE_BOOK].value
    return by_the_book and key.startswith("massive_damage.") and key != _BY_THE_BOOK


def _assembled(settings: dict[str, Setting], book: Rules | None) -> Rules:
    values: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, setting in settings.items():
        section, _, name = key.rpartition(".")
        values[section][name] = setting.value
    effects = {
        section.removeprefix(f"{EFFECTS}."): KnownEffect(**keys)
        for section, keys in values.items()
        if section.startswith(f"{EFFECTS}.")
    }
    return Rules(
        **{name: section.type(**values[name]) for name, section in SECTIONS.items()},
        effects=effects,
        chosen_for={key: s.only_for for key, s in settings.items() if s.only_for},
        book=book,
    )
