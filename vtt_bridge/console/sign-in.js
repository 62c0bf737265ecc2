// The two ways to give a key: a link, and the form.

import { h } from "./dom.js";
import { forget, rememberedTables } from "./keyring.js";
import { button, field, form, submit } from "./ui/controls.js";

/** @import { Pass } from "./keyring.js" */

/** @typedef {Pass & {owner?: string}} Linked With the owner's key, it may have no table. */

const HOW =
  "On the bridge’s own computer, start the bridge again, and it signs you in. Anywhere else, paste" +
  " your table’s link or key here.";

/** Reads a sign-in link, and takes its key out of the address bar and the Back button. */
export function takeLinkedPass() {
  const pass = passIn(location.hash);
  if (location.hash) history.replaceState(null, "", location.pathname);
  return pass;
}

/**
 * What a link lacks is empty. One from a chat may have brackets or a full stop after it.
 * @param {string} text
 * @returns {Linked | undefined}
 */
function passIn(text) {
  const fragment = new URLSearchParams(text.replace(/^.*#|[\s>)\].,;"']+$/g, ""));
  const [table, key, owner] = ["table", "key", "owner"].map((name) => fragment.get(name) ?? "");
  return table || key || owner ? { table, key, owner } : undefined;
}

/**
 * @param {(pass: Linked) => void} signIn Without a key, it uses those that are remembered.
 * @param {Pass} tried
 * @param {string} [problem]
 */
export function showSignIn(signIn, tried, problem) {
  const table = h("input", { value: tried.table, autocapitalize: "none", spellcheck: false });
  const key = h("input", { type: "password", value: tried.key });

  function read() {
    const typed = { table: table.value.trim(), key: key.value.trim() };
    const linked = passIn(typed.key) ?? passIn(typed.table);
    return linked?.key ? { ...linked, table: linked.table || typed.table } : (linked ?? typed);
  }

  /** @param {string} name */
  function remembered(name) {
    const isRetry = problem && name === tried.table && !tried.key;
    const open = () => signIn({ table: name, key: "" });
    const drop = () => {
      forget(name);
      showSignIn(signIn, read());
    };
    return h(
      "div",
      "row remembered",
      isRetry ? button("Try again", open, "primary") : button(`Open ${name}`, open),
      Object.assign(button("Forget", drop, "quiet"), { ariaLabel: `Forget ${name}` }),
    );
  }

  const page = h(
    "main",
    "sign-in panel stack",
    h("img", { src: "console/icon.svg", alt: "", width: 48, height: 48 }),
    h("h1", "", "The GM’s console"),
    problem && h("p", { className: "problem", role: "alert" }, problem),
    ...rememberedTables().map(remembered),
    h("p", "hint", HOW),
    form(
      "stack",
      () => signIn(read()),
      field("Table", table),
      field("Key", key),
      submit("Sign in", "primary"),
    ),
  );
  document.title = "vtt-bridge";
  document.body.replaceChildren(page);
  const first = tried.table ? key : table;
  first.focus();
  first.select();
}
