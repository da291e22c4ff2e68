// The socket to the host, which comes back by itself.

import { change, showToast, state } from "./state.js";

/** @import { Ask, Message } from "./models.js" */

const RETRY_MS = 1000;
const PING_MS = 5000;
const TRIES_UNTIL_GONE = 15;

/** @type {WebSocket | null} */
let socket = null;

/**
 * @param {Ask} ask
 * @returns {boolean} Whether it went.
 */
export function post(ask) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(ask));
  return true;
}

/** @param {Ask} ask */
export function send(ask) {
  if (!post(ask)) showToast("There is no connection to the table, so that was not done.");
}

/**
 * @param {{ opened: () => void, receive: (message: Message) => void }} listener
 */
export function connect(listener) {
  const mine = new WebSocket(`ws://${location.host}/seat`);
  socket = mine;
  let heard = true;

  const lost = async () => {
    clearInterval(pulse);
    mine.onclose = mine.onmessage = null;
    mine.close();
    if (state.farewell && state.farewell.afterwards !== "wait") return;
    await waitForServer();
    // A table that was closed may come back with a newer page.
    if (state.farewell) location.reload();
    else connect(listener);
  };
  // After a change of network, a dead socket can look open for minutes.
  const pulse = setInterval(() => {
    if (!heard) return lost();
    heard = false;
    post({ ask: "Ping" });
  }, PING_MS);

  mine.onclose = lost;
  mine.onopen = () => {
    change({ connection: "up" });
    listener.opened();
  };
  mine.onmessage = ({ data }) => {
    heard = true;
    listener.receive(JSON.parse(data));
  };
}

/** Asked over HTTP, since a browser makes a socket that keeps failing wait ever longer. */
async function waitForServer() {
  for (let tries = 0; ; ) {
    change({ connection: tries < TRIES_UNTIL_GONE ? "down" : "gone" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // A page that is out of sight must not take the seat from one that is in use.
    if (document.hidden) continue;
    const asking = fetch("/", { method: "HEAD", signal: AbortSignal.timeout(PING_MS) });
    if ((await asking.catch(() => null))?.ok) return;
    tries += 1;
  }
}
