// The manual's recipes, to search and choose from.

import { fold, h } from "../dom.js";
import { command, openDialog, select } from "../ui/controls.js";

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
  const groups = [...new Set(recipes.map(({ group }) => group))];
  const kind = select([["", `All ${recipes.length} recipes`]]);
  kind.append(...groups.map((group) => new Option(group)));
  kind.ariaLabel = "Kind of recipe";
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

  function show() {
    const some = recipes.filter(({ group }) => !kind.value || group === kind.value);
    const shelves = search.value.trim()
      ? matches(some, search.value)
      : groups.map((title) => ({ title, found: some.filter(({ group }) => group === title) }));
    list.replaceChildren(
      ...shelves.flatMap(({ title, found }) =>
        found.length ? [h("h3", "", title), ...found.map(row)] : [],
      ),
    );
    list.scrollTop = 0;
  }
  search.oninput = kind.onchange = show;
  show();
  const none = h("p", "empty", "No recipe has those words.");
  const dialog = openDialog(title, h("div", "recipe-search", search, kind), list, none);
  // On a phone, the keyboard would hide the list.
  if (matchMedia("(pointer: fine)").matches) search.focus();
}

/**
 * Those that are named for the words come before those that only mention them.
 * @param {Recipe[]} recipes
 * @param {string} words
 */
function matches(recipes, words) {
  const named = recipes.filter(({ title }) => hasWords([title], words));
  const others = recipes.filter((it) => !named.includes(it) && hasWords(Object.values(it), words));
  return [
    { title: "By name", found: named },
    { title: "With those words in them", found: others },
  ];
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
