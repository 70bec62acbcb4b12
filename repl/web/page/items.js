// Draws the components of a view: piles, groups, counters, dice and the rest.
import { drawBoard } from "./board.js";
import { drawBadge, drawBadges, drawCard, standFor } from "./cards.js";
import { button, element, tint } from "./dom.js";
import { inWords } from "./words.js";

/** A stack of more cards than this shows only its top, until it is spread out. */
const maxSpread = 6;

/**
 * The IDs of the stacks that the player has spread out.
 * @type {Set<string | undefined>}
 */
const spread = new Set();

/**
 * Draws items side by side. Runs of small things, such as counters, share one place.
 * @param {Item[]} items
 * @param {Face[]} faces
 */
export function drawItems(items, faces) {
  /** @type {HTMLElement[]} */
  const drawn = [];
  for (const item of items) {
    if (item.key || (item.series && !item.count)) continue;
    const small = item.kind === "counter" || item.kind === "token";
    if (small && !drawn.at(-1)?.classList.contains("counters")) drawn.push(element("div", "counters"));
    if (small) drawn.at(-1)?.append(drawItem(item, faces));
    else drawn.push(drawItem(item, faces));
  }
  return drawn;
}

/**
 * @param {Item} item
 * @param {Face[]} faces
 * @returns {HTMLElement}
 */
export function drawItem(item, faces) {
  return standFor(drawKind(item, faces), item.id, item.label ?? "");
}

/**
 * @param {Item} item
 * @param {Face[]} faces
 */
function drawKind(item, faces) {
  const label = inWords(item.label ?? "");
  switch (item.kind) {
    case "text":
      return element("p", "remark", item.label, drawBadges(item.badges));
    case "group":
      return drawGroup(item, faces);
    case "pile":
    case "cards":
      return drawPile(item, faces);
    case "board":
      return element("div", "item wide", drawCaption(item), drawBoard(item, faces));
    case "counter":
      return element("div", "counter", element("b", "", item.value), label, drawBadges(item.badges));
    case "token":
      return element("div", "counter", label, element("i", "", inWords(item.value ?? "")), drawBadges(item.badges));
    case "dice":
      return element("div", "item", drawCaption(item), element("div", "dice", ...(item.dice ?? []).map(drawDie)));
    case "mark":
      return element("div", "item", drawCaption(item));
  }
}

/** @param {Item} item */
function drawCaption(item) {
  if (!item.label && !item.badges?.length) return undefined;
  return element("div", "caption", element("span", "label", inWords(item.label ?? "")), drawBadges(item.badges));
}

/**
 * @param {Item} group
 * @param {Face[]} faces
 */
function drawGroup(group, faces) {
  const items = group.items ?? [];
  const members = element("div", `members ${group.layout}`);
  if (group.layout === "tree" && items.length) {
    const branches = items.slice(1).map((item) => element("div", "branch", drawItem(item, faces)));
    members.append(drawItem(items[0], faces));
    if (branches.length) members.append(element("div", "branches", ...branches));
  } else {
    // Something with a titled group on each side stays in the middle, however those grow.
    const titles = items.map((item) => item.kind === "group" && !!item.label);
    members.classList.toggle("flanked", group.layout === "across" && titles.join() === "true,false,true");
    members.append(...drawItems(items, faces));
  }
  const caption = drawCaption(group);
  return element("div", `item group${caption ? " titled" : ""}`, caption, members);
}

/**
 * @param {Item} pile
 * @param {Face[]} faces
 */
function drawPile(pile, faces) {
  // A bag has no top, so it shows a back if it can.
  const cards = (pile.layout === "bag" ? pile.cards?.toSorted((a, b) => a.face - b.face) : pile.cards) ?? [];
  const count = cards.reduce((sum, card) => sum + card.count, 0);
  const shown = element("div", "cards", ...cards.map((card) => drawCard(card, faces, !!pile.short)));
  if (pile.uncounted) shown.append(element("div", "held", element("div", "card back"), element("span", "count", "?")));
  else if (!count) shown.append(element("div", "slot"));
  const caption = drawCaption(pile);
  const drawn = element("div", `item pile ${pile.layout ?? "row"}${count ? "" : " empty"}`, caption, shown);
  drawn.classList.toggle("short", !!pile.short);

  // An open bag is a supply to choose from, so all its kinds of card show if they are few.
  const size = pile.layout === "bag" ? cards.length : count;
  const heaped = pile.layout === "stack" || pile.layout === "bag";
  if (heaped && cards.length > 1 && (size > maxSpread || cards.some((card) => card.face < 0))) {
    drawn.classList.add("heap");
    drawn.classList.toggle("spread", spread.has(pile.id));
    const toggle = button(`${count} cards`, () => {
      const open = drawn.classList.toggle("spread");
      toggle.ariaExpanded = String(open);
      if (open) spread.add(pile.id);
      else spread.delete(pile.id);
    }, "spreader");
    toggle.ariaExpanded = String(spread.has(pile.id));
    toggle.dataset.focus = pile.id;
    drawn.append(toggle);
  }
  return drawn;
}

/** Where the pips of a die lie, by its number, in a square of three by three. */
const pips = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

/** @param {Badge} face */
function drawDie(face) {
  const drawn = tint(element("span", `die${face.colour ? " coloured" : ""}`), face.colour);
  if (/^[1-6]$/.test(face.text)) {
    const spots = pips[Number(face.text)];
    drawn.classList.add("pips");
    drawn.role = "img";
    drawn.ariaLabel = face.text;
    for (let spot = 1; spot <= 9; spot++) drawn.append(element("i", spots.includes(spot) ? "pip" : ""));
  } else {
    drawn.append(drawBadge({ text: face.text, symbol: face.symbol }));
  }
  return standFor(drawn, face.id, face.text);
}
