// Joining a PlanarAlly game. The owner's bridge does it itself; anyone else runs a command.

import { tableLink } from "../addresses.js";
import { h } from "../dom.js";
import { command, field, form, submit, toggle } from "../ui/controls.js";
import { addressToCopy } from "../ui/copying.js";
import { connectionLight, steps, words } from "./steps.js";

/** @import { Owner } from "../owner.js" */
/** @import { JoinedGame } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const WATCH_MS = 1_000;

/**
 * @param {Table} table
 * @param {Owner} owner
 */
export function planarAllySteps(table, owner) {
  const byCommand = h(
    "div",
    "stack",
    words`On your own computer, run ${h("code", "", "vtt-bridge planarally")} and leave it running. It asks for the game’s address, that account and its password, and this link.`,
    addressToCopy("console’s link", tableLink(table.pass)),
  );
  const [joining, joined] = [joiningForm(table, owner), joinedGame(table, owner)];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let watch;

  owner.watch(() => {
    const games = owner.state?.planarally ?? {};
    const game = Object.hasOwn(games, table.name) ? games[table.name] : undefined;
    byCommand.hidden = owner.isSignedIn;
    joining.element.hidden = !owner.state || Boolean(game && game.state !== "failed");
    joined.element.hidden = !game;
    clearTimeout(watch);
    if (!game) return;
    joining.suggest(game);
    joined.show(game);
    if (game.state === "failed") return;
    watch = setTimeout(() => joined.element.offsetParent && owner.refresh(), WATCH_MS);
  });
  // The watching ends while it is out of sight.
  new IntersectionObserver(([seen]) => seen?.isIntersecting && owner.refresh()).observe(
    joined.element,
  );

  return [
    steps(
      [
        words`In a private window of your browser, register a PlanarAlly account for the bridge. As that account, open your game’s invitation link, which is under ${"DM Settings"}.`,
      ],
      [words`As yourself, set that account’s role to ${"DM"} in ${"DM Settings"}.`],
      [byCommand, joining.element, joined.element],
    ),
    connectionLight(table, "PlanarAlly", "Reload its page, and type !help in its chat."),
  ];
}

/**
 * @param {Table} table
 * @param {Owner} owner
 */
function joiningForm(table, owner) {
  const typed = { required: true, autocapitalize: "none", spellcheck: false };
  const game = h("input", { ...typed, placeholder: "http://127.0.0.1:8000/game/YOU/YOUR-GAME" });
  const account = h("input", typed);
  const password = h("input", { type: "password", required: true, autocomplete: "new-password" });
  const [menu, remember] = [Object.assign(toggle(), { checked: true }), toggle()];

  function join() {
    return owner.change("join_planarally", {
      table: table.name,
      game: game.value,
      account: account.value.trim(),
      password: password.value,
      menu: menu.checked,
      remember: remember.checked,
    });
  }

  const element = form(
    "stack",
    join,
    h("p", "", "Tell the bridge where the game is, and how to log in."),
    field("The game’s address, as your browser shows it", game),
    h("div", "fields", field("The bridge’s account", account), field("Its password", password)),
    h("label", "check", menu, "Add the bridge to the tokens’ right-click menu"),
    h("label", "check", remember, "Join again whenever the bridge starts"),
    h("p", "hint", "To join again, the bridge keeps the password unencrypted in its data folder."),
    h("div", "row", submit("Join the game", "primary")),
  );
  return {
    element,
    /** @param {JoinedGame} known */
    suggest(known) {
      if (known.state === "connected") password.value = "";
      if (game.value) return;
      [game.value, account.value] = [known.game, known.account];
      [menu.checked, remember.checked] = [known.menu, known.remember];
    },
  };
}

/**
 * @param {Table} table
 * @param {Owner} owner
 */
function joinedGame(table, owner) {
  const [summary, problem] = [h("p"), h("p", { className: "problem", role: "alert" })];
  const leave = command("", () => owner.change("leave_planarally", { table: table.name }));
  const list = h("ul");
  const title = h("p", "hint", "The GM’s log, which only you can see:");
  const notes = h("div", "told-notes", title, list);
  let shown = "";
  return {
    element: h("div", "stack", summary, problem, notes, h("div", "row", leave)),
    /** @param {JoinedGame} game */
    show(game) {
      // Or a screen reader would repeat the problem, and a selection be lost, at every look.
      if (shown === JSON.stringify(game)) return;
      shown = JSON.stringify(game);
      const [isIn, hasFailed] = [game.state === "connected", game.state === "failed"];
      const again = game.remember ? " It joins again whenever it starts." : "";
      summary.textContent = `The bridge is ${isIn ? "in" : "joining"} the game “${game.name}” as ${game.account}.${again}`;
      summary.hidden = hasFailed;
      problem.textContent = game.problem;
      problem.hidden = !game.problem;
      list.replaceChildren(...game.notes.map((note) => h("li", "", note)));
      notes.hidden = !game.notes.length;
      list.scrollTop = list.scrollHeight;
      leave.textContent = hasFailed ? "Forget this game" : "Leave the game";
    },
  };
}
