import { newId } from "../link.js";
import { nameOf } from "../table.js";
import { command } from "../ui/controls.js";
import { showDone } from "../ui/notice.js";
import { counted } from "../words.js";

const MOST_REMOVED = 100;

/**
 * @param {import("../table.js").Table} table
 * @param {import("../protocol.js").Creature[]} creatures
 */
export async function remove(table, creatures) {
  const [id, going] = [newId(), creatures.slice(0, MOST_REMOVED)];
  const who = going.length > 1 ? counted(going.length, "creature") : going.map(nameOf).join();
  const message = { type: "remove", id, creatures: going.map((creature) => creature.id) };
  if (!(await table.send(message, `Remove ${who}`))) return;
  const undo = () => table.send({ type: "undo", of: id }, `Bring back ${who}`);
  showDone(`Removed ${who}.`, command("Undo", undo));
}
