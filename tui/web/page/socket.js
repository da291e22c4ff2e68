// The socket to the host, which reconnects by itself.

import { t } from "./labels.js";
import { change, showToast, state } from "./state.js";

/** @import { Ask, Message } from "./models.js" */

/** Behind a proxy, the page may be under a path. */
const ROOT = new URL(".", import.meta.url).href;
const RETRY_MS = 1000;
const PING_MS = 5000;
const PING_ON_RETURN_MS = 1500;
const TRIES_UNTIL_GONE = 15;

/** @type {WebSocket | null} */
let socket = null;
let lastRoundTrip = Promise.resolve();
let onPong = () => {};

/**
 * @param {Ask} ask
 * @returns {boolean} Whether it was sent.
 */
export function post(ask) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(ask));
  return true;
}

/** @param {Ask} ask */
export function send(ask) {
  if (!post(ask)) showToast(t("not_done"));
}

/** Resolves once the host has answered all that was sent, or the connection is lost. */
export function roundTrip() {
  /** @param {() => void} resolve */
  const ping = (resolve) => {
    onPong = resolve;
    if (!post({ ask: "Ping" })) resolve();
  };
  // Pongs are all alike, so only one is awaited at a time.
  lastRoundTrip = lastRoundTrip.then(() => new Promise(ping));
  return lastRoundTrip;
}

/**
 * @param {{ opened: () => void, receive: (message: Exclude<Message, { type: "Pong" }>) => void }} listener
 */
export function connect(listener) {
  const mine = new WebSocket(`${ROOT.replace("http", "ws")}seat`);
  socket = mine;
  let heard = false;
  let watchdog = 0;

  const lost = async () => {
    clearTimeout(watchdog);
    document.removeEventListener("visibilitychange", onVisible);
    mine.onclose = mine.onmessage = null;
    mine.close();
    onPong();
    if (state.farewell && state.farewell.afterwards !== "wait") return;
    await waitForServer();
    // A table that was closed may come back with a newer page.
    if (state.farewell) location.reload();
    else connect(listener);
  };
  /**
   * A dead socket can look open for minutes, after a change of network or a locked screen.
   * @param {number} limit
   */
  const expectAnswer = (limit) => {
    clearTimeout(watchdog);
    heard = false;
    roundTrip();
    watchdog = setTimeout(() => (heard ? expectAnswer(PING_MS) : lost()), limit);
  };
  const onVisible = () => document.hidden || expectAnswer(PING_ON_RETURN_MS);

  expectAnswer(2 * PING_MS);
  document.addEventListener("visibilitychange", onVisible);
  mine.onclose = lost;
  mine.onopen = () => {
    heard = true;
    change({ connection: "up" });
    listener.opened();
  };
  mine.onmessage = ({ data }) => {
    heard = true;
    const message = JSON.parse(data);
    if (message.type === "Pong") onPong();
    else listener.receive(message);
  };
}

/** Asks over HTTP, because a browser waits ever longer before it reopens a failing socket. */
async function waitForServer() {
  for (let tries = 0; ; ) {
    change({ connection: tries < TRIES_UNTIL_GONE ? "down" : "gone" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // A hidden page must not take the seat from one that is in use.
    if (document.hidden) continue;
    const asking = fetch(ROOT, { method: "HEAD", signal: AbortSignal.timeout(PING_MS) });
    if ((await asking.catch(() => null))?.ok) return;
    tries += 1;
  }
}
