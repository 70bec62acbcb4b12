// Draws cards, tiles and badges.
import { element, tint } from "./dom.js";
import { inWords } from "./words.js";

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
  const drawn = element("span", classes, symbol, !(brief && symbol) && inWords(badge.text));
  drawn.title = inWords(badge.text);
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

/**
 * A card's name, unless that only spells out its suit and fields, which are shown anyway.
 * @param {Face} face
 */
function titleOf(face) {
  const fields = face.fields ?? [];
  const spelt = face.suit && face.name.startsWith(face.suit) && fields.length > 0 &&
    fields.every((field) => face.name.includes(field.text));
  return spelt ? face.suit ?? "" : face.name;
}

/** @param {Face} face */
function symbolsOf(face) {
  return (face.fields ?? []).flatMap((field) => field.symbol ?? []).join("");
}

const obviousCorners = ["", "value", "rank"];

/** @param {Face} face */
export function drawFace(face) {
  const plain = !face.text && !face.fields?.length;
  // A card with no text has room to show its fields' symbols large, above their words.
  const emblem = !face.text && symbolsOf(face);
  const fields = (face.fields ?? []).map((field) => (emblem ? { text: field.text } : field));
  const suit = face.symbol ?? (face.name.includes(face.suit ?? "") ? "" : face.suit);
  // The corner may hold one card's cost and another's points, so it says which.
  const unit = !obviousCorners.includes(face.corner_name ?? "") && element("small", "", face.corner_name);
  const drawn = element(
    "div",
    `card${face.text ? " worded" : ""}${plain ? " plain" : ""}`,
    element("div", "band", element("b", "corner", face.corner, unit), element("span", "suit", suit)),
    plain && face.symbol && element("div", "emblem", face.symbol),
    element("div", "name", titleOf(face)),
    emblem && element("div", "emblem", emblem),
    fields.length > 0 && element("div", "fields", ...fields.map((field) => drawBadge(field))),
    face.text && element("div", "text", face.text),
  );
  return tint(drawn, face.colour);
}

/**
 * Draws a card small. Where there is no room for its name, its suit's initial shows beside its colour.
 * @param {Face | undefined} face
 */
export function drawTile(face) {
  if (!face) return element("div", "tile back");
  const symbols = symbolsOf(face);
  const initial = !face.symbol && (face.suit?.charAt(0) ?? (face.corner ? "" : face.short.slice(0, 3)));
  const head = element("b", "head", initial && element("span", "initial", initial), face.corner, face.symbol);
  const name = element("span", "name", titleOf(face));
  return tint(element("div", "tile", head, name, symbols && element("span", "symbols", symbols)), face.colour);
}

/**
 * Draws a card, or several that are alike.
 * @param {Card} card
 * @param {Face[]} faces
 * @param {boolean} small
 */
export function drawCard(card, faces, small) {
  const face = /** @type {Face | undefined} */ (faces[card.face]);
  const whole = () => (face ? drawFace(face) : element("div", "card back"));
  const drawn = element(
    "div",
    `held${card.count > 1 ? " several" : ""}`,
    small ? drawTile(face) : whole(),
    card.count > 1 && element("span", "count", face ? `×${card.count}` : String(card.count)),
    drawBadges(card.badges, small),
  );
  if (face || card.badges) closeups.set(drawn, { face, badges: card.badges ?? [] });
  return standFor(drawn, card.id, face?.name ?? "a face-down card");
}
