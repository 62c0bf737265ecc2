/** pf1's chat message, whose stored rolls are replaced with live ones. */

import { shim } from "./shim.js";

export const messageClass = (ChatMessage, version) =>
  class extends ChatMessage {
    prepareData() {
      const card = version > 10 ? this.system : this.flags.pf1?.metadata;
      if (card?.rolls) card.rolls = live(card.rolls);
      if (version === 10) return;
      this.flags.pf1 ??= {};
      if (!("subject" in this.flags.pf1)) shim(this.flags.pf1, "subject", this.system.subject);
      if (!("metadata" in this.flags.pf1)) shim(this.flags.pf1, "metadata", this.system);
    }

    toObject() {
      const source = super.toObject();
      for (const attack of source.system?.rolls?.attacks ?? []) {
        if (!attack.critConfirm) delete attack.critConfirm;
        for (const key of ["damage", "critDamage"]) if (!attack[key]?.length) delete attack[key];
      }
      if (!source.system?.targets?.length) delete source.system?.targets;
      return source;
    }
  };

function live(data) {
  if (Array.isArray(data)) return data.map(live);
  if (!data || typeof data !== "object") return data;
  if ("class" in data) return Roll.fromData(data);
  return Object.fromEntries(Object.entries(data).map(([key, inner]) => [key, live(inner)]));
}
