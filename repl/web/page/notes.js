// What players give back: their name, their notes, and a rating beside the final scores.
import { send } from "./connection.js";
import { button, byId, element, redraw, tint, toast } from "./dom.js";
import { list, number, playerName } from "./words.js";

const ratings = ["Dull", "Weak", "Fine", "Good", "Great"];

export function watchForms() {
  const name = /** @type {HTMLInputElement} */ (byId("name"));
  const note = /** @type {HTMLTextAreaElement} */ (byId("note"));
  byId("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    send("name", { text: name.value });
  });
  byId("note-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await send("note", { text: note.value }))) return;
    note.value = "";
    toast("Your note is kept.");
  });
}

/** @param {Page} page */
export function drawNotes(page) {
  byId("name-form").hidden = page.seat < 0;
  /** @type {HTMLInputElement} */ (byId("name")).defaultValue = page.players[page.seat]?.name ?? "";
  redraw(byId("note-list"), [page.notes, page.players], () =>
    (page.notes ?? []).map((note) => {
      const author = page.players[note.seat] ? playerName(page, note.seat) : "Designer";
      return element("li", "", element("small", "", `${author}, turn ${note.turn}`), note.text);
    }),
  );
}

/** @param {Page} page */
export function drawOutcome(page) {
  const shown = byId("outcome");
  const appeared = !!page.outcome && !shown.hasChildNodes();
  redraw(shown, [page.outcome, page.players, page.rating], () => {
    if (!page.outcome) return [];
    const scores = page.outcome.scores.map((score, seat) => ({ ...score, seat }));
    const winners = scores.filter((score) => score.won).map((score) => score.seat);
    scores.sort((a, b) => Number(!!b.won) - Number(!!a.won) || b.total - a.total);
    return [
      element("div", "verdict", element("h2", "", verdict(page, winners)), element("p", "", page.outcome.doc)),
      element("ol", "scores", ...scores.map((score) => drawScore(page, score, score.seat))),
      drawRating(page),
    ];
  });
  if (appeared) byId("felt").scrollTop = 0;
}

/**
 * @param {Page} page
 * @param {number[]} winners
 */
function verdict(page, winners) {
  if (!winners.length) return "Nobody wins";
  if (winners.length > 1) return `${list(winners.map((seat) => playerName(page, seat)))} win`;
  return winners[0] === page.seat ? "You win!" : `${playerName(page, winners[0])} wins`;
}

/**
 * @param {Page} page
 * @param {Score} score
 * @param {number} seat
 */
function drawScore(page, score, seat) {
  const parts = (score.parts ?? []).map((part) => `${part.name} ${number(part.points)}`);
  return element(
    "li",
    score.won ? "won" : "",
    tint(element("span", "avatar", `P${seat + 1}`), page.table.seats[seat].colour),
    element("b", "", number(score.total)),
    element("span", "", page.players[seat].name, score.won ? " ♛ " : " ", element("small", "", parts.join(" · "))),
  );
}

/** @param {Page} page */
function drawRating(page) {
  const stars = ratings.map((word, index) => {
    const star = button(index < (page.rating ?? 0) ? "★" : "☆", () => send("rate", { number: index + 1 }), "star");
    star.title = star.ariaLabel = star.dataset.focus = `${index + 1} of 5: ${word}`;
    star.ariaPressed = String(page.rating === index + 1);
    return star;
  });
  const thanks = page.rating ? `${ratings[page.rating - 1]}. Thank you! Say why under Notes.` : "How was this game?";
  return element("div", "rating", element("p", "", thanks), element("div", "", ...stars));
}
