// The log, which grows by the lines of each update.
import { byId, element } from "./dom.js";
import { sentence } from "./words.js";

/** @type {Line[]} */
let lines = [];

/**
 * Replaces the log from one line on.
 * @param {number} from
 * @param {Line[]} added
 */
export function extendLog(from, added) {
  const [panel, shown] = [byId("log"), byId("lines")];
  const following = panel.scrollHeight - panel.scrollTop - panel.clientHeight < 60;
  lines = lines.slice(0, from).concat(added);
  while (shown.children.length > from) shown.lastChild?.remove();
  for (const line of added) shown.append(element("li", line.turn ? "turn" : "", sentence(line)));
  if (following) panel.scrollTop = panel.scrollHeight;
  if (from > 0 && added.length) byId("spoken").textContent = added.slice(-6).map(sentence).join(" ");
}

/** The lines of the last move: all since the last turn began in which somebody chose. */
export function lastMove() {
  const turn = lines.findLastIndex((line) => line.turn);
  const before = lines.findLastIndex((line, index) => line.turn && index < turn);
  return lines.slice(before + 1).filter((line) => !line.turn && before >= 0);
}
