// What the page knows, and the one way to change it.

/** @import { Chat, Deck, Farewell, Rulebook, Screen } from "./models.js" */
/** @typedef {"menu" | "chat" | "rules" | "scores" | "moves" | "options" | "lessons" | "parting"} Panel */
/** @typedef {{ id: string, text: string, problem: string }} Unsent */

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {T} usual
 * @returns {T}
 */
function load(storage, name, usual) {
  try {
    return JSON.parse(window[storage].getItem(name) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {unknown} value
 */
function save(storage, name, value) {
  try {
    window[storage].setItem(name, JSON.stringify(value));
  } catch {
    // A browser inside another app may have no storage. The value then lasts as long as the page.
  }
}

export const state = {
  /** @type {Screen | null} */ screen: null,
  /** @type {Deck | null} */ deck: null,
  /** @type {Rulebook | null} */ rulebook: null,
  /** @type {Chat | null} */ chat: null,
  /** @type {Farewell | null} */ farewell: null,
  /** @type {"up" | "down" | "gone"} */ connection: "up",
  /** @type {Panel | null} */ panel: null,
  /** @type {string | null} The player whose row in the lobby is expanded. */ chair: null,
  /** What the card that was pressed last does. */ about: "",
  toast: "",
  /** @type {Record<string, string>} The latest words of those who have just spoken. */ bubbles: {},
  /** @type {Unsent[]} */ unsent: load("sessionStorage", "unsent", []),
  /** The number of the last line of chat that was read. */
  read: load("sessionStorage", "read", -1),
  prefs: load("localStorage", "prefs", {
    sound: true,
    vibration: true,
    colour_blind: false,
    by_suit: false,
  }),
};

let draw = () => {};

/** @param {() => void} drawer */
export function onChange(drawer) {
  draw = drawer;
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  draw();
  if (changes.prefs) save("localStorage", "prefs", state.prefs);
  if (changes.unsent) save("sessionStorage", "unsent", state.unsent);
  if ("read" in changes) save("sessionStorage", "read", state.read);
}

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} text */
export function showToast(text) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => change({ toast: "" }), TOAST_MS);
  change({ toast: text });
}
