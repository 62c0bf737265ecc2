// Who is attacked.

import { h } from "../dom.js";
import { toggle } from "../ui/controls.js";
import { groupPicker } from "./group.js";
import { sidePicker } from "./side.js";

const EXAMPLE = { ac: 15, max_hp: 29, con: 15, fort: 6, hit_dice: 4 };

/** @param {import("../table.js").Table} table */
export function targetPicker(table) {
  const { sheet, element, read, hitPoints, id } = sidePicker(table, {
    label: "Against",
    unnamed: "These numbers",
    first: EXAMPLE,
    known: () => table.targets,
  });
  const text = (/** @type {string} */ key) => sheet.box(key).text.trim();
  sheet.box("max_hp").control.required = true;
  element.append(sheet.element);

  const [several, group] = [toggle(), groupPicker(table)];
  const [single, many] = [h("fieldset", "", element), h("fieldset", "", group.element)];
  function showChosen() {
    // Disabled too, or an empty box that nobody can see would hold up the form.
    single.hidden = single.disabled = several.checked;
    many.hidden = many.disabled = !several.checked;
  }
  several.onchange = showChosen;
  showChosen();

  return {
    element: h("div", "stack", h("label", "check", several, "The party, or several"), single, many),
    sheet,
    areSeveral: () => several.checked,
    ids: () => (several.checked ? group.read().map((each) => each.id) : [id() || "target"]),
    read() {
      if (several.checked) return { targets: group.read() };
      return { target: { name: "The target", ...read("target") } };
    },
    describe() {
      if (several.checked) return group.describe();
      const figures = `AC ${text("ac") || "unknown"}, ${hitPoints()} hp`;
      return text("name") ? `${text("name")} (${figures})` : figures;
    },
  };
}
