// The small things that every screen is made of.

import { h } from "./dom.js";
import { t } from "./labels.js";
import { send } from "./socket.js";
import { change, state } from "./state.js";

/** @import { Child } from "./dom.js" */
/** @import { Button, Grid, Lobby, Remark, Reminder, Table } from "./models.js" */
/** @import { Panel } from "./state.js" */

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z",
  scores: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4v1a4 4 0 0 0 4 4M17 6h3v1a4 4 0 0 1-4 4M12 14v6M8 20h8",
  rules: "M12 2a10 10 0 1 0 .01 0M9 9.5a3 3 0 1 1 4.5 2.5Q12 13 12 14M12 17.5v.1",
  close: "M6 6l12 12M18 6 6 18",
  send: "M12 19V5M6 11l6-6 6 6",
  more: "m7 10 5 5 5-5",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4M9 13v1M15 13v1",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/**
 * A name that may be too long for its place. It is cut at its end, in its own direction of writing.
 * @param {string} name
 */
export const shortName = (name) => h("strong.name", { dir: "auto" }, name);

/**
 * A name, isolated so that its direction of writing does not reorder the text around it.
 * @param {string} text
 */
export const isolated = (text) => h("bdi", {}, text);

/**
 * A disabled button keeps the focus, so the keyboard does not lose its place.
 * @param {Button} button
 * @param {() => void} [then]
 */
export function button({ label, ask, main, key, pressed }, then) {
  const props = {
    type: "button",
    key: key || label,
    class: [main && ask && "main"],
    "aria-disabled": !ask,
    "aria-pressed": pressed,
    "aria-keyshortcuts": key || null,
    onclick() {
      if (!ask) return;
      send(ask);
      then?.();
    },
  };
  return h("button.button", props, label);
}

/** @param {Button[]} buttons */
export const buttons = (buttons) =>
  buttons.length > 0 &&
  h(
    "div.buttons",
    {},
    buttons.map((each) => button(each)),
  );

/** @param {Panel | null} panel */
export const open = (panel) => () => {
  if (panel && state.screen?.type === "Lobby" && state.screen.reading) send(state.screen.reading);
  change({ panel });
};

/** @param {Remark} remark */
export const remark = ({ text, tone }) => h("p.remark", { class: [tone] }, text);

/**
 * @param {{ name: string, bot: boolean }} player
 * @param {Record<string, any>} props
 */
export function avatar({ name, bot }, props = {}) {
  const hue = [...name].reduce((sum, char) => (sum * 47 + (char.codePointAt(0) ?? 0)) % 360, 7);
  const letters = Intl.Segmenter && [...new Intl.Segmenter().segment(name)];
  const first = letters?.[0]?.segment ?? [...name][0];
  const look = { vars: { hue }, "aria-hidden": true, ...props };
  return h("span.avatar", look, bot ? icon("bot") : first?.toUpperCase());
}

/** @param {Grid} grid */
export function grid({ title, headings, rows }) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([first = "", ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, isolated(first)),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "table.grid",
    {},
    h("caption", {}, title),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
}

export const unread = () =>
  state.chat?.lines.filter((line) => line.number > state.read && !line.mine).length ?? 0;

/**
 * @param {"menu" | "chat" | "scores" | "rules"} panel
 * @param {string} label
 * @param {string} key
 * @param {Child} [badge]
 */
function tool(panel, label, key, badge) {
  const props = { type: "button", "aria-label": label, "aria-keyshortcuts": key };
  return h("button.tool", { ...props, key, onclick: open(panel) }, icon(panel), badge);
}

/** @param {Lobby | Table} room */
function middleTool(room) {
  if (room.type === "Lobby") return tool("rules", t("rules"), "?");
  const { study } = room;
  if (!study) return tool("scores", t("scores"), "s");
  const props = { type: "button", "aria-label": t("close"), "aria-keyshortcuts": "q" };
  return h("button.tool", { ...props, key: "q", onclick: () => send(study.close) }, icon("close"));
}

/** @param {Lobby | Table} room */
export function topBar(room) {
  const { heading, subheading, chat } = room;
  const count = unread();
  const badge = count > 0 && h("span.badge", {}, String(count));
  return h(
    "header.bar",
    {},
    tool("menu", t("menu"), "m"),
    h("div.heading", {}, h("h1", {}, heading), h("p", {}, subheading)),
    middleTool(room),
    chat && tool("chat", count ? t("chat_unread", { count }) : t("chat"), "t", badge),
  );
}

/**
 * Only what is inside this gets the styles in `screens/NAME.css`. Screens are never nested.
 * @param {string} name
 * @param {Child} content
 * @param {string} [key]
 */
export const scoped = (name, content, key = name) =>
  h("div", { key, "data-screen": name }, content);

/**
 * A sheet that slides over the screen. Escape, its cross and a tap beside it all close it.
 * @param {string} name
 * @param {string} title
 * @param {() => void} close
 * @param {Child[]} content
 */
export function dialog(name, title, close, ...content) {
  const myTurn = state.screen?.type === "Table" && state.screen.my_turn;
  const props = {
    class: [name, myTurn && "my-turn"],
    "aria-labelledby": `${name}-title`,
    mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: close,
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && close(),
  };
  const cross = { type: "button", "aria-label": t("close"), onclick: close };
  const sheet = h(
    "dialog",
    props,
    h(
      "div.dialog-head",
      {},
      h("h2", { id: `${name}-title`, tabindex: -1, autofocus: true }, title),
      myTurn && h("span.turn-tag", {}, t("your_turn")),
      h("button.tool", cross, icon("close")),
    ),
    state.screen?.type === "Lobby" && reminder(state.screen.reminder),
    content,
    toast(),
  );
  return scoped(name, sheet, `${name} dialog`);
}

/** @param {Reminder | null} told */
const reminder = (told) =>
  told && h("div.reminder", {}, h("p", { role: "alert" }, told.text), button(told.answer));

/** Each dialog draws its own toast, because a modal dialog covers the page's. */
export const toast = () =>
  h("div.toast", { role: "status" }, state.toast && h("p", {}, state.toast));

/**
 * The part of a dialog that scrolls, for the keyboard too.
 * @param {string} label
 * @param {Child[]} content
 */
export const scroller = (label, ...content) =>
  h("section.scroller", { tabindex: 0, "aria-label": label }, content);
