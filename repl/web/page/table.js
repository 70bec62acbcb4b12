// Draws the table: the shared components, a panel for each seat, and the player's own hand.
import { drawBadges, standFor } from "./cards.js";
import { all, byId, element, redraw, tint } from "./dom.js";
import { drawItems } from "./items.js";
import { number, playerName } from "./words.js";

/** @param {Page} page */
export function drawTable(page) {
  const view = page.table;
  const faces = view.faces ?? [];
  const shared = view.shared ?? [];
  redraw(byId("shared"), [shared, view.text, facesIn(shared, faces)], () => [
    ...drawItems(shared, faces),
    view.text && drawText(view.text),
  ]);

  // The hand that is docked at the bottom is the viewer's, or for the designer that of whoever decides.
  const docked = view.viewer >= 0 ? view.viewer : page.question?.seat;
  const hands = (view.seats[docked ?? -1]?.items ?? []).filter((item) => isHand(item));
  redraw(byId("hand"), [hands, facesIn(hands, faces)], () => drawItems(hands, faces));

  const panels = byId("seats");
  panels.classList.toggle("crowded", view.seats.length > 6);
  while (panels.children.length > view.seats.length) panels.lastChild?.remove();
  while (panels.children.length < view.seats.length) panels.append(element("section", "seat"));
  all(":scope > .seat", panels).forEach((panel, index) => {
    drawSeat(panel, page, index, (view.seats[index].items ?? []).filter((item) => !hands.includes(item)));
  });
}

/** @param {Item} item */
function isHand(item) {
  return item.kind === "pile" && item.layout === "hand" && !!item.cards?.some((card) => card.face >= 0);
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
  tint(panel, seat.colour);
  redraw(panel, [name, tags, scored, seat.points, seat.badges, items, facesIn(items, faces)], () => {
    const heading = element(
      "div",
      "nameplate",
      element("span", "avatar", seat.name),
      element("h2", "", page.players[index].name),
      ...tags.map((tag) => tag && element("span", `tag ${tag.replace(" ", "-")}`, tag)),
      drawBadges(seat.badges),
      scored && element("span", "points", element("b", "", number(seat.points)), seat.points === 1 ? "pt" : "pts"),
    );
    return [standFor(heading, seat.id, name), element("div", "belongings", ...drawItems(items, faces))];
  });
}

/**
 * Marks the things that the last move changed.
 * @param {Set<string>} ids
 */
export function markChanged(ids) {
  for (const thing of all("[data-id]")) thing.classList.toggle("changed", ids.has(thing.dataset.id ?? ""));
}
