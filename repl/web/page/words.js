// Small pieces of wording.

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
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
