// Draws boards of squares, hexes and linked places. Lengths are in cells, the distance between neighbours.
import { closeups, drawBadge, drawBadges, drawTile, standFor } from "./cards.js";
import { element, tint } from "./dom.js";

const hexHeight = 2 / Math.sqrt(3);
const svg = "http://www.w3.org/2000/svg";

/**
 * @param {Item} board
 * @param {Face[]} faces
 */
export function drawBoard(board, faces) {
  const spaces = board.spaces ?? [];
  if (!spaces.length) return element("div", "slot", "empty");
  const left = spaces.reduce((least, space) => Math.min(least, space.x), Infinity) - 0.5;
  const right = spaces.reduce((most, space) => Math.max(most, space.x), -Infinity) + 0.5;
  const half = board.layout === "hex" ? hexHeight / 2 : 0.5;
  const top = spaces.reduce((least, space) => Math.min(least, space.y), Infinity) - half;
  const bottom = spaces.reduce((most, space) => Math.max(most, space.y), -Infinity) + half;

  const drawn = element("div", `board ${board.layout}`);
  drawn.style.setProperty("--columns", String(right - left));
  drawn.style.setProperty("--rows", String(bottom - top));
  /** @type {(thing: HTMLElement, x: number, y: number) => void} */
  const place = (thing, x, y) => {
    thing.style.setProperty("--x", String(x - left));
    thing.style.setProperty("--y", String(y - top));
    drawn.append(thing);
  };

  if (board.links?.length) {
    const roads = document.createElementNS(svg, "svg");
    roads.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    drawn.append(roads);
    const spaceById = new Map(spaces.map((space) => [space.id, space]));
    for (const link of board.links) {
      const [from, to] = [spaceById.get(link.from), spaceById.get(link.to)];
      if (!from || !to) continue;
      roads.append(drawRoad(link, from, to));
      const sign = element("div", "link", drawBadges(link.badges, true));
      place(standFor(sign, link.id, `${from.name} to ${to.name}`), (from.x + to.x) / 2, (from.y + to.y) / 2);
    }
  }
  for (const space of spaces) place(drawSpace(space, faces), space.x, space.y);
  return element("div", "board-frame", drawn);
}

/**
 * @param {Link} link
 * @param {Space} from
 * @param {Space} to
 */
function drawRoad(link, from, to) {
  const road = document.createElementNS(svg, "path");
  road.setAttribute("d", `M${from.x} ${from.y}L${to.x} ${to.y}`);
  return tint(road, link.badges?.findLast((badge) => badge.colour)?.colour);
}

/**
 * @param {Space} space
 * @param {Face[]} faces
 */
function drawSpace(space, faces) {
  const badges = [...(space.card?.badges ?? []), ...(space.badges ?? [])];
  const piece = space.piece && drawBadge(space.piece, true);
  piece?.classList.add("piece");
  const ground = element(
    "div",
    "ground",
    space.card && drawTile(space.card, faces),
    piece,
    !space.card && element("span", "place", space.name),
  );
  const drawn = element("div", `space${space.outline ? " outlined" : ""}`, ground, drawBadges(badges, true));
  if (space.outline) drawn.style.setProperty("--outline", space.outline);
  const face = space.card && faces[space.card.face];
  if (face || badges.length) closeups.set(drawn, { face, badges, place: space.name });
  return standFor(drawn, space.id, face ? `${space.name}, ${face.name}` : space.name);
}
