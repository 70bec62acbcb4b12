// The decision: lights what can be chosen, offers the other options as buttons, and sends the choice.
import { send } from "./connection.js";
import { all, button, byId, element, fill } from "./dom.js";
import { Picker } from "./picker.js";
import { capital, inWords, list, playerName } from "./words.js";

export class Prompt {
  /** @type {Page | undefined} */
  #page;
  /** @type {Picker | undefined} */
  #picker;
  /** The ID of the question that has been answered, until the next one comes. */
  #answered = "";
  /** Whether the player last acted by keyboard, so that the focus should follow the choice. */
  #keyboard = false;

  constructor() {
    document.addEventListener("click", (event) => this.#click(event.target));
    document.addEventListener("pointerdown", () => (this.#keyboard = false));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * Call it once the table is drawn.
   * @param {Page} page
   */
  show(page) {
    const identify = (/** @type {Page | undefined} */ shown) => JSON.stringify([shown?.question, shown?.table.options]);
    const fresh = identify(page) !== identify(this.#page);
    this.#page = page;
    if (fresh) {
      const shown = new Set(all("[data-id]").map((thing) => thing.dataset.id));
      this.#answered = "";
      this.#picker = page.question && new Picker(pointAtNames(page.table.options ?? []), (id) => shown.has(id));
    }
    this.#draw(fresh);
  }

  /** @param {boolean} moved Whether there is something new to choose from. */
  #draw(moved) {
    const page = this.#page;
    if (!page) return;
    const picker = this.#answered ? undefined : this.#picker;
    const prompt = byId("prompt");
    light(picker);
    prompt.classList.toggle("asking", !!picker);
    prompt.dataset.question = picker ? page.question?.id : "";
    if (!picker) fill(prompt, ...(this.#answered ? [element("p", "status", "…")] : drawWaiting(page)));
    else if (moved) fill(prompt, ...this.#drawQuestion(page, picker));
    if (!picker || !moved) return;
    const lit = all(".lit");
    if (!lit.some(isInSight)) lit[lit.length >> 1]?.scrollIntoView({ block: "center", inline: "nearest" });
    if (this.#keyboard && !document.activeElement?.closest("#side, #controls")) choosables()[0]?.focus();
  }

  /**
   * @param {Page} page
   * @param {Picker} picker
   */
  #drawQuestion(page, picker) {
    /** @type {Record<string, string>} */
    const help = Object.assign(Object.create(null), page.question?.help);
    const verbs = [...new Set([...picker.targets().values()].flat().map((option) => option.name))];
    const pointed = inWords(picker.pointed.map((part) => part.text).join(", "));
    const who = page.seat < 0 ? `${playerName(page, page.question?.seat ?? 0)} to choose` : "Your choice";
    const branches = picker.branches();
    const isOnly = (/** @type {string} */ name) => branches.filter((branch) => branch.name === name).length === 1;
    const buttons = branches.map((branch) => {
      const made = button(capital(inWords(branch.text)), () => this.#settle(picker.press(branch)), "option");
      const about = isOnly(branch.name) ? help[branch.name] : help[branch.options[0].parts?.[0].text ?? ""];
      if (about) made.append(element("small", "", capital(about)));
      if (about) made.title = about;
      return made;
    });
    const repeated = branches.map((branch) => branch.name).filter((name) => !isOnly(name));
    const explained = [...new Set([...verbs, ...repeated])];
    const step = verbs.length > 0 && `${capital(verbs.join(" / "))}: pick a highlighted ${nameOfLit()}.`;
    return [
      element(
        "div",
        "status",
        element("b", "", pointed || who + (page.question?.secret ? ", in secret" : "")),
        step && element("span", "", step),
        page.question?.empty && "You can only pass. You are asked so that the others cannot tell.",
        explained.length === 1 && help[explained[0]] && element("small", "", help[explained[0]]),
      ),
      element("div", "options", ...buttons, picker.canGoBack && button("Back", () => this.#back(), "quiet")),
    ];
  }

  /** @param {EventTarget | null} target */
  #click(target) {
    const picker = this.#answered ? undefined : this.#picker;
    if (!picker || !(target instanceof Element) || target.closest("button")) return;
    const lit = /** @type {HTMLElement | null} */ (target.closest(".lit"));
    const other = /** @type {HTMLElement | null} */ (target.closest("[data-id]"))?.dataset.id;
    if (lit) {
      this.#settle(picker.point(lit.dataset.id ?? ""));
    } else if (target.closest(".picked")) {
      this.#back();
    } else if (other && picker.startsWith(other)) {
      picker.reset();
      this.#settle(picker.point(other));
    }
  }

  #back() {
    this.#picker?.back();
    this.#draw(true);
  }

  /** @param {Choice | undefined} option What the last click settled on, if anything. */
  async #settle(option) {
    const question = this.#page?.question;
    if (!option || !question) {
      this.#draw(true);
      return;
    }
    this.#answered = question.id;
    this.#draw(true);
    const accepted = await send("choose", { question: question.id, seat: question.seat, option: option.label });
    if (!accepted && this.#answered === question.id) {
      this.#answered = "";
      this.#picker?.reset();
      this.#draw(true);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest("#side, #controls, #outcome") || event.altKey || event.ctrlKey || event.metaKey) return;
    this.#keyboard = true;
    if (event.key === "Escape") {
      this.#back();
    } else if (event.key.startsWith("Arrow") && choosables().length) {
      event.preventDefault();
      nearest(target, event.key)?.focus();
    } else if ((event.key === "Enter" || event.key === " ") && target.matches(".lit")) {
      event.preventDefault();
      if (!event.repeat) this.#click(target);
    }
  }
}

/**
 * Lets a card in hand be pointed at in place of its name, for each offer whose first words all name such cards.
 * @param {Choice[]} options
 * @returns {Choice[]}
 */
function pointAtNames(options) {
  const held = new Map(all("#hand .held").map((card) => [card.dataset.name, card.dataset.id]));
  const namesCard = (/** @type {Choice} */ { parts }) => parts && !parts[0].id && held.has(parts[0].text);
  const others = new Set(options.filter((option) => !namesCard(option)).map((option) => option.name));
  return options.map((option) => {
    if (others.has(option.name) || !option.parts) return option;
    return { ...option, parts: option.parts.with(0, { ...option.parts[0], id: held.get(option.parts[0].text) }) };
  });
}

/** @param {Picker | undefined} picker */
function light(picker) {
  const targets = picker?.targets();
  const picked = new Set(picker?.pointed.map((part) => part.id));
  for (const thing of all("[data-id]")) {
    const lit = !!targets?.has(thing.dataset.id ?? "");
    thing.classList.toggle("picked", picked.has(thing.dataset.id));
    if (lit === thing.classList.contains("lit")) continue;
    thing.classList.toggle("lit", lit);
    if (lit) {
      Object.assign(thing, { tabIndex: 0, role: "button", ariaLabel: thing.dataset.name });
    } else {
      for (const name of ["tabindex", "role", "aria-label"]) thing.removeAttribute(name);
    }
  }
}

/** What a player would call the things that are lit. */
function nameOfLit() {
  const kinds = { card: ".held, .tile", space: ".space", pile: ".pile", player: ".nameplate", link: ".link" };
  const lit = Object.entries(kinds).filter(([, selector]) => document.querySelector(`.lit:is(${selector})`));
  return lit.map(([name]) => name).join(" or ") || "piece";
}

function choosables() {
  return all(".lit, #prompt button");
}

/** @param {HTMLElement} thing */
function isInSight(thing) {
  const box = thing.getBoundingClientRect();
  const area = (thing.closest("#felt") ?? document.body).getBoundingClientRect();
  return box.top >= area.top && box.bottom <= area.bottom && box.left >= area.left && box.right <= area.right;
}

/**
 * The thing that can be chosen and is nearest in the direction of an arrow key.
 * @param {HTMLElement} from
 * @param {string} key
 */
function nearest(from, key) {
  const things = choosables();
  if (!things.includes(from)) return things[0];
  const start = from.getBoundingClientRect();
  const sign = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  const distances = things.map((thing) => {
    const box = thing.getBoundingClientRect();
    const x = box.x + box.width / 2 - start.x - start.width / 2;
    const y = box.y + box.height / 2 - start.y - start.height / 2;
    const [ahead, aside] = key === "ArrowLeft" || key === "ArrowRight" ? [x, y] : [y, x];
    return ahead * sign > 1 ? ahead * sign + 3 * Math.abs(aside) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? things[distances.indexOf(least)] : undefined;
}

/** @param {Page} page */
function drawWaiting(page) {
  const empty = page.players.flatMap((player, seat) => (player.person ? [] : [`P${seat + 1}`]));
  const status = (/** @type {string} */ main, detail = "") =>
    element("div", "status", element("b", "", main), detail && element("span", "", detail));
  if (page.outcome) return [status("The game is over.")];
  if (page.stopped) return [status("The rules have stopped with an error.", "The designer can see what went wrong.")];
  if (page.bots === "waiting" && empty.length && !page.dashboard) {
    const seats = empty.length > 4 ? `${empty.length} seats are` : `${list(empty)} ${empty.length > 1 ? "are" : "is"}`;
    return [
      status(`${seats} empty.`, "Wait for friends to open their links, or play with bots until they do."),
      element("div", "options", button("Play with bots", () => send("ready"), "option")),
    ];
  }
  const waiting = page.deciding === undefined ? "the others" : playerName(page, page.deciding);
  const held = page.held?.length ? `You chose: ${inWords(page.held.join("; "))}.` : "";
  return [status(`Waiting for ${waiting}…`, page.bots === "paused" ? "The bots are paused." : held)];
}
