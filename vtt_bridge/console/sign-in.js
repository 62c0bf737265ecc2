import { h } from "./dom.js";
import { rememberedPasses } from "./keyring.js";
import { button, field, form, submit } from "./ui/controls.js";

/** @import { Pass } from "./keyring.js" */

/**
 * @param {(pass: Pass) => void} signIn
 * @param {string} [problem]
 */
export function signInPage(signIn, problem) {
  const table = h("input", { value: "default", required: true, autocapitalize: "none" });
  const key = h("input", { type: "password", required: true });
  return h(
    "main",
    "sign-in panel stack",
    h("img", { src: "console/icon.svg", alt: "", width: 48, height: 48 }),
    h("h1", "", "The GM’s console"),
    h("p", "hint", "Open the link that the bridge printed with your key, or type the key here."),
    problem && h("p", { className: "problem", role: "alert" }, problem),
    form(
      "stack",
      () => signIn({ table: table.value.trim(), key: key.value.trim() }),
      field("Table", table),
      field("Key", key),
      submit("Sign in", "primary"),
    ),
    ...rememberedPasses().map((pass) => button(`Open ${pass.table}`, () => signIn(pass))),
  );
}
