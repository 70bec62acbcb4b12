// Shows a card at a readable size while it is under the pointer, has the focus, or is pressed and held.
import { closeups, drawBadges, drawFace } from "./cards.js";
import { byId, element, fill } from "./dom.js";

const gap = 10;

export function watchForCloseups() {
  document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && show(event.target));
  document.addEventListener("focusin", (event) => document.querySelector(":focus-visible") && show(event.target));
  document.addEventListener("click", (event) => {
    const choosing = event.target instanceof Element && event.target.closest(".lit, .picked");
    show(choosing ? null : event.target);
  }, { capture: true });
  document.addEventListener("contextmenu", (event) => {
    if (matchMedia("(hover: none)").matches && show(event.target)) event.preventDefault();
  });
  document.addEventListener("scroll", hideCloseup, { capture: true });
}

export function hideCloseup() {
  byId("closeup").hidden = true;
}

/**
 * Shows the closeup of whatever holds a target, and reports whether there is one.
 * @param {EventTarget | null} target
 */
function show(target) {
  const holder = target instanceof Element ? target.closest(".held, .space") : null;
  const subject = holder && closeups.get(holder);
  const shown = byId("closeup");
  shown.hidden = !subject;
  if (!holder || !subject) return false;
  const { face, badges, place } = subject;
  fill(shown, face && drawFace(face), drawBadges(badges), place && element("p", "", place));

  const box = holder.getBoundingClientRect();
  const above = box.top - shown.offsetHeight - gap;
  const left = box.left + (box.width - shown.offsetWidth) / 2;
  shown.style.top = `${above >= 0 ? above : box.bottom + gap}px`;
  shown.style.left = `${Math.max(gap, Math.min(left, innerWidth - shown.offsetWidth - gap))}px`;
  return true;
}
