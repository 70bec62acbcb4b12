// Draws cards, tiles and badges.
import { element, tint } from "./dom.js";

/**
 * Makes an element stand for a thing in the view, so that it can be lit and pointed at.
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {string | undefined} id
 * @param {string} name What a screen reader says when it is lit.
 */
export function standFor(target, id, name) {
  if (id) target.dataset.id = id;
  target.dataset.name = name;
  return target;
}

/**
 * @param {Badge} badge
 * @param {boolean} [brief] Lets its symbol stand for its text.
 */
export function drawBadge(badge, brief = false) {
  const symbol = badge.symbol && element("span", "symbol", badge.symbol);
  const classes = `badge${badge.id ? " token" : ""}${badge.colour ? " coloured" : ""}${brief ? " brief" : ""}`;
  const drawn = element("span", classes, symbol, !(brief && symbol) && badge.text);
  drawn.title = badge.text;
  return standFor(tint(drawn, badge.colour), badge.id, badge.text);
}

/**
 * @param {Badge[] | undefined} badges
 * @param {boolean} [brief]
 */
export function drawBadges(badges, brief = false) {
  return badges?.length ? element("span", "badges", ...badges.map((badge) => drawBadge(badge, brief))) : undefined;
}

/**
 * What to show when a player looks closely at a card or a space.
 * @type {WeakMap<Element, { face?: Face, badges: Badge[], place?: string }>}
 */
export const closeups = new WeakMap();

/** @param {Face} face */
export function drawFace(face) {
  const plain = !face.text && !face.fields?.length;
  const suit = face.symbol ?? (face.name.includes(face.suit ?? "") ? "" : face.suit);
  const drawn = element(
    "div",
    `card${face.text ? " worded" : ""}${plain ? " plain" : ""}`,
    element("div", "band", element("b", "corner", face.corner), element("span", "suit", suit)),
    plain && face.symbol && element("div", "emblem", face.symbol),
    element("div", "name", face.name),
    !!face.fields?.length && element("div", "fields", ...face.fields.map((field) => drawBadge(field))),
    face.text && element("div", "text", face.text),
  );
  return tint(drawn, face.colour);
}

/**
 * Draws a card, or several that are alike.
 * @param {Card} card
 * @param {Face[]} faces
 */
export function drawCard(card, faces) {
  const face = /** @type {Face | undefined} */ (faces[card.face]);
  const drawn = element(
    "div",
    `held${card.count > 1 ? " several" : ""}`,
    face ? drawFace(face) : element("div", "card back"),
    card.count > 1 && element("span", "count", face ? `×${card.count}` : String(card.count)),
    drawBadges(card.badges),
  );
  if (face) closeups.set(drawn, { face, badges: card.badges ?? [] });
  return standFor(drawn, card.id, face?.name ?? "a face-down card");
}

/**
 * Draws a card that lies on a space of a board.
 * @param {Card} card
 * @param {Face[]} faces
 */
export function drawTile(card, faces) {
  const face = /** @type {Face | undefined} */ (faces[card.face]);
  if (!face) return standFor(element("div", "tile back"), card.id, "a face-down card");
  const head = [face.corner, face.symbol].filter(Boolean).join(" ");
  const symbols = (face.fields ?? []).map((field) => field.symbol).filter(Boolean).join(" ");
  const drawn = element(
    "div",
    "tile",
    element("b", "head", head || face.short),
    element("span", "name", face.name),
    symbols && element("span", "symbols", symbols),
  );
  return standFor(tint(drawn, face.colour), card.id, face.name);
}
