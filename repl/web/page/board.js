// Draws boards of squares, hexes and linked places. Lengths are in cells, the distance between neighbours.
import { closeups, drawBadge, drawBadges, drawTile, standFor } from "./cards.js";
import { element, tint } from "./dom.js";

/** How far apart two links between the same places run. */
const laneWidth = 0.24;

/**
 * @param {Item} board
 * @param {Face[]} faces
 */
export function drawBoard(board, faces) {
  const spaces = board.spaces ?? [];
  if (!spaces.length) return element("div", "slot");
  const [left, columns] = extent(spaces.map((space) => space.x), 0.5);
  const [top, rows] = extent(spaces.map((space) => space.y), board.layout === "hex" ? 1 / Math.sqrt(3) : 0.5);
  const drawn = element("div", `board ${board.layout}`);
  drawn.style.setProperty("--columns", String(columns));
  drawn.style.setProperty("--rows", String(rows));
  /** @type {(thing: HTMLElement, x: number, y: number) => void} */
  const place = (thing, x, y) => {
    thing.style.setProperty("--x", String(x - left));
    thing.style.setProperty("--y", String(y - top));
    drawn.append(thing);
  };

  const lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  lines.setAttribute("viewBox", `${left} ${top} ${columns} ${rows}`);
  drawn.append(lines);
  drawOutlines(lines, spaces, board.layout === "hex" ? 6 : 4);
  const spaceById = new Map(spaces.map((space) => [space.id, space]));
  for (const link of board.links ?? []) {
    const [from, to] = [spaceById.get(link.from), spaceById.get(link.to)];
    if (!from || !to) continue;
    const [x, y] = middleOf(from, to, link.lane ?? 0);
    const claim = link.badges?.findLast((badge) => badge.colour);
    const bend = `${2 * x - (from.x + to.x) / 2} ${2 * y - (from.y + to.y) / 2}`;
    addPath(lines, `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}`, "road", claim?.colour ?? link.colour);
    const sign = element("div", "link", drawBadges(link.badges, true));
    place(standFor(sign, link.id, link.name ?? `${from.name} to ${to.name}`), x, y);
  }
  for (const space of spaces) place(drawSpace(space, faces), space.x, space.y);
  return element("div", "board-frame", drawn, drawLegend(spaces));
}

/**
 * Where some spaces begin along one axis, and how far they reach.
 * @param {number[]} centres
 * @param {number} radius
 */
function extent(centres, radius) {
  const least = centres.reduce((a, b) => Math.min(a, b));
  const most = centres.reduce((a, b) => Math.max(a, b));
  return [least - radius, most - least + 2 * radius];
}

/**
 * @param {Space} from
 * @param {Space} to
 * @param {number} lane
 */
function middleOf(from, to, lane) {
  const aside = (laneWidth * lane) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return [(from.x + to.x) / 2 - aside * (to.y - from.y), (from.y + to.y) / 2 + aside * (to.x - from.x)];
}

/**
 * @param {SVGElement} lines
 * @param {string} course
 * @param {string} kind
 * @param {string} [colour]
 */
function addPath(lines, course, kind, colour) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", course);
  path.classList.add(kind);
  lines.append(tint(path, colour));
}

/**
 * Draws one line round each group of spaces that have the same outline.
 * @param {SVGElement} lines
 * @param {Space[]} spaces
 * @param {number} sides
 */
function drawOutlines(lines, spaces, sides) {
  const key = (/** @type {number} */ x, /** @type {number} */ y) => `${Math.round(4 * x)},${Math.round(4 * y)}`;
  const outlined = spaces.filter((space) => space.outline);
  const outlineAt = new Map(outlined.map((space) => [key(space.x, space.y), space.outline]));
  const step = (2 * Math.PI) / sides;
  const radius = 0.47 / Math.cos(step / 2);
  /** @type {Map<string | undefined, string>} */
  const courses = new Map();
  for (const { x, y, outline } of outlined) {
    const corner = (/** @type {number} */ angle) => `${x + radius * Math.cos(angle)} ${y + radius * Math.sin(angle)}`;
    for (let side = 0; side < sides; side++) {
      const angle = side * step;
      if (outlineAt.get(key(x + Math.cos(angle), y + Math.sin(angle))) === outline) continue;
      courses.set(outline, `${courses.get(outline) ?? ""}M${corner(angle - step / 2)}L${corner(angle + step / 2)}`);
    }
  }
  for (const course of courses.values()) addPath(lines, course, "edging");
  for (const [colour, course] of courses) addPath(lines, course, "outline", colour);
}

/**
 * Says once what each kind of outline means.
 * @param {Space[]} spaces
 */
function drawLegend(spaces) {
  const meanings = spaces.flatMap((space) => space.badges ?? []).filter((badge) => badge.outline);
  const texts = [...new Set(meanings.map((badge) => badge.text))];
  return texts.length > 0 && element("p", "legend", `Outlined: ${texts.join(", ")}`);
}

/**
 * @param {Space} space
 * @param {Face[]} faces
 */
function drawSpace(space, faces) {
  const badges = [...(space.card?.badges ?? []), ...(space.badges ?? [])];
  const face = space.card && faces[space.card.face];
  const piece = space.piece && drawBadge(space.piece, true);
  piece?.classList.add("piece");
  const ground = element(
    "div",
    "ground",
    space.card && standFor(drawTile(face), space.card.id, face?.name ?? "a face-down card"),
    piece,
    !space.card && element("span", "place", space.name),
  );
  const drawn = element("div", "space", ground, drawBadges(badges.filter((badge) => !badge.outline), true));
  const place = [space.name, space.detail].filter(Boolean).join(": ");
  if (face || badges.length || space.detail) closeups.set(drawn, { face, badges, place });
  return standFor(drawn, space.id, face ? `${space.name}, ${face.name}` : space.name);
}
