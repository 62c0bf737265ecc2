// The manual's recipes, to search and choose from.

import { fold, h } from "../dom.js";
import { command, openDialog } from "../ui/controls.js";

/** @import { Recipe } from "./types.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {string} title
 * @param {string} verb
 * @param {(recipe: Recipe) => unknown} take The dialog stays until this has ended well.
 */
export async function chooseRecipe(table, title, verb, take) {
  const { recipes } = await table.query("recipes");
  const search = h("input", { type: "search", ariaLabel: "Search the recipes" });
  search.placeholder = "Search: fumble, hero points, death…";
  const list = h("div", "stack recipes");

  /** @param {Recipe} recipe */
  function row(recipe) {
    const choose = command(verb, async () => {
      await take(recipe);
      dialog.close();
    });
    choose.ariaLabel = `${verb}: ${recipe.title}`;
    const about = recipe.about && h("p", "hint", recipe.about);
    const text = fold("Its lines", h("pre", "", recipe.text.trimEnd()));
    return h("div", "recipe", h("div", "", h("strong", "", recipe.title), about, text), choose);
  }

  search.oninput = show;
  function show() {
    const found = recipes.filter((recipe) => hasWords(Object.values(recipe), search.value));
    list.replaceChildren(
      ...found.flatMap((recipe, at) =>
        recipe.group === found[at - 1]?.group
          ? row(recipe)
          : [h("h3", "", recipe.group), row(recipe)],
      ),
    );
  }
  show();
  const dialog = openDialog(title, search, list, h("p", "empty", "No recipe has those words."));
  // On a phone, the keyboard would hide the list.
  if (matchMedia("(pointer: fine)").matches) search.focus();
}

/**
 * @param {string[]} texts
 * @param {string} words
 */
export function hasWords(texts, words) {
  const all = texts.join(" ").toLowerCase();
  return words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
