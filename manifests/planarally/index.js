/**
 * Adds to the right-click menu of tokens and templates. Each item only types one of the bridge's
 * commands in chat, so this knows no rule, and no number that its browser didn't have.
 *
 * @import { Game, LocalId, Section } from "./planarally.d.ts"
 */

const LONGEST_TITLE = 48;
const TEMPLATES = ["circle", "rect", "polygon"];

/** @type {Game} */
let game;
/** A right-click replaces the selection, so who acts is remembered. @type {LocalId | undefined} */
let chosen;

export const events = {
  /** @param {Game} opened */
  initGame(opened) {
    // This comes again whenever the user returns from the dashboard, and entries are never removed.
    if (!game) opened.ui.shape.registerContextMenuEntry(menuOf);
    game = opened;
  },
  loadLocation() {
    chosen = undefined;
  },
};

/** @type {(id: LocalId) => Section[]} */
function menuOf(id) {
  const actor = chosen === undefined ? undefined : nameOf(chosen);
  const selected = [...game.systemsState.selected.reactive.selected];
  if (!isNamed(id)) {
    const isATemplate = TEMPLATES.includes(game.getShape(id)?.type ?? "");
    const area = `area #${game.getGlobalId(id)?.slice(0, 8)}`;
    return isATemplate && actor ? [uses(`${actor}, on this area`, actor, area)] : [];
  }
  const names = selected.filter(isNamed).map(nameOf);
  if (names.includes(undefined)) {
    return owns(id) ? [item("Hidden from the players: roll in the console", () => {})] : [];
  }
  const targets = names.join(", ");
  if (names.length > 1) return actor ? [uses(`${actor}, on these`, actor, targets)] : [];
  return [...onOne(id, targets, actor), ...(owns(id) ? forItsOwner(id, targets) : [])];
}

/** @type {(id: LocalId, target: string, actor?: string) => Section[]} */
function onOne(id, target, actor) {
  const inTurn = says(`Attack ${target} on this turn`, `!attack ${target}`);
  if (!actor) return [inTurn];
  if (id === chosen) return [inTurn, uses(`${actor}, on itself`, actor, target)];
  const parties = `${actor} > ${target}`;
  return [
    inTurn,
    says(`${actor} attacks ${target}`, `!attack ${parties}`),
    uses(`${actor}, on ${target}`, actor, target, [
      says("One attack", `!attack ${parties}: one attack`),
      says("Attack with my own d20s", `!throw ${parties}`),
      says("The rest of the last attack", `!continue ${target}`),
    ]),
  ];
}

/** @type {(id: LocalId, name: string) => Section[]} */
function forItsOwner(id, name) {
  const choose = item(`Act as ${name}`, () => {
    chosen = id;
    game.systems.selected.clear(); // the menu is built anew only when the selection changes
  });
  return [...(id === chosen ? [] : [choose]), says(`Throw ${name}'s save`, `!save ${name}`)];
}

/**
 * A PC's lines are in its custom data. A monster's are the bridge's secret, and are used by name.
 *
 * @type {(title: string, actor: string, targets: string, first?: Section[]) => Section}
 */
function uses(title, actor, targets, first = []) {
  const start = `!use ${actor} > ${targets}: `;
  const other = item("Something else…", () => {
    const line = prompt(`What does ${actor} use? Type its name, such as bite, or a whole line.`);
    if (line?.trim()) say(start + line);
  });
  return { title, subitems: [...first, ...openLines().map((l) => says(l, start + l)), other] };
}

/** Of the chosen token, unless it is the DM's: then a click would post a monster's numbers. */
function openLines() {
  if (chosen === undefined || !hasAPlayer(chosen)) return [];
  return (game.systemsState.customData.readonly.data.get(chosen) ?? [])
    .filter(({ name, kind }) => kind === "text" && /^attack(s| lines)$/i.test(name.trim()))
    .flatMap(({ value }) => String(value).split(" | "))
    .filter((line) => line.trim());
}

/** @param {LocalId} id */
function hasAPlayer(id) {
  const { access } = game.systems;
  const { players } = game.systemsState.players.raw;
  const isAPlayers = (/** @type {{name: string, role: number}} */ { name, role }) =>
    role === 0 && access.getAccess(id, name)?.edit;
  return access.getDefault(id).edit || [...players.values()].some(isAPlayers);
}

/** Chat is public, so a token that the players can't see has none. @param {LocalId} id */
function nameOf(id) {
  const { groups } = game.systems;
  const token = game.systemsState.properties.readonly.data.get(id);
  if (!token?.nameVisible || token.isInvisible || game.getShape(id)?.layerName !== "tokens") return;
  const badge = token.showBadge && groups.getGroupId(id) ? groups.getBadgeCharacters(id) : "";
  return `${token.name} ${badge}`.trim();
}

/** @param {LocalId} id */
function isNamed(id) {
  const name = game.systemsState.properties.readonly.data.get(id)?.name.trim();
  return Boolean(name) && name !== "Unknown Shape";
}

/** @param {LocalId} id */
function owns(id) {
  return game.systems.access.hasAccessTo(id, "edit");
}

/** @type {(title: string, command: string) => Section} */
function says(title, command) {
  return item(title, () => say(command));
}

/** @type {(title: string, act: () => void) => Section} */
function item(title, act) {
  return {
    title: title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE)}…` : title,
    action() {
      act();
      return true; // closes the menu
    },
  };
}

/** Chat shows Markdown, and the bridge reads what it shows. @param {string} command */
function say(command) {
  // A game that is served over plain HTTP has no `crypto.randomUUID`.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const author = game.systems.players.getCurrentPlayer()?.name ?? "?";
  game.systems.chat.addMessage(id, author, [command.replace(/[\\`*_[\]<&~]/g, "\\$&")], true);
}
