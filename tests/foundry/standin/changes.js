/** Applies the world's changes to this page's documents, and fires their hooks. */

import { documents } from "./document.js";
import { Hooks } from "./hooks.js";

export function add(uuid, source) {
  const kind = uuid.split(".").at(-2);
  const document = new CONFIG[kind].documentClass(uuid, source);
  documents.set(uuid, document);
  return document;
}

export function apply({ action, uuid, data, options, userId }) {
  const combat = documents.get(uuid.match(/^Combat\.\w+/)?.[0]);
  const prior = combat?.current;
  const document = documents.get(uuid) ?? add(uuid, data);
  const kind = document.documentName;
  if (action === "delete") {
    for (const key of documents.keys()) if (`${key}.`.startsWith(`${uuid}.`)) documents.delete(key);
  } else {
    document.updateSource(action === "update" ? data : {});
  }
  refreshDependants(document);

  if (kind === "Setting") document.announce();
  if (kind === "User" && action === "update") {
    if ("active" in data && !document.isSelf) Hooks.callAll("userConnected", document, data.active);
  } else if (action === "update") {
    Hooks.callAll(`update${kind}`, document, { ...data, _id: document.id }, options, userId);
  } else {
    Hooks.callAll(`${action}${kind}`, document, options, userId);
  }
  if (combat && documents.has(combat.uuid)) combat.announceTurn(prior);
}

function refreshDependants(document) {
  if (["ActiveEffect", "Item"].includes(document.documentName)) document.parent._initialize();
  if (document.documentName !== "Actor" || document.isToken) return;
  for (const token of document.getActiveTokens(false, true)) token.actor?._initialize();
}
