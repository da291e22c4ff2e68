// One gesture does one thing: these handlers run first, and drop the second half of a double tap.
// A button in an element with `data-repeats` is meant for quick taps, so each of them counts.

import { find } from "./dom.js";

const GESTURE_MS = 400;
const FINGER_PX = 32;
const PRESS_MS = 450;

let last = { time: -Infinity, x: 0, y: 0, target: /** @type {Element | null} */ (null) };

/** @type {WeakMap<Element, number>} */
const appeared = new WeakMap();

/**
 * For an element that appears unasked. A tap or a key just afterwards was meant for something else.
 * @param {Element} element
 */
export function ignoreEarlyInput(element) {
  appeared.set(element, performance.now());
}

/** @param {MouseEvent} event */
function isRestOfGesture(event) {
  const target = /** @type {Element} */ (event.target).closest("button, input, label, dialog");
  const [before, time] = [last, event.timeStamp];
  const fresh = target?.closest("[data-sudden]");
  if (fresh && time - (appeared.get(fresh) ?? -Infinity) < GESTURE_MS) return true;
  // A label forwards its click to its input, and a click made by a key has no position.
  if (!event.detail || target?.matches("input")) return false;
  last = { time, x: event.clientX, y: event.clientY, target };
  const near = Math.hypot(last.x - before.x, last.y - before.y) < FINGER_PX;
  if (!near || time - before.time > GESTURE_MS) return false;
  if (target === before.target && target?.closest("[data-repeats]")) return false;
  const picking = before.target?.matches(".held") && target?.matches(".held");
  if (!picking) return true;
  // The second half of a double tap may play the card that the first half raised, and no other.
  if (target === before.target) return !(target?.matches("[data-twice]") && raisedByLastTap);
  return !raisedByLastTap;
}

let raisedByLastTap = false;
let longPressed = false;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const ignored = (longPressed && event.detail > 0) || isRestOfGesture(event);
  const target = /** @type {Element} */ (event.target);
  raisedByLastTap = !ignored && Boolean(target.closest('.held[aria-pressed="false"]'));
  if (ignored) swallow(event);
}

/**
 * A long press on a card explains it, and does not choose it.
 * @param {PointerEvent} event
 */
function onPointerDown(event) {
  longPressed = false;
  const card = /** @type {Element} */ (event.target).closest(".held");
  if (!card) return;
  const timer = setTimeout(() => {
    longPressed = true;
  }, PRESS_MS);
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => clearTimeout(timer), { once: true });
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select")) return;
  if (event.repeat && event.key === "Enter") return swallow(event);
  const scope = find("dialog[open]") ?? document.body;
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way) return moveFocus(scope, way);
  // On a keyboard layout that is not Latin, use the letter of the physical key.
  const foreign = event.key.length === 1 && event.key > "~";
  const key = (foreign ? event.code.replace("Key", "") : event.key).toLowerCase();
  const button = [...scope.querySelectorAll("button")].find(
    (each) =>
      each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key && !each.closest("[inert]"),
  );
  if (button) {
    event.preventDefault();
    if (!event.repeat) button.click();
  }
}

/**
 * @param {Element} scope
 * @param {number} way
 */
function moveFocus(scope, way) {
  const row = /** @type {HTMLElement[]} */ ([
    ...scope.querySelectorAll(find(".choice") ? ".choice" : ".held"),
  ]);
  const place = row.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  row.at(place < 0 ? Math.min(0, way) : (place + way) % row.length)?.focus();
}

export function guardGestures() {
  addEventListener("click", onClick, true);
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("keydown", onKey, true);
}
