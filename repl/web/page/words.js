// Small pieces of wording.

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Rewrites the names of components from Lua's spelling: P1.head_row2 becomes "P1's head row 2".
 * @param {string} text
 */
export function inWords(text) {
  return text
    .replace(/\b(P\d+)\.(?=[a-z])/g, "$1's ")
    .replace(/(?<=[a-z])_(?=[a-z])/g, " ")
    .replace(/(?<=\b[a-z]{3,})(?=\d+\b)/g, " ");
}

/** @param {Line} line */
export function sentence(line) {
  // A line may begin with a space's name, such as c4, which has no capital.
  return inWords(line.text).replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 3 });
}

/** @param {string[]} words */
export function list(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * A seat, with its player's name if they gave one. The seat always shows, since the log speaks of seats.
 * @param {Page} page
 * @param {number} seat
 */
export function playerName(page, seat) {
  const name = page.players[seat].name;
  return name ? `${name} (P${seat + 1})` : `P${seat + 1}`;
}
