// Builds elements. Text only ever becomes text nodes, so nothing that a game or a guest writes is markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  fill(made, ...children);
  return made;
}

/**
 * Replaces an element's children, leaving out those that are empty.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children) {
    if (child) parent.append(child);
  }
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {string} [classes]
 */
export function button(text, action, classes = "") {
  const made = element("button", classes, text);
  made.type = "button";
  made.dataset.focus = text;
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {[value: string, text: string][]} entries
 * @param {string} chosen
 * @param {(value: string) => unknown} action
 * @param {string} name
 */
export function select(entries, chosen, action, name) {
  const made = element("select", "");
  for (const [value, text] of entries) made.append(new Option(text, value, false, value === chosen));
  made.ariaLabel = name;
  made.dataset.focus = name;
  made.addEventListener("change", () => action(made.value));
  return made;
}

/**
 * Returns an element of index.html.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} target
 * @param {string | undefined} colour
 */
export function tint(target, colour) {
  if (colour) target.style.setProperty("--colour", colour);
  return target;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws an element if its data has changed, and keeps the keyboard's focus on the same control.
 * @param {HTMLElement} target
 * @param {unknown} data
 * @param {() => Child[]} draw
 */
export function redraw(target, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(target) === key) return;
  drawnFrom.set(target, key);
  const focused = all(":focus", target)[0]?.dataset.focus;
  fill(target, ...draw());
  const twin = all("[data-focus]", target).find((each) => each.dataset.focus === focused);
  twin?.focus({ preventScroll: true });
}

let toastTimer = 0;

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  const shown = byId("toast");
  shown.textContent = message;
  shown.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (shown.hidden = true), 3000 + 40 * message.length);
}
