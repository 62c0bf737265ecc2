// What the self-check looks at.

import { bridge } from "../bridge.js";
import { playsTurns } from "../combat/turns.js";
import { filledSheet } from "../creatures.js";
import { connection } from "../settings.js";
import { generic } from "../systems/generic.js";
import { keyName } from "../systems/generic-paths.js";
import { adapter } from "../systems/index.js";
import { MODULE, say } from "../words.js";
import { messageOf } from "./controls.js";
import { obstacles } from "./reach.js";
import { activeRivals } from "./rivals.js";
import { statusAdvice } from "./status.js";

/** @typedef {{level: "good" | "warning" | "bad", text: string}} Finding */

const HEALTH_PATIENCE_MS = 3_000;
const GENERATIONS = { oldest: 12, newest: 14 };
const NEEDED_BY_RULES = ["ac", "fort", "con"];

/** @returns {Promise<Record<string, Finding[]>>} By the key of their heading. */
export async function findings() {
  const origin = connection()?.origin;
  const version = origin ? await bridgeVersion(origin) : null;
  return {
    Connection: connectionFindings(origin, version !== null),
    Versions: versionFindings(version),
    Tokens: tokenFindings(),
    Turns: await turnFindings(),
    Modules: moduleFindings(),
  };
}

/**
 * @param {Finding["level"]} level
 * @param {string} key Under `Check`.
 * @param {Record<string, string | number>} [values]
 * @returns {Finding}
 */
function finding(level, key, values) {
  return { level, text: say(`Check.${key}`, values) };
}

/**
 * Null if no bridge answers.
 * @param {string} origin
 */
async function bridgeVersion(origin) {
  try {
    const signal = AbortSignal.timeout(HEALTH_PATIENCE_MS);
    const { status, version } = await (await fetch(`${origin}/health`, { signal })).json();
    return status === "ok" ? String(version) : null;
  } catch {
    return null;
  }
}

/**
 * @param {string | undefined} origin
 * @param {boolean} answers Whether the bridge answered an ordinary request.
 * @returns {Finding[]}
 */
function connectionFindings(origin, answers) {
  const { status, queued } = bridge;
  if (origin && status === "open") return [finding("good", "Connected", { origin })];

  /** @type {Finding[]} */
  const found = [{ level: status === "elsewhere" ? "warning" : "bad", text: statusAdvice() }];
  if (origin && !answers) {
    const causes = obstacles(new URL(location.href), new URL(origin), navigator.userAgent);
    found.push(...causes.map((cause) => finding("warning", `Reach.${cause}`, { origin })));
  } else if (origin && status === "lost") {
    found.push(finding("warning", "Reach.NoSocket", { origin }));
  }
  if (queued) found.push(finding("warning", "Queued", { count: queued }));
  return found;
}

/** @param {string | null} bridgeVersion */
function versionFindings(bridgeVersion) {
  const { generation } = game.release;
  const core = { version: game.version, ...GENERATIONS };
  const system = { title: game.system.title, version: game.system.version };
  const ours = { module: game.modules.get(MODULE)?.version ?? "", bridge: bridgeVersion ?? "" };
  const isKnown = generation >= GENERATIONS.oldest && generation <= GENERATIONS.newest;
  const match = bridgeVersion === null ? "BridgeUnknown" : "Mismatch";
  return [
    isKnown ? finding("good", "Foundry", core) : finding("warning", "UnknownFoundry", core),
    finding("good", adapter() === generic ? "MappedSystem" : "System", system),
    ours.module === ours.bridge ? finding("good", "Match", ours) : finding("warning", match, ours),
  ];
}

function tokenFindings() {
  const tokens = canvas.scene?.tokens.contents ?? [];
  if (!tokens.length) return [finding("warning", "NoTokens")];

  /** One line for each fault, however many goblins share it. @type {Map<string, Fault>} */
  const faults = new Map();
  /** @typedef {Finding & {names: Set<string>}} Fault */
  for (const token of tokens) {
    const fault = faultOf(token);
    if (!fault) continue;
    const names = faults.get(fault.text)?.names ?? new Set();
    faults.set(fault.text, { ...fault, names: names.add(token.name) });
  }
  if (!faults.size) return [finding("good", "TokensRead", { count: tokens.length })];
  return [...faults.values()].map(({ level, text, names }) =>
    finding(level, "TokenFault", { names: [...names].join(", "), fault: text }),
  );
}

/**
 * @param {TokenDocument} token
 * @returns {Finding | null}
 */
function faultOf({ actor }) {
  if (!actor) return finding("warning", "NoActor");
  try {
    const sheet = filledSheet(actor);
    const lacking = NEEDED_BY_RULES.filter((key) => sheet[key] === undefined).map(keyName);
    return lacking.length ? finding("warning", "Lacks", { what: lacking.join(", ") }) : null;
  } catch (error) {
    return { level: "bad", text: messageOf(error) };
  }
}

async function turnFindings() {
  if (!playsTurns()) return [finding("warning", "TurnsOff")];
  const order = bridge.status === "open" && (await bridge.query("table")).order;
  return [
    finding("good", adapter().offersHealingTo ? "TurnsAndItsCard" : "TurnsOn"),
    ...(order ? [finding("warning", "TwoOrders", { fight: order.name })] : []),
  ];
}

function moduleFindings() {
  const found = activeRivals(playsTurns()).map(({ advice, title }) =>
    finding("warning", `Rival.${advice}`, { title }),
  );
  return found.length ? found : [finding("good", "Rival.None")];
}
