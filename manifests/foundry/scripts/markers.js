// A creature's state, on its token and in the combat tracker.

import { combatantsOf, creatureId } from "./creatures.js";
import { adapter } from "./systems/index.js";

/** @type {import("./systems/adapter.js").Adapter["showState"]} */
export async function showState(actor, before, after) {
  await adapter().showState(actor, before, after);
  const defeated = after.state === "dead";
  if (!defeated && before.state !== "dead") return;
  for (const { combatant } of combatantsOf(creatureId(actor))) await combatant.update({ defeated });
}
