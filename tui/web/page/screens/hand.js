// The player's own cards, in as many rows as it takes to leave each a finger's width.

import { card, faceOf } from "../cards/card.js";
import { button, icon, shortName } from "../components.js";
import { find, h } from "../dom.js";
import { t } from "../labels.js";
import { send } from "../socket.js";
import { change } from "../state.js";

/** @import { Button, Choice, Hand, Held, Question, TableSeat } from "../models.js" */

const FINGER_PX = 44;
const MARGIN_PX = 10;

let measured = { room: 0, width: 0 };

/** Style sheets decide how wide the hand and its cards are. Returns whether that has changed. */
export function measureHand() {
  const [before, hand] = [measured, find(".hand")];
  if (!hand) return false;
  const width = Number.parseFloat(getComputedStyle(hand).getPropertyValue("--w"));
  measured = { room: hand.clientWidth - 2 * MARGIN_PX, width };
  return measured.room !== before.room || width !== before.width;
}

/** @type {Element | null} A card that the player has pressed must not move from under the finger. */
let pressed = null;
let revealed = "";

/** Scrolls to a card that a hint has raised, and again whenever the hand's box changes. */
export function revealRaised() {
  const raised = find(".held[data-last-raised]");
  const now = `${raised?.dataset.lastRaised} ${measured.room} ${find(".hand")?.clientHeight}`;
  if (now !== revealed && raised !== pressed) raised?.scrollIntoView({ block: "nearest" });
  if (now !== revealed && !raised) pressed = null;
  revealed = now;
}

/** @param {number} count */
function layOut(count) {
  const { room, width } = measured;
  const most = Math.max(1, Math.floor((room - width) / FINGER_PX) + 1);
  const rows = Math.max(1, Math.ceil(count / most));
  const across = Math.ceil(count / rows);
  const step = Math.min(
    rows > 1 ? width + 3 : width * 0.82,
    (room - width) / Math.max(1, across - 1),
  );
  /** @param {number} place */
  const spot = (place) => {
    const row = Math.floor(place / across);
    const off = (place % across) - (Math.min(across, count - row * across) - 1) / 2;
    const bend = rows === 1 ? off / Math.max(3, (across - 1) / 2) : 0;
    return { x: `${off * step}px`, row, bend };
  };
  return { rows, spot };
}

/**
 * @param {Hand} hand
 * @param {number | null} seat
 */
export function hand({ cards, second_tap_plays, question }, seat) {
  const { rows, spot } = layOut(cards.length);
  const raised = cards.filter((each) => each.picked).length;
  const many = raised > 1 || !second_tap_plays;
  /** @type {(held: Held, place: number) => import("../dom.js").VNode} */
  const one = ({ id, card: name, about, tap, dim, picked }, place) => {
    const explain = () => change({ about });
    const props = {
      type: "button",
      key: id,
      class: [dim && "dim"],
      vars: spot(place),
      "data-last-raised": picked > 0 && picked === raised && id,
      "aria-pressed": picked > 0,
      "aria-describedby": "note",
      "data-twice": second_tap_plays,
      onpointerdown: explain,
      onfocus: explain,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      onclick(/** @type {{ currentTarget: Element }} */ { currentTarget }) {
        if (!tap || question) return explain();
        send(tap);
        pressed = currentTarget;
      },
    };
    return h(
      "button.held",
      props,
      h(
        "span.sr-only",
        {},
        dim ? t("does_not_fit", { card: faceOf(name).name }) : faceOf(name).name,
      ),
      card(name),
      many && picked > 0 && h("span.badge", { "aria-hidden": true }, `${picked}`),
    );
  };
  return h(
    "section.hand",
    { "aria-label": t("your_cards"), "data-place": seat },
    h("div.fan", { vars: { rows } }, cards.map(one)),
  );
}

/**
 * The answers to a question, such as the colours for a wild card.
 * @param {Question} question
 * @param {Button[]} buttons The hand's. One that stays down, such as Call, can still be pressed.
 * @param {TableSeat[]} seats
 */
export function answers({ text, choices, cancel }, buttons, seats) {
  /** @param {Choice} choice */
  const one = ({ button: { label, ask, main, key }, face, seat }) => {
    const player = seat === null ? undefined : seats[seat];
    const { ink, paper, family } = faceOf(face);
    const props = {
      type: "button",
      class: [face && "colour", main && "advised"],
      vars: face && { ink, paper },
      "aria-keyshortcuts": key || null,
      onclick: () => ask && send(ask),
    };
    const hidden = { "aria-hidden": true };
    const content = player
      ? [
          h("span.sr-only", {}, label),
          h("span.target", hidden, shortName(player.name), h("span.count", {}, `${player.count}`)),
        ]
      : [face && h("b", hidden, family), label];
    return h("button.choice.button", props, content);
  };
  const group = {
    key: "answers",
    role: "group",
    "aria-label": text,
    tabindex: -1,
    mounted: (/** @type {HTMLElement} */ element) => element.focus(),
  };
  const cross = {
    type: "button",
    "aria-label": t("cancel"),
    "aria-keyshortcuts": "Escape",
    onclick: () => send(cancel),
  };
  return h(
    "div.actions.buttons.asking",
    group,
    choices.map(one),
    buttons.filter((each) => each.pressed !== null).map((each) => button(each)),
    h("button.tool", cross, icon("close")),
  );
}
