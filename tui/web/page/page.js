// The page draws what the host sends, and sends back what is pressed. It knows no rule.

import { alertTurn, announce } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { open, scoped, toast, unread } from "./components.js";
import { find, h, patch } from "./dom.js";
import { guardGestures } from "./gestures.js";
import { onBack } from "./history.js";
import { t } from "./labels.js";
import { fly } from "./motion.js";
import { receiveChat, receiveReceipt, sendNext } from "./screens/chat.js";
import { entrance, notice } from "./screens/entrance.js";
import { measureHand, revealRaised } from "./screens/hand.js";
import { lobby } from "./screens/lobby.js";
import { panel, sendPrefs } from "./screens/panels.js";
import { result } from "./screens/scores.js";
import { captionText, table } from "./screens/table.js";
import { connect, send } from "./socket.js";
import { change, onChange, showToast, state } from "./state.js";

/** @import { Message, Screen, Table } from "./models.js" */

const GONE = /** @type {const} */ ({ title: t("gone"), text: t("gone_text"), afterwards: "wait" });

const root = /** @type {HTMLElement} */ (find("#page"));

function render() {
  const { screen, connection } = state;
  const ifLost = screen?.type === "Table" && screen.if_host_is_lost;
  const farewell = state.farewell ?? (connection === "gone" ? ifLost || GONE : null);
  // The scores stay up when the table closes, so that they can be read to the end.
  const reading =
    screen?.type === "Table" && screen.between_rounds && farewell?.afterwards !== "offer";
  if (farewell && !reading)
    return { title: farewell.title, parts: [scoped("entrance", notice(farewell))] };
  if (!screen) {
    const title = connection === "up" ? t("connecting") : GONE.title;
    return { title, parts: [scoped("entrance", notice({ title, text: "", afterwards: "wait" }))] };
  }
  const problem = farewell
    ? t("titled", { title: farewell.title, text: farewell.text })
    : connection !== "up" && t("reconnecting");
  const banner = problem && h("div.banner", { role: "alert" }, problem);
  if (screen.type === "Entrance")
    return { title: screen.title, parts: [banner, scoped("entrance", entrance(screen))] };
  const room =
    screen.type === "Lobby"
      ? scoped("lobby", lobby(screen))
      : [scoped("table", table(screen)), screen.between_rounds && scoped("scores", result(screen))];
  const over = panel(screen);
  if (!over) state.panel = null;
  const title = `${unread() ? `(${unread()}) ` : ""}${farewell?.title ?? screen.title}`;
  return { title, parts: [banner, room, over] };
}

let drawing = false;

function draw() {
  if (drawing) return queueMicrotask(draw); // Moving the focus calls handlers in mid-patch.
  drawing = true;
  const focused = document.activeElement;
  const { title, parts } = render();
  patch(root, [parts, toast()]);
  document.title = title;
  drawing = false;
  if (measureHand()) draw();
  keepFocus(focused);
  revealRaised();
  onBack(backAction());
  keepAwake(isAtTable());
}

function isAtTable() {
  const { screen, farewell, connection } = state;
  return Boolean(screen && screen.type !== "Entrance" && !farewell && connection !== "gone");
}

function backAction() {
  if (state.panel) return open(null);
  if (state.screen?.type !== "Table" || state.farewell) return null;
  const ask = state.screen.hand.question?.cancel ?? state.screen.study?.close;
  return ask ? () => send(ask) : null;
}

/** @type {HTMLElement | null} What had the focus before a dialog took it. */
let opener = null;

/** @param {Element | null} before */
function keepFocus(before) {
  if (!(before instanceof HTMLElement)) return;
  if (!before.closest("dialog")) opener = before;
  else if (!find("dialog[open]") && opener?.isConnected && !opener.matches(".held")) opener.focus();
}

/** @param {Screen} screen */
function show(screen) {
  const before = state.screen;
  const was = before?.type === "Table" ? before : null;
  if (screen.type === "Entrance") return change({ screen, panel: null, chat: null });
  if (screen.type === "Lobby") {
    // Someone who comes to run the table while they are reading is not idle either.
    const cameToRun = before?.type === "Lobby" && !before.reading;
    if (screen.reading && cameToRun && state.panel && !screen.reminder) send(screen.reading);
    return change({ screen });
  }
  const same = was?.deal === screen.deal;
  const told = JSON.stringify([screen.hand.note, screen.my_turn]);
  const stale = told !== JSON.stringify([was?.hand.note, was?.my_turn]) || !same;
  change({ screen, about: stale ? "" : state.about });
  if (was && same) fly(screen.motions.filter((motion) => motion.event >= was.events));
  announceNews(screen, same ? was : null);
}

/**
 * @param {Table} table
 * @param {Table | null} before
 */
function announceNews(table, before) {
  const fresh = before ? table.events - before.events : 0;
  if (fresh > 0) announce(table.news.slice(-fresh));
  const caption = table.study && captionText(table.study);
  if (caption && caption !== (before?.study && captionText(before.study))) announce([caption]);
  const matters = table.my_turn || table.between_rounds || table.call.tone === "alarm";
  const changed = table.call.tone !== before?.call.tone || fresh > 0;
  if (matters && (changed || table.between_rounds !== before.between_rounds)) {
    announce([
      table.between_rounds
        ? table.sheet.title
        : t("titled", { title: table.call.text, text: table.call.detail }),
    ]);
  }
  if (table.my_turn && !before?.my_turn) alertTurn();
}

/** @param {Exclude<Message, { type: "Pong" }>} message */
function receive(message) {
  switch (message.type) {
    case "Deck":
      return change({ deck: message });
    case "Rulebook":
      return change({ rulebook: message });
    case "Chat":
      return receiveChat(message);
    case "Receipt":
      return receiveReceipt(message);
    case "Notice":
      return showToast(message.text);
    case "Farewell":
      return change({ farewell: message });
    default:
      return show(message);
  }
}

root.replaceChildren();
onChange(draw);
addEventListener("resize", draw);
guardGestures();
draw();
connect({
  receive,
  opened() {
    sendPrefs();
    sendNext();
  },
});
