// Cards in flight. The table is already drawn in its final state, so nothing waits for these.

import { back, card } from "./cards/card.js";
import { find, h, patch } from "./dom.js";

/** @import { Motion } from "./models.js" */

const FLIGHT_MS = 340;
const BETWEEN_MS = 70;
const LATEST_START_MS = 700;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Motion[]} motions */
export function fly(motions) {
  if (still.matches || document.hidden) return;
  let delay = 0;
  for (const { source, target, cards } of motions) {
    const [from, to] = [source, target].map((place) => find(`[data-place="${place}"]`));
    if (!(from && to)) continue;
    for (const face of cards) {
      if (delay <= LATEST_START_MS) launch(face, from, to, delay);
      delay += BETWEEN_MS;
    }
    // Hide the pile's top card until its flying copy has landed.
    if (target === "pile") to.animate({ opacity: [0, 0] }, FLIGHT_MS + delay - BETWEEN_MS);
  }
}

/**
 * @param {string | null} face
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 * @param {number} delay
 */
function launch(face, from, to, delay) {
  const flying = document.createElement("div");
  const width = find('[data-place="stock"]')?.offsetWidth ?? 64;
  patch(flying, [h("div.flying", { vars: { w: `${width}px` } }, face ? card(face) : back())]);
  find("#flights")?.append(flying);
  /** @type {(place: HTMLElement, turn: number) => string} */
  const at = (place, turn) => {
    const box = place.getBoundingClientRect();
    const scale = place.matches(".avatar") ? 0.4 : 1;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    return `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;
  };
  const flight = flying.animate(
    { transform: [at(from, -16), at(to, 0)], opacity: [1, 1, face ? 1 : 0.3] },
    { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.25, .8, .35, 1)" },
  );
  flight.onfinish = () => flying.remove();
}
