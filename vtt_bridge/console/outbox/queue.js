// The queue in view: what is yet to be sent, and what was refused while the GM had moved on.

import { openSheet } from "../creatures/edit.js";
import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";

/** @import { Table } from "../table.js" */
/** @import { Entry } from "./outbox.js" */

/** @param {Table} table */
export function queuePanel(table) {
  const list = h("ol");
  const element = h("section", { className: "queue", ariaLabel: "Not sent", hidden: true }, list);
  const show = keyedList(
    list,
    (/** @type {Entry} */ { message, refusal }) => `${message.id} ${refusal}`,
    (entry) => (entry.refusal ? refused(table, entry) : waiting(table, entry)),
  );
  function update() {
    element.hidden = !table.outbox.late.length;
    show(table.outbox.late);
  }
  table.on("queue", update);
  update();
  return element;
}

/**
 * @param {Table} table
 * @param {Entry} entry
 */
function waiting({ outbox }, entry) {
  const cancel = button("Cancel", () => outbox.discard([entry]), "quiet");
  return {
    element: h("li", "item", h("span", "", entry.label), cancel),
    update() {
      cancel.hidden = outbox.sending === entry;
    },
  };
}

/**
 * @param {Table} table
 * @param {Entry} entry
 */
function refused(table, entry) {
  const { outbox } = table;
  const { label, refusal, message } = entry;
  function correct() {
    openSheet(table, Object(message.target).id, message);
    outbox.discard([entry]);
  }
  const element = h(
    "li",
    "item refused",
    h("span", { role: "alert" }, h("strong", "", `Not done: ${label}. `), refusal),
    message.type === "observe" && button("Correct it…", correct, "quiet"),
    button("Send it now", () => outbox.retry(entry), "quiet"),
    button("Discard", () => outbox.discard([entry]), "quiet"),
  );
  return { element };
}
