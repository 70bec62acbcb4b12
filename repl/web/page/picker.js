// Narrows a decision's options down to one, a click at a time. The parts that are on the table are
// pointed at in order, and what is left is picked with buttons.

/** More options than this are picked word by word. */
const maxButtons = 14;

/**
 * A button: it chooses an option, or narrows the options to several.
 * @typedef {{ text: string, name: string, options: Choice[] }} Branch
 */

/**
 * What has been picked so far.
 * @typedef {{ options: Choice[], pointed: Part[], words: string[] }} Stage
 */

export class Picker {
  /** @type {Stage[]} */
  #stages;
  #isShown;

  /**
   * @param {Choice[]} options
   * @param {(id: string) => boolean} isShown Whether the table has something to point at with this ID.
   */
  constructor(options, isShown) {
    this.#isShown = isShown;
    const alike = groupBy(options, (option) => JSON.stringify([option.name, option.parts]));
    this.options = [...alike.values()].map((group) => group[0]);
    this.#stages = [{ options: this.options, pointed: [], words: [] }];
  }

  get #stage() {
    return this.#stages[this.#stages.length - 1];
  }

  /** The things that have been pointed at. */
  get pointed() {
    return this.#stage.pointed;
  }

  get canGoBack() {
    return this.#stages.length > 1;
  }

  /** @param {Choice} option */
  #things(option) {
    return (option.parts ?? []).filter((part) => part.id && this.#isShown(part.id));
  }

  /** @param {Choice} option */
  #words(option) {
    const things = this.#things(option);
    return [option.name, ...(option.parts ?? []).filter((part) => !things.includes(part)).map((part) => part.text)];
  }

  /**
   * @param {Choice} option
   * @returns {Part | undefined}
   */
  #nextThing(option) {
    return this.#things(option)[this.pointed.length];
  }

  /** The options that each thing would lead to if it were pointed at now, by its ID. */
  targets() {
    const options = this.#stage.words.length ? [] : this.#stage.options.filter((option) => this.#nextThing(option));
    return groupBy(options, (option) => this.#nextThing(option)?.id ?? "");
  }

  /** @returns {Branch[]} */
  branches() {
    const options = this.#stage.options.filter((option) => !this.#nextThing(option));
    const depth = this.#stage.words.length;
    const groups = groupBy(options, (option) => this.#words(option)[depth] ?? "");
    return [...groups].flatMap(([word, members]) => {
      const name = members[0].name;
      const folded = options.length > maxButtons && members.length > 1 && word !== "";
      if (folded) return [{ text: `${word}…`, name, options: members }];
      return members.map((option) => ({ text: this.#describe(option), name: option.name, options: [option] }));
    });
  }

  /** @param {Choice} option */
  #describe(option) {
    const [name, ...words] = this.#words(option);
    return words.length ? `${name} ${words.join(", ")}` : option.label.replace(/ #\d+$/, "");
  }

  /**
   * Points at a thing, and returns the option if that settles it. A single click settles nothing while
   * things can be used in different ways, since the player has not yet seen which way this one goes.
   * @param {string} id
   * @returns {Choice | undefined}
   */
  point(id) {
    const targets = this.targets();
    const options = targets.get(id);
    const thing = options && this.#nextThing(options[0]);
    if (!options || !thing) return undefined;
    const uses = new Set([...targets.values()].flat().map((option) => this.#words(option).join()));
    const last = this.#things(options[0]).length === this.pointed.length + 1;
    if (options.length === 1 && last && (uses.size === 1 || this.pointed.length > 0)) return options[0];
    this.#stages.push({ options, pointed: [...this.pointed, thing], words: [] });
    return undefined;
  }

  /**
   * Presses a button, and returns the option if that settles it.
   * @param {Branch} branch
   * @returns {Choice | undefined}
   */
  press(branch) {
    if (branch.options.length === 1) return branch.options[0];
    const words = this.#words(branch.options[0]).slice(0, this.#stage.words.length + 1);
    this.#stages.push({ options: branch.options, pointed: this.pointed, words });
    return undefined;
  }

  /** Takes back the last click. */
  back() {
    if (this.canGoBack) this.#stages.pop();
  }

  /** Takes back every click. */
  reset() {
    this.#stages.length = 1;
  }

  /**
   * Reports whether a thing could be the first to be pointed at.
   * @param {string} id
   */
  startsWith(id) {
    return this.options.some((option) => this.#things(option)[0]?.id === id);
  }
}

/**
 * @param {Choice[]} options
 * @param {(option: Choice) => string} keyOf
 */
function groupBy(options, keyOf) {
  /** @type {Map<string, Choice[]>} */
  const groups = new Map();
  for (const option of options) {
    const group = groups.get(keyOf(option)) ?? [];
    group.push(option);
    groups.set(keyOf(option), group);
  }
  return groups;
}
