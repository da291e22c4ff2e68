// Getting the player's attention, and telling a screen reader what has happened.

import { find } from "./dom.js";
import { state } from "./state.js";

const CHIME_HZ = [659, 988];
const NOTE_S = 0.13;
const BUZZ_MS = [70, 60, 70];
const LINES_KEPT = 12;

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound and vibration only once the page has been touched.
addEventListener("click", () => {
  if (state.prefs.sound) audio ??= new AudioContext();
  audio?.resume();
});

// iOS suspends the audio of a hidden page, and does not resume it.
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

export function alertTurn() {
  if (state.prefs.vibration && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(BUZZ_MS);
  }
  if (!(state.prefs.sound && audio?.state === "running")) return;
  for (const [place, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + place * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_S);
  }
}

/** @param {string[]} lines */
export function announce(lines) {
  const region = find("#news");
  if (!region) return;
  for (const textContent of lines) {
    region.append(Object.assign(document.createElement("p"), { textContent }));
  }
  while (region.children.length > LINES_KEPT) region.firstChild?.remove();
}
