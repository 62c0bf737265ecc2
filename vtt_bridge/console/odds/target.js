// Who is attacked.

import { h } from "../dom.js";
import { sidePicker } from "./side.js";

const EXAMPLE = { ac: 15, max_hp: 29, con: 15, fort: 6, hit_dice: 4 };

/** @param {import("../table.js").Table} table */
export function targetPicker(table) {
  const { sheet, element } = sidePicker(table, {
    label: "Against",
    unnamed: "These numbers",
    first: EXAMPLE,
    known: () => table.targets,
  });
  const text = (/** @type {string} */ key) => sheet.box(key).text.trim();
  const hitPoints = () => text("hp") || text("max_hp");
  sheet.box("max_hp").control.required = true;
  Object.assign(sheet.box("hp").control, { placeholder: "Unhurt" });
  const leading = h("div", "fields", sheet.box("hp").element, sheet.box("role").element);
  element.append(leading, sheet.element);

  return {
    element,
    sheet,
    read() {
      // Its state follows from its hit points, which may have been changed here.
      const { hp, state, typed, ...keys } = sheet.whole();
      return { name: "The target", ...keys, id: "target", typed: { ...typed, hp: hitPoints() } };
    },
    describe() {
      const figures = `AC ${text("ac") || "unknown"}, ${hitPoints()} hp`;
      return text("name") ? `${text("name")} (${figures})` : figures;
    },
  };
}
