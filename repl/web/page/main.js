// Starts the page, and draws each update from the server.
import { hideCloseup, watchForCloseups } from "./closeup.js";
import { Connection, send } from "./connection.js";
import { Designer } from "./designer.js";
import { all, byId, element, fill, toast } from "./dom.js";
import { extendLog, lastMove } from "./log.js";
import { drawNotes, drawOutcome, watchForms } from "./notes.js";
import { Prompt } from "./prompt.js";
import { drawTable, fitTable, markChanged } from "./table.js";
import { sentence } from "./words.js";

/** @type {Page | undefined} The present state of the game. */
let live;
/** @type {string[]} */
let links = [];
/** @type {Designer | undefined} */
let designer;
/** @type {number | undefined} The move that the designer is looking at, unless it is the present one. */
let looking;
let fetchingPast = false;
let rulesShown = "";
let dealShown = 0;

const prompt = new Prompt();
const connection = new Connection(update);
const wide = matchMedia("(min-width: 1000px)");

/** @param {Update} sent */
function update(sent) {
  // A game for fewer players may have no place for this seat.
  const seated = !!sent.page?.table;
  document.body.classList.toggle("unseated", !seated);
  const newRules = live && sent.page && live.deal === sent.page.deal && live.rules !== sent.page.rules;
  if (newRules && !live?.dashboard) toast("The designer has changed the rules. See Rules for how they now stand.");
  live = seated ? sent.page : undefined;
  links = sent.links ?? links;
  extendLog(sent.from, sent.lines ?? []);
  if (live?.dashboard && !designer) {
    designer = new Designer({ viewAs, lookAt });
    if (wide.matches) showPanel("design");
  }
  if (looking !== undefined && looking > (live?.dashboard?.moves ?? 0)) looking = undefined;
  drawPresent();
}

function drawPresent() {
  if (!live) return;
  document.title = `${live.question && !live.dashboard ? "Your choice · " : ""}${live.title}`;
  document.body.classList.toggle("past", looking !== undefined);
  if (live.dashboard) designer?.show(live, live.dashboard, links, looking);
  drawNotes(live);
  if (!byId("rules").hidden) drawRules();
  if (looking === undefined) draw(live, lastMove());
}

/**
 * @param {Page} page
 * @param {Line[]} move
 */
function draw(page, move) {
  fill(byId("title"), page.title, ...(page.variants ?? []).map((name) => element("span", "tag", name)));
  fill(byId("when"), page.outcome ? "Game over" : page.when);
  hideCloseup();
  drawOutcome(page);
  drawTable(page, move.findLast((line) => line.dice)?.dice);
  markChanged(new Set(move.flatMap((line) => line.changed ?? [])));
  const told = move.filter((line) => line.changed?.length).slice(-2);
  fill(byId("latest"), told.map(sentence).join(" "));
  prompt.show(page);
  fitTable(page.deal !== dealShown);
  dealShown = page.deal;
}

/** @param {number} viewer */
function viewAs(viewer) {
  looking = undefined;
  history.replaceState(null, "", viewer < 0 ? location.pathname : `#P${viewer + 1}`);
  connection.follow(viewer);
}

/**
 * Only one request is made at a time, so a quick drag skips the moves that it passes.
 * @param {number | undefined} move
 */
async function lookAt(move) {
  looking = move === live?.dashboard?.move ? undefined : move;
  drawPresent();
  if (looking === undefined || fetchingPast) return;
  const asked = looking;
  fetchingPast = true;
  /** @type {{ page: Page, lines?: Line[] } | undefined} */
  const past = await send("look", { number: asked, seat: live?.table.viewer });
  fetchingPast = false;
  if (past && looking !== undefined) {
    const lines = past.lines ?? [];
    draw(past.page, lines);
    fill(byId("prompt"), element("div", "status", element("b", "", `After move ${asked}`), ...lines.map(sentence)));
  }
  if (looking !== asked) lookAt(looking);
}

async function drawRules() {
  if (!live || rulesShown === live.rules) return;
  rulesShown = live.rules;
  const book = await send("rules");
  // The server makes this from Markdown with raw HTML left out, and the page's policy lets no script in it run.
  // eslint-disable-next-line no-restricted-properties
  if (book) byId("rules").innerHTML = book.html;
  else rulesShown = "";
}

/** @param {string} name The panel to show beside the table, or none. */
function showPanel(name) {
  document.body.classList.toggle("with-panel", name !== "");
  for (const tab of all("[data-panel]")) {
    const shown = tab.dataset.panel === name;
    tab.ariaExpanded = String(shown);
    byId(tab.dataset.panel ?? "").hidden = !shown;
  }
  if (name === "log") byId("log").scrollTop = byId("log").scrollHeight;
  if (name === "rules") drawRules();
  fitTable(true);
}

for (const tab of all("[data-panel]")) {
  tab.addEventListener("click", () => showPanel(tab.ariaExpanded === "true" ? "" : (tab.dataset.panel ?? "")));
}
showPanel(wide.matches ? "log" : "");
wide.addEventListener("change", () => showPanel(wide.matches ? "log" : ""));
addEventListener("resize", () => fitTable(true));
watchForms();
watchForCloseups();
const seatInAddress = /^#P(\d+)$/.exec(location.hash);
connection.follow(seatInAddress ? Number(seatInAddress[1]) - 1 : undefined);
