"""Adds a recipe to a pack's text, each line where TOML allows it. Nothing of the GM's is lost."""

from vtt_bridge.engine.own.form import key_of_rule
from vtt_bridge.packs.keys import KEYS
from vtt_bridge.packs.outline import KeyPath, Section, Statement, outline, spelled
from vtt_bridge.packs.recipes import Recipe

_OF_THE_PACK = (("extends",), ("book",), ("description",))


def with_recipe(text: str, recipe: Recipe) -> tuple[str, list[str]]:
    """The new text, and what to tell the GM of it."""
    merge = _Merge(text, recipe.title)
    for section in outline(recipe.text):
        (merge.add_rule if section.is_rule else merge.add_keys)(section)
    written = "".join(each.text for section in merge.sections for each in section.statements)
    return written, merge.notes


def _begins(path: KeyPath, start: KeyPath) -> bool:
    return path[: len(start)] == start


class _Merge:
    def __init__(self, text: str, title: str):
        self.sections, self.notes = outline(text), list[str]()
        self._label = f"# {title}\n"
        self._labelled: set[Section] = set()
        self._has_appended = False
        self._has_a_base = any(each.path == ("extends",) for each in self._keys())
        self._own_rules = {key_of_rule(each.rule_name) for each in self.sections}

    def add_rule(self, rule: Section) -> None:
        """Blocks that share a name are one rule, so all of them are added or none."""
        note = f"Your rule “{rule.rule_name}” is here already, and stays as it is."
        if key_of_rule(rule.rule_name) not in self._own_rules:
            self._append(rule)
        elif note not in self.notes:
            self.notes.append(note)

    def add_keys(self, section: Section) -> None:
        keys = [each for each in section.statements if each.value]
        if section.path and not any(self._rivals(section.path)):
            return self._append(section)
        for key in keys:
            if key.path not in _OF_THE_PACK:
                self._set(key)
            elif not self._has_a_base and not any(self._rivals(key.path)):
                top = self.sections[0].statements
                top.insert(sum(each.path in _OF_THE_PACK for each in top[:3]), key)

    def _set(self, key: Statement) -> None:
        rivals = self._rivals(key.path)
        if any(each.path == key.path and each.value == key.value for each in rivals):
            return self.notes.append(f"{spelled(key.path)} is set that way already.")
        for rival in rivals:
            self._make_way(rival, key)
        self.sections = self._without_emptied()
        homes = [
            each for each in self.sections if not each.is_rule and _begins(key.path, each.path)
        ]
        home = max(homes, key=lambda each: len(each.path))
        lines = [Statement(f"{spelled(key.path[len(home.path) :])} = {key.value}", 0, key.path)]
        lines[0].value = key.value
        if home not in self._labelled:
            self._labelled.add(home)
            lines.insert(0, Statement("\n" * bool(home.statements) + self._label))
        # A comment just above the next header is about that one.
        ends = [at + 1 for at, each in enumerate(home.statements) if each.path]
        at = len(home.statements) if home is self.sections[-1] else max(ends, default=0)
        home.statements[at:at] = lines

    def _make_way(self, rival: Statement, key: Statement) -> None:
        is_for_all = ".".join(rival.path) in KEYS and not rival.value.startswith("{")
        if is_for_all and key.path[2:] not in ((), ("any",)):
            rival.text = f"{rival.text.partition('=')[0].rstrip()}.any = {rival.value}"
            rival.path += ("any",)
            return
        if rival.value:
            self.notes.append(f"The recipe replaces your {spelled(rival.path)}, now behind a #.")
        rival.text = "".join(f"# {line}\n" for line in rival.text.split("\n")[:-1])
        rival.path, rival.value = (), ""

    def _without_emptied(self) -> list[Section]:
        """A section whose header is now a comment belongs to the one above."""
        kept = self.sections[:1]
        for section in self.sections[1:]:
            if section.statements[0].path:
                kept.append(section)
            else:
                kept[-1].statements += section.statements
        return kept

    def _keys(self) -> list[Statement]:
        plain = (section for section in self.sections if not section.is_rule)
        return [each for section in plain for each in section.statements if each.path]

    def _rivals(self, path: KeyPath) -> list[Statement]:
        """Those that TOML doesn't allow beside a new key or header."""
        return [
            each
            for each in self._keys()
            if _begins(each.path, path) or (each.value and _begins(path, each.path))
        ]

    def _append(self, section: Section) -> None:
        above = self.sections[-1].statements
        if above and above[-1].text.strip():
            above.append(Statement("\n"))
        if not self._has_appended:
            self._has_appended = True
            above.append(Statement(self._label))
        self.sections.append(section)
