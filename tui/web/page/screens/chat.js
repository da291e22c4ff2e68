// The chat. A line stays in `state.unsent`, through a reload too, until the host has it.

import { announce } from "../alerts.js";
import { dialog, icon, isolated, open } from "../components.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { post } from "../socket.js";
import { change, state } from "../state.js";

/** @import { Chat, Receipt } from "../models.js" */
/** @import { Unsent } from "../state.js" */

const BUBBLE_MS = 4000;
const RESEND_MS = 1500;

let draft = "";
let resending = 0;

/** @param {string} text */
function say(text) {
  const id = `${Date.now()}-${Math.floor(Math.random() * 1e9)}`;
  const idle = state.unsent.every((line) => line.problem);
  change({ unsent: [...state.unsent, { id, text, problem: "" }] });
  if (idle) sendNext();
}

/** One at a time, so that lines keep their order. */
export function sendNext() {
  clearTimeout(resending);
  const line = state.unsent.find((each) => !each.problem);
  if (!line) return;
  post({ ask: "Say", id: line.id, text: line.text });
  resending = setTimeout(sendNext, RESEND_MS);
}

/** @param {Receipt} receipt */
export function receiveReceipt({ id, problem }) {
  const marked = state.unsent.map((line) => (line.id === id ? { ...line, problem } : line));
  change({ unsent: marked.filter((line) => line.id !== id || problem) });
  sendNext();
}

/** @param {Chat} chat */
export function receiveChat(chat) {
  const known = state.chat ? (state.chat.lines.at(-1)?.number ?? -1) : Infinity;
  const latest = chat.lines.at(-1)?.number ?? -1;
  // At a new table the numbers start again.
  change({ chat, read: state.panel === "chat" ? latest : Math.min(state.read, latest) });
  for (const { name, text } of chat.lines.filter((line) => line.number > known && !line.mine)) {
    announce([t("chat_line", { name, text })]);
    change({ bubbles: { ...state.bubbles, [name]: text } });
    setTimeout(() => {
      if (state.bubbles[name] === text) change({ bubbles: { ...state.bubbles, [name]: "" } });
    }, BUBBLE_MS);
  }
}

/** @param {string} name */
export function bubble(name) {
  const text = Object.hasOwn(state.bubbles, name) && state.bubbles[name];
  return text && h("span.bubble", { key: text, dir: "auto", "aria-hidden": true }, text);
}

/** @param {Chat} chat */
export function chat({ lines, reactions, longest }) {
  const latest = lines.at(-1)?.number ?? -1;
  if (state.read !== latest) queueMicrotask(() => change({ read: latest }));
  const said = lines.map(({ number, name, text, mine }) =>
    h(
      "li.said",
      { key: number, class: [mine && "mine"] },
      h("strong", {}, isolated(name)),
      h("p", { dir: "auto" }, text),
    ),
  );
  const all = [...said, ...state.unsent.map(unsent)];
  const react = (/** @type {string} */ text) =>
    h("button.button", { type: "button", onclick: () => say(text) }, text);
  return dialog(
    "chat",
    t("chat"),
    open(null),
    h(
      "section.scroller.from-end",
      { tabindex: 0, "aria-label": t("chat_lines") },
      all.length ? h("ol.lines", {}, all) : h("p.faint.empty", {}, t("chat_empty")),
    ),
    h("div.buttons", {}, reactions.map(react)),
    composer(longest),
  );
}

/** @param {Unsent} line */
function unsent({ id, text, problem }) {
  const forget = () => change({ unsent: state.unsent.filter((line) => line.id !== id) });
  return h(
    "li.said.mine.unsent",
    { key: id },
    h("p", { dir: "auto" }, text),
    h("span.faint", {}, problem ? t("not_sent", { problem }) : t("not_sent_yet")),
    problem && h("button.button", { type: "button", onclick: forget }, t("discard")),
  );
}

/** @param {number} longest */
function composer(longest) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = draft.trim();
    draft = "";
    /** @type {HTMLFormElement} */ (event.target).reset();
    if (text) say(text);
  };
  const field = h("input", {
    "aria-label": t("your_message"),
    placeholder: t("say_something"),
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: longest,
    oninput(/** @type {{ target: HTMLInputElement }} */ event) {
      draft = event.target.value;
    },
    mounted(/** @type {HTMLInputElement} */ input) {
      input.value = draft;
      // On a phone, the focus would open the keyboard over the chat.
      if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => input.focus());
    },
  });
  const sender = h("button.button.main", { "aria-label": t("send") }, icon("send"));
  return h("form.composer", { onsubmit }, field, sender);
}
