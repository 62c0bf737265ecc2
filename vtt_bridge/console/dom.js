/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. A string child is always text, so a name from a VTT can't become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} [props]
 *   Its properties, or only its classes.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  if (props) Object.assign(element, typeof props === "string" ? { className: props } : props);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A titled region. Its title can take the focus when a focused item leaves it.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} children
 */
export function region(title, className, ...children) {
  const heading = h("h2", { tabIndex: -1 }, title);
  return h("section", { className, ariaLabel: title }, heading, ...children);
}

/**
 * @param {Child} summary
 * @param {Child[]} children
 */
export function fold(summary, ...children) {
  return h("details", "fold", h("summary", "", summary), h("div", "stack", ...children));
}
