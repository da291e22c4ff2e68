// The browser's Back button closes what is open. For that, history has one extra entry while it is.

/** @type {(() => void) | null} */
let close = null;
let removingEntry = false;

/** @param {(() => void) | null} action What Back does now. With null it leaves the page. */
export function onBack(action) {
  close = action;
  if (removingEntry || Boolean(close) === Boolean(history.state)) return;
  if (close) return history.pushState("open", "");
  removingEntry = true;
  history.back();
}

addEventListener("popstate", () => {
  const pressed = !removingEntry;
  removingEntry = false;
  if (pressed && close) close();
  else onBack(close);
});
