// Draws the table: the shared components, a panel for each seat, and the player's own hand.
import { drawBadges, standFor } from "./cards.js";
import { all, byId, element, redraw, tint } from "./dom.js";
import { drawItems } from "./items.js";
import { number, playerName } from "./words.js";

/**
 * @param {Page} page
 * @param {Badge[]} [roll] The last move's roll of dice.
 */
export function drawTable(page, roll) {
  const view = page.table;
  const faces = view.faces ?? [];
  const boards = (view.shared ?? []).filter((item) => item.kind === "board");
  const shared = withoutRepeatedTops((view.shared ?? []).filter((item) => item.kind !== "board"));
  const everything = flatten([...shared, ...view.seats.flatMap((seat) => seat.items ?? [])]);
  const showsDice = everything.some((item) => item.kind === "dice");
  if (roll && !showsDice) shared.push({ kind: "dice", label: "last roll", dice: roll });
  redraw(byId("boards"), [boards, facesIn(boards, faces)], () => drawItems(boards, faces));
  redraw(byId("shared"), [shared, view.text, facesIn(shared, faces)], () => [
    ...drawItems(shared, faces),
    view.text && drawText(view.text),
  ]);

  // The hand that is docked at the bottom is the viewer's, or for the designer that of whoever decides.
  const docked = view.viewer >= 0 ? view.viewer : page.question?.seat;
  const hands = handsIn(view.seats[docked ?? -1]?.items ?? []);
  redraw(byId("hand"), [hands, facesIn(hands, faces)], () =>
    drawItems(hands.map((hand) => ({ ...hand, short: false })), faces),
  );

  const panels = byId("seats");
  panels.classList.toggle("crowded", view.seats.length > 6);
  while (panels.children.length > view.seats.length) panels.lastChild?.remove();
  while (panels.children.length < view.seats.length) panels.append(element("section", "seat"));
  all(":scope > .seat", panels).forEach((panel, index) => {
    drawSeat(panel, page, index, without(view.seats[index].items ?? [], hands));
  });
}

/**
 * Some items, and all that is in their groups.
 * @param {Item[]} items
 * @returns {Item[]}
 */
function flatten(items) {
  return items.flatMap((item) => [item, ...flatten(item.items ?? [])]);
}

/**
 * Takes the top card off each stack if the game shows that card by itself too, so that it does not look like two.
 * @param {Item[]} items
 * @returns {Item[]}
 */
function withoutRepeatedTops(items) {
  const loose = flatten(items).flatMap((item) => (item.kind === "cards" && item.cards) || []);
  return items.map((item) => {
    const [top, ...rest] = (item.layout === "stack" && item.cards) || [];
    if (!top || !loose.some((card) => card.id === top.id)) return item;
    return { ...item, cards: top.count > 1 ? [{ ...top, count: top.count - 1 }, ...rest] : rest };
  });
}

/**
 * The hands among some items in which a card can be seen.
 * @param {Item[]} items
 * @returns {Item[]}
 */
function handsIn(items) {
  return flatten(items).filter((item) => item.layout === "hand" && item.cards?.some((card) => card.face >= 0));
}

/**
 * @param {Item[]} items
 * @param {Item[]} left Items to leave out, however deep they lie.
 * @returns {Item[]}
 */
function without(items, left) {
  const kept = items.filter((item) => !left.includes(item));
  return kept
    .map((item) => (item.items ? { ...item, items: without(item.items, left) } : item))
    .filter((item) => item.kind !== "group" || item.label || item.items?.length);
}

/** The sizes at which the table can be drawn, largest first. */
const scales = [1.25, 1.12, 1, 0.9];
let scale = 0;

/**
 * Draws the table smaller until it fits a wide screen, if it can. It grows again only when asked to start afresh,
 * so that it keeps still from move to move.
 * @param {boolean} [afresh]
 */
export function fitTable(afresh = false) {
  const felt = byId("felt");
  if (afresh) scale = 0;
  felt.style.setProperty("--scale", String(scales[scale]));
  while (scale < scales.length - 1 && felt.scrollHeight > felt.clientHeight + 1 && !byId("outcome").hasChildNodes()) {
    scale++;
    felt.style.setProperty("--scale", String(scales[scale]));
  }
}

/**
 * The faces that some items show. Their cards hold only indexes, so the items alone do not tell of a change.
 * @param {Item[]} items
 * @param {Face[]} faces
 * @returns {unknown[]}
 */
function facesIn(items, faces) {
  return items.map((item) => [
    item.cards?.map((card) => faces[card.face]),
    item.spaces?.map((space) => space.card && faces[space.card.face]),
    facesIn(item.items ?? [], faces),
  ]);
}

/** @param {string} text */
function drawText(text) {
  return element("details", "own-picture", element("summary", "", "The game's own picture"), element("pre", "", text));
}

/**
 * @param {HTMLElement} panel
 * @param {Page} page
 * @param {number} index
 * @param {Item[]} items
 */
function drawSeat(panel, page, index, items) {
  const seat = page.table.seats[index];
  const faces = page.table.faces ?? [];
  const name = playerName(page, index);
  const current = !!seat.current && !page.outcome;
  const scored = page.table.seats.some((each) => each.points !== 0);
  const tags = [
    index === page.seat && "you",
    !page.players[index].person && page.bots === "playing" && "bot",
    seat.out && "out",
    page.outcome?.scores[index].won && "winner",
    current && "to play",
  ];
  panel.classList.toggle("current", current);
  panel.classList.toggle("out", !!seat.out);
  panel.classList.toggle("mine", index === page.table.viewer);
  panel.ariaLabel = name;
  redraw(panel, [name, tags, scored, seat.colour, seat.points, seat.badges, items, facesIn(items, faces)], () => {
    const heading = element(
      "div",
      "nameplate",
      tint(element("span", "avatar", seat.name), seat.colour),
      element("h2", "", page.players[index].name),
      ...tags.map((tag) => tag && element("span", `tag ${tag.replace(" ", "-")}`, tag)),
      drawBadges(seat.badges),
      scored && element("span", "points", element("b", "", number(seat.points)), seat.points === 1 ? "pt" : "pts"),
    );
    return [standFor(heading, seat.id, name), element("div", "seat-items", ...drawItems(items, faces))];
  });
}

/**
 * Marks the things that the last move changed.
 * @param {Set<string>} ids
 */
export function markChanged(ids) {
  for (const thing of all("[data-id]")) thing.classList.toggle("changed", ids.has(thing.dataset.id ?? ""));
}
