// The pack's switches, drawn from its own descriptions, so that a new one needs no change here.

import { h } from "../dom.js";
import { say } from "../words.js";
import { button, checkbox, field, group, hint } from "./controls.js";

/** @import { RuleKey, RuleSection, RuleValue } from "../protocol.js" */

/** @typedef {(options: Record<string, boolean | null>) => unknown} SetOptions */

/** Their names alone may say little, so each has its summary under it. */
const OWN_RULES = "rule";

/**
 * @param {RuleSection[]} sections
 * @param {SetOptions} setOptions
 */
export function switchGroups(sections, setOptions) {
  return sections.flatMap(({ name, title, keys }) => {
    const rows = keys
      .filter(({ kind }) => kind === "flag")
      .flatMap((key) => [
        ...key.values.map((value) => switchRow(key, value, setOptions)),
        name === OWN_RULES && hint(key.description),
      ]);
    return rows.length ? [group(title, ...rows)] : [];
  });
}

/**
 * @param {RuleKey} key
 * @param {RuleValue} value
 * @param {SetOptions} setOptions
 */
function switchRow({ title, description }, value, setOptions) {
  const { path, only_for, pack_value, changed } = value;
  const whom = only_for === "pc" ? say("Token.Role.pc") : only_for;
  const label = whom ? say("Panel.OnlyFor", { title, whom }) : title;
  const box = checkbox(value.value === true, (on) =>
    setOptions({ [path]: on === pack_value ? null : on }),
  );
  box.name = path;
  const restore = button(say("Panel.Restore"), () => setOptions({ [path]: null }));
  restore.ariaLabel = say("Panel.RestoreRule", { label });
  const className = changed ? "vtt-row vtt-changed" : "vtt-row";
  return h("div", { className, title: description }, field(label, box), changed && restore);
}
