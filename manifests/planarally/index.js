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
  if (!isNamed(id)) {
    const isATemplate = TEMPLATES.includes(game.getShape(id)?.type ?? "");
    return isATemplate
      ? [actionsOn("this area", `area #${game.getGlobalId(id)?.slice(0, 8)}`)]
      : [];
  }
  const names = [...game.systemsState.selected.reactive.selected].filter(isNamed).map(nameOf);
  if (names.includes(undefined)) {
    return owns(id) ? [item("Token or name hidden: roll in the console", () => {})] : [];
  }
  const targets = names.join(", ");
  if (names.length > 1) return [actionsOn("these", targets)];
  return [...onOne(id, targets), ...(owns(id) ? forItsOwner(id, targets) : [])];
}

/** @type {(id: LocalId, target: string) => Section[]} */
function onOne(id, target) {
  const [actor, parties] = [whoActs(), partiesOf(target)];
  const inTurn = says(`Attack ${target} on this turn`, `!attack ${target}`);
  if (id === actor?.id) return [inTurn, actionsOn(target, target)];
  return [
    inTurn,
    ...(actor ? [says(`${actor.name} attacks ${target}`, `!attack ${parties}`)] : []),
    actionsOn(target, target, [
      says("One attack", `!attack ${parties}: one attack`),
      says("Attack with my own d20s", `!throw ${parties}`),
      says("The rest of the last attack", `!continue ${target}`),
    ]),
  ];
}

/** @type {(id: LocalId, name: string) => Section[]} */
function forItsOwner(id, name) {
  const isChosen = id === whoActs()?.id;
  const choose = item(`${isChosen ? "Stop acting" : "Act"} as ${name}`, () => {
    chosen = isChosen ? undefined : id;
    game.systems.selected.clear(); // the menu is built anew only when the selection changes
  });
  return [
    ...(id === soleToken() ? [] : [choose]),
    ...(hasAPlayer(id) ? [says(`Throw ${name}'s save`, `!save ${name}`)] : []),
  ];
}

/** @type {(title: string, targets: string, first?: Section[]) => Section} */
function actionsOn(title, targets, first = []) {
  const [actor, start] = [whoActs(), `!use ${partiesOf(targets)}: `];
  const typed = item("Type a name or a line…", () => {
    const line = prompt("Type the name of an attack or spell, such as bite, or a whole line.");
    if (line?.trim()) say(start + line);
  });
  const lines = actor ? openLines(actor.id).map((line) => says(line, start + line)) : [];
  return {
    title: `${actor?.name ?? "This turn"}'s actions on ${title}`,
    subitems: [...first, ...lines, typed],
  };
}

/** Without an actor, the bridge goes by whose turn it is. @param {string} targets */
function partiesOf(targets) {
  const actor = whoActs();
  return actor ? `${actor.name} > ${targets}` : targets;
}

function whoActs() {
  const id = chosen ?? soleToken();
  const name = id === undefined ? undefined : nameOf(id);
  return id !== undefined && name ? { id, name } : undefined;
}

/** A player who has just one need not choose it. */
function soleToken() {
  const ids = [...game.systemsState.properties.readonly.data.keys()];
  const own = ids.filter((id) => isNamed(id) && owns(id));
  return own.length === 1 ? own[0] : undefined;
}

/** A PC's are in its custom data. A click must not post a monster's. @param {LocalId} id */
function openLines(id) {
  if (!hasAPlayer(id)) return [];
  return (game.systemsState.customData.readonly.data.get(id) ?? [])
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
  // To read the reactive copy has the menu built anew if a selected token is hidden or renamed.
  const { reactive, readonly } = game.systemsState.properties;
  const token = reactive.data.get(id) ?? readonly.data.get(id);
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
