// The designer's controls: the strip above the table, and the Design panel.
import { send } from "./connection.js";
import { button, byId, element, fill, redraw, select, toast } from "./dom.js";
import { list, playerName } from "./words.js";

/**
 * What the controls can ask of the page.
 * @typedef {object} Screen
 * @property {(viewer: number) => void} viewAs Looks through the eyes of a seat, or of none with -1.
 * @property {(move: number | undefined) => void} lookAt Shows another moment of the game, or the present.
 */

export class Designer {
  #screen;
  #hasGuests = false;
  #slider = element("input", "");
  #before = element("div", "cluster");
  #after = element("div", "cluster");
  #problem = element("pre", "problem");
  #advice = element("div", "advice");
  #sections = [0, 1, 2, 3].map(() => element("div", "section"));

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    Object.assign(this.#slider, { type: "range", min: "0", ariaLabel: "Move" });
    this.#slider.addEventListener("input", () => screen.lookAt(this.#slider.valueAsNumber));
    fill(byId("controls"), this.#before, this.#slider, this.#after, this.#advice, this.#problem);
    fill(byId("design"), ...this.#sections);
    byId("controls").hidden = byId("show-design").hidden = false;
  }

  /**
   * @param {Page} page The present state of the game.
   * @param {Dashboard} dashboard
   * @param {string[]} links
   * @param {number | undefined} looking The move on show, unless it is the present one.
   */
  show(page, dashboard, links, looking) {
    this.#hasGuests = dashboard.seats.some((seat) => seat.online);
    this.#slider.max = String(dashboard.moves);
    this.#slider.value = String(looking ?? dashboard.move);
    this.#problem.textContent = dashboard.problem ?? "";
    if (this.#advice.dataset.question !== page.question?.id) fill(this.#advice);
    const travel = [page.players, page.table.viewer, dashboard.move, dashboard.moves];
    redraw(this.#before, travel, () => this.#drawTravel(page, dashboard));
    redraw(this.#after, [looking, dashboard.move, dashboard.moves, page.bots, page.question?.id, !page.outcome], () => [
      element("span", "move", `Move ${looking ?? dashboard.move} of ${dashboard.moves}`),
      ...(looking === undefined ? this.#drawBots(page) : this.#drawLooking(looking)),
    ]);
    const [seats, variants, params, game] = this.#sections;
    redraw(seats, [page.players, dashboard.seats, links], () => drawSeats(page, dashboard, links));
    redraw(variants, dashboard.variants, () => drawVariants(dashboard.variants ?? []));
    redraw(params, dashboard.params, () => drawParams(dashboard.params ?? []));
    const { seed, file, outdated, fewest, most } = dashboard;
    redraw(game, [seed, file, outdated, fewest, most, page.players.length], () => drawGame(page, dashboard));
  }

  /**
   * @param {Page} page
   * @param {Dashboard} dashboard
   */
  #drawTravel(page, dashboard) {
    /** @type {[string, string][]} */
    const seats = page.players.map((_, seat) => [String(seat), `As ${playerName(page, seat)}`]);
    const viewAs = (/** @type {string} */ viewer) => this.#screen.viewAs(Number(viewer));
    const undo = button("Undo", () => send("undo"));
    const redo = button("Redo", () => send("redo"));
    undo.disabled = dashboard.move === 0;
    redo.disabled = dashboard.move === dashboard.moves;
    return [select([["-1", "Everything"], ...seats], String(page.table.viewer), viewAs, "View"), undo, redo];
  }

  /** @param {number} move */
  #drawLooking(move) {
    const jump = async () => {
      await send("jump", { number: move });
      this.#screen.lookAt(undefined);
    };
    return [button("Play from here", jump), button("Back to now", () => this.#screen.lookAt(undefined))];
  }

  /** @param {Page} page */
  #drawBots(page) {
    const playing = page.bots === "playing";
    const buttons = [
      button(playing ? "Pause bots" : "Start bots", () => send("bots", { on: !playing })),
      button("Bot move", () => send("step")),
      button("Play out", () => this.#playOut()),
      button("Hint", () => this.#advise(page.question?.id)),
    ];
    buttons[0].title = "Whether bots play the empty seats";
    buttons[1].title = "A bot makes the waiting choice";
    buttons[2].title = "Bots play every seat to the end";
    for (const each of buttons) each.disabled = !!page.outcome;
    return buttons;
  }

  #playOut() {
    if (!this.#hasGuests || confirm("Bots will play your guests' seats too, to the end of the game.")) send("finish");
  }

  /** @param {string | undefined} question */
  async #advise(question) {
    this.#advice.dataset.question = question;
    fill(this.#advice, "Thinking…");
    /** @type {{ advice: Advice[], message?: string } | undefined} */
    const answer = await send("hint");
    if (this.#advice.dataset.question !== question) return;
    const ranked = (answer?.advice ?? []).map((each) => element("span", "", element("b", "", each.wins), each.label));
    fill(this.#advice, ranked.length > 0 && "Chance of winning:", ...ranked);
  }
}

/**
 * @param {Page} page
 * @param {Dashboard} dashboard
 * @param {string[]} links
 */
function drawSeats(page, dashboard, links) {
  const rows = dashboard.seats.map((seat, index) => {
    const name = playerName(page, index);
    const link = element("a", "", name);
    Object.assign(link, { href: links[index], target: "_blank", rel: "noreferrer" });
    const copy = button("Copy link", () => copyLink(links[index], name));
    copy.dataset.focus = `Copy ${name}`;
    const player = select(
      [["person", "person"], ["bot", seat.bot]],
      page.players[index].person ? "person" : "bot",
      (kind) => send("seat", { seat: index, on: kind === "person" }),
      `Who plays ${name}`,
    );
    const remarks = [seat.online && "here", seat.rating && `${seat.rating}★`].filter(Boolean).join(", ");
    return element("div", "line", element("span", "grow", link, element("small", "", remarks)), player, copy);
  });
  return [element("h2", "", "Seats"), ...rows];
}

/**
 * Browsers give the clipboard only to pages on localhost or HTTPS. Any other shows the link.
 * @param {string} link
 * @param {string} name
 */
async function copyLink(link, name) {
  try {
    await navigator.clipboard.writeText(link);
    toast(`The link for ${name} is copied.`);
  } catch {
    prompt(`The link for ${name}:`, link);
  }
}

/** @param {Variant[]} variants */
function drawVariants(variants) {
  const rows = variants.map((variant) => {
    const box = element("input", "");
    Object.assign(box, { type: "checkbox", checked: !!variant.on, name: variant.name });
    box.dataset.focus = variant.name;
    box.addEventListener("change", async () => {
      if (!(await send("variant", { name: variant.name, on: box.checked }))) box.checked = !!variant.on;
    });
    return element("label", "line", box, element("span", "grow", variant.name, element("small", "", variant.summary)));
  });
  return rows.length ? [element("h2", "", "Variants"), ...rows] : [];
}

/** @param {Param[]} params */
function drawParams(params) {
  const rows = params.map((param) => {
    const set = async () => {
      if (!(await send("set", { name: param.name, text: control.value }))) control.value = param.value;
    };
    const control = param.values
      ? select(param.values.map((value) => [value, value]), param.value, set, param.name)
      : Object.assign(element("input", ""), { value: param.value, onchange: set });
    control.name = control.dataset.focus = param.name;
    const usual = param.value !== param.default && ` Usually ${param.default}.`;
    const about = element("span", "grow", param.name, element("small", "", param.doc, usual));
    return element("label", "line", about, control);
  });
  return rows.length ? [element("h2", "", "Params"), ...rows] : [];
}

/**
 * @param {Page} page
 * @param {Dashboard} dashboard
 */
function drawGame(page, dashboard) {
  const players = element("input", "");
  Object.assign(players, { type: "number", min: dashboard.fewest, max: dashboard.most, value: page.players.length });
  const seed = Object.assign(element("input", ""), { placeholder: "any", inputMode: "numeric" });
  const presentSeed = element("small", "", `This deal: ${dashboard.seed}`);
  const file = Object.assign(element("input", "unseen"), { type: "file", accept: ".record" });
  file.addEventListener("change", async () => {
    if (file.files?.[0]) await send("open", file.files[0]);
    file.value = "";
  });
  return [
    element("h2", "", "Game"),
    element("label", "line", element("span", "grow", "Players"), players),
    element("label", "line", element("span", "grow", "Seed", presentSeed), seed),
    element(
      "div",
      "line",
      button("Deal again", () => send("deal", { number: players.valueAsNumber, text: seed.value })),
      button("Open a saved game", () => file.click()),
      file,
    ),
    dashboard.outdated && element(
      "div",
      "line",
      element("small", "grow", `Changed on disk: ${list(dashboard.outdated)}`),
      button("Use today's files", () => send("reload")),
    ),
    element("small", "", `Every move is saved in ${dashboard.file}`),
  ];
}
