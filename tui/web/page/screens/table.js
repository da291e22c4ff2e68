// A match: the others round the felt, the stock and the pile on it, and the player's own cards.

import { back, card, chip, faceOf } from "../cards/card.js";
import { avatar, button, open, shortName, topBar } from "../components.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../socket.js";
import { change, state } from "../state.js";
import { bubble } from "./chat.js";
import { answers, hand } from "./hand.js";

/** @import { StatusLine, Hand, Middle, Study, TableSeat, Table, Words } from "../models.js" */

const MOST_BACKS = 8;
const MOST_SPREAD = 6;
const FEED_LINES = 3;
const HURRY_S = 10;

/** @param {Table} screen */
export function table(screen) {
  const { hand: held, call, study } = screen;
  const { question } = held;
  // Under a caption there is no room for what a card does.
  const about = study ? "" : state.about;
  const told = !about && held.note.text;
  const detail = question ? "" : call.detail;
  const note = told ? held.note : { text: about || detail, tone: "plain" };
  return h(
    "div.table",
    {
      class: [screen.my_turn && "my-turn", study && "study"],
      vars: { tint: screen.middle?.tint && faceOf(screen.middle.tint).paper },
      inert: screen.between_rounds,
    },
    topBar(screen),
    h(
      "main.play",
      {},
      felt(screen),
      h(
        "div.talk",
        // New words are a new element, so that they show from their top.
        study ? { key: `${note.text} ${captionText(study)}`, tabindex: 0 } : {},
        question
          ? status(question.text, "question", call.seconds)
          : status(call.text, call.tone, call.seconds, call.progress),
        h(
          "p.remark.note",
          { id: "note", role: "status", class: [note.tone] },
          h("span", {}, note.text),
        ),
        study && !question && caption(study),
      ),
      screen.me !== null && hand(held, screen.me),
      question ? answers(question, held.buttons, screen.seats) : actions(held),
    ),
  );
}

/** @param {Study} study */
export const captionText = ({ caption }) => caption.map(({ text }) => text).join(" ");

/** @param {Study} study */
function caption(study) {
  const parts = study.caption.map(({ text, tone }) => h("span", { class: [tone] }, `${text} `));
  return h("p.caption", {}, parts);
}

/** @param {Hand} hand */
function actions({ buttons, put_back }) {
  const undo = { type: "button", hidden: true, "aria-keyshortcuts": "Escape" };
  return h(
    "div.actions.buttons",
    {},
    buttons.map((each) => button(each, () => change({ about: "" }))),
    h("button", { ...undo, onclick: () => put_back && send(put_back) }),
  );
}

/** @param {Table} screen */
function felt({ seats, me, middle: centre, hand, story }) {
  const count = me === null ? seats.length : seats.length - 1;
  // Clockwise from the player's left.
  const others = Array.from({ length: count }, (_, n) => {
    const number = ((me ?? -1) + 1 + n) % seats.length;
    const aside = count > 1 ? (2 * n) / (count - 1) - 1 : 0;
    return seat(/** @type {TableSeat} */ (seats[number]), number, count > 2 ? aside ** 2 : 0);
  });
  const feed = story.slice(-FEED_LINES).map((line) => h("span.line", {}, storyLine(line)));
  return h(
    "section.felt",
    { "aria-label": t("table") },
    h("ol.seats", { class: [count > 3 && "crowded"], vars: { count } }, others),
    seen(seats),
    h(
      "div.middle",
      {},
      h("div.centre", {}, centre ? middle(centre, hand) : h("div.shuffling", {}, back(), back())),
    ),
    h(
      "button.feed",
      { type: "button", onclick: open("moves") },
      h("span.sr-only", {}, t("moves")),
      feed,
    ),
  );
}

/**
 * @param {TableSeat} seat
 * @param {number} number
 * @param {number} drop How far round the table's edge it sits, from 0 to 1.
 */
function seat(seat, number, drop) {
  const { name, notes, unattended, count, score, on_turn, said } = seat;
  const backs = Math.min(MOST_BACKS, count ?? 0);
  const fan = Array.from({ length: backs }, (_, n) =>
    h("i", { vars: { off: n - (backs - 1) / 2 } }),
  );
  const [ink, paper] = state.deck?.back ?? [];
  const looks = [on_turn && "on-turn", unattended && "unattended"];
  return h(
    "li.seat",
    { key: number, class: looks, vars: { drop } },
    h("span.sr-only", {}, said),
    h(
      "div.player",
      { "aria-hidden": true },
      h("span.backs", { vars: { ink, paper } }, fan),
      avatar(seat, { "data-place": number }),
      count !== null && h("span.count", { class: [count === 1 && "last"] }, String(count)),
      h("span.plate", {}, shortName(name), score !== null && h("span.score", {}, `★${score}`)),
      h("span.notes", {}, notes.join(" · ")),
    ),
    bubble(name),
  );
}

/**
 * The cards that are known in other hands: a partner's, or those that X-Ray has shown.
 * @param {TableSeat[]} seats
 */
function seen(seats) {
  const rows = seats
    .filter((each) => each.seen.length > 0)
    .map(({ name, seen }) => h("p.chips", {}, shortName(name), seen.map(chip)));
  return rows.length > 0 && h("section.seen", { tabindex: 0, "aria-label": t("seen_cards") }, rows);
}

/**
 * @param {Middle} middle
 * @param {Hand} hand
 */
function middle({ stock, pile, about, said, heaped, facts, direction, penalty }, { laying, draw }) {
  const shown = [...pile, ...(heaped ? [] : laying)].slice(-MOST_SPREAD);
  const landed = shown.length - (heaped ? 0 : laying.length);
  const cards = shown.map((name, n) => {
    const depth = shown.length - 1 - n;
    const props = { class: [n >= landed && "laying"], vars: { depth } };
    return h(
      "span.lying",
      { ...props, key: depth, "data-place": depth ? null : "pile" },
      card(name),
    );
  });
  const drawing = {
    type: "button",
    class: [!stock && "empty", draw && "open"],
    "data-place": "stock",
    "aria-disabled": !draw,
    onclick: () => draw && send(draw),
  };
  const top = {
    type: "button",
    class: [heaped ? "heaped" : "spread"],
    vars: { under: shown.length - 1 },
    onclick: () => change({ about }),
  };
  return [
    h(
      "div.piles",
      {},
      direction !== 0 && ring(direction),
      h(
        "button.stock",
        drawing,
        back(),
        h("span.sr-only", {}, t("stock", { count: stock })),
        h("span.count", { "aria-hidden": true }, String(stock)),
      ),
      h(
        "button.pile",
        top,
        h("span.sr-only", {}, said),
        cards,
        penalty > 0 && h("span.penalty", { key: penalty, "aria-hidden": true }, `+${penalty}`),
      ),
    ),
    h(
      "p.facts",
      {},
      facts.map((fact) => h("span", {}, fact)),
      direction !== 0 && h("span.way", { "aria-hidden": true }, direction > 0 ? "↻" : "↺"),
    ),
  ];
}

/** @param {number} direction */
function ring(direction) {
  const arrow = "M-88-22C-78-46-44-60 0-60s72 13 85 33m-15-3 15 3 1-15";
  return h(
    "svg.ring",
    { viewBox: "-100 -70 200 140", vars: { direction }, "aria-hidden": true },
    h("path", { d: arrow }),
    h("path", { d: arrow, transform: "rotate(180)" }),
  );
}

/**
 * @param {string} text
 * @param {StatusLine["tone"] | "question"} tone
 * @param {number | null} seconds
 * @param {number | null} progress Of a shuffle, from 0 to 1.
 */
function status(text, tone, seconds, progress = null) {
  const clock =
    seconds !== null && `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  const urgent = seconds !== null && seconds <= HURRY_S;
  return h(
    "p.status",
    { class: [tone !== "panel" && tone] },
    h("span", {}, text),
    progress !== null && h("progress", { value: progress, "aria-label": text }),
    clock && h("span.clock", { class: [urgent && "urgent"] }, clock),
  );
}

/** @param {Words[]} line */
export const storyLine = (line) => line.map(({ text, card }) => (card ? chip(card) : text));
