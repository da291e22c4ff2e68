// What can be opened over the lobby and the table.

import { showcase } from "../cards/card.js";
import { button, dialog, open, scroller } from "../components.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { languageSwitch } from "../language.js";
import { post, send } from "../socket.js";
import { change, state } from "../state.js";
import { chat } from "./chat.js";
import { options, toggle } from "./options.js";
import { scores } from "./scores.js";
import { storyLine } from "./table.js";

/** @import { VNode } from "../dom.js" */
/** @import { LessonList, Lobby, Parting, Prose, Rulebook, Table } from "../models.js" */
/** @import { Panel } from "../state.js" */

const close = open(null);

const PREFS = /** @type {const} */ (["sound", "vibration", "colour_blind", "by_suit"]);

export function sendPrefs() {
  const { colour_blind, by_suit } = state.prefs;
  post({ ask: "Prefer", colour_blind, by_suit });
}

/** @param {Lobby | Table} room */
export function panel(room) {
  switch (state.panel) {
    case "menu":
      return menu(room);
    case "chat":
      return state.chat && chat(state.chat);
    case "rules":
      return state.rulebook && rules(state.rulebook);
    case "parting":
      return room.parting && parting(room.parting);
    case "options":
      return room.type === "Lobby" && room.form.length > 0 && options(room.form);
    case "lessons":
      return room.type === "Lobby" && room.lessons && lessons(room.lessons);
    case "scores":
      return room.type === "Table" && scores(room.sheet);
    case "moves":
      return room.type === "Table" && moves(room);
    default:
      return null;
  }
}

/** @param {Lobby | Table} room */
function menu(room) {
  /** @type {(panel: Panel, label: string) => VNode} */
  const link = (panel, label) =>
    h("button.button", { type: "button", onclick: open(panel) }, label);
  const leave = () => (room.parting ? change({ panel: "parting" }) : send(room.leave));
  const suits = Object.values(state.deck?.faces ?? {}).some((face) => face.layout === "pips");
  const switches = PREFS.filter((name) => suits || name !== "by_suit").map((name) =>
    toggle({ label: t(name), meaning: t(`${name}_meaning`), on: state.prefs[name] }, (on) => {
      change({ prefs: { ...state.prefs, [name]: on } });
      sendPrefs();
    }),
  );
  const ways = h(
    "div.buttons.wrapped",
    {},
    link("rules", t("how_to_play")),
    room.type === "Table" && link("moves", t("moves_so_far")),
    room.menu.map((each) => button(each, close)),
    h("button.button.danger", { type: "button", onclick: leave }, t("leave")),
  );
  return dialog("menu", t("menu"), close, scroller(t("choices"), ways, switches, languageSwitch()));
}

/** @param {Parting} parting */
function parting({ title, text, stay, leave }) {
  const staying = h("button.button.main", { type: "button", onclick: close }, stay);
  const answers = h("div.buttons", {}, staying, button(leave, close));
  return dialog("parting", title, close, h("p.question", {}, text), answers);
}

/** @param {LessonList} list */
function lessons({ about, rows }) {
  const items = rows.map(({ title, state: done, open: ask, next }) => {
    const onclick = () => {
      send(ask);
      close();
    };
    const props = { type: "button", class: [next && "main"], onclick };
    return h("li", {}, h("button.button", props, h("span", {}, title), h("span.done", {}, done)));
  });
  const all = scroller(t("lessons"), h("p.faint", {}, about), h("ol.lesson-list", {}, items));
  return dialog("lessons", t("lessons"), close, all);
}

/** @param {Table} table */
function moves({ story }) {
  const lines = story.map((line) => h("li", {}, storyLine(line)));
  const props = { tabindex: 0, "aria-label": t("moves") };
  const all = h("section.scroller.from-end", props, h("ol.story", {}, lines));
  return dialog("moves", t("moves_so_far"), close, all);
}

/** @param {Rulebook} rulebook */
function rules({ examples, pages }) {
  const shown = examples.map(({ cards, title, text }) =>
    h("li", {}, showcase(cards), h("p", {}, h("strong", {}, title), text)),
  );
  const [first, ...rest] = pages.map(prose);
  const all = scroller(t("rules"), first, h("ul.examples", {}, shown), rest);
  return dialog("rules", t("how_to_play"), close, all);
}

/**
 * @param {Prose | string} part
 * @returns {VNode}
 */
const prose = (part) =>
  typeof part === "string" ? part : h(part.tag, {}, part.children.map(prose));
