// Keeps the screen on for someone at the table. Browsers allow that only over HTTPS.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let wanted = false;

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  const asking = wanted && !document.hidden ? navigator.wakeLock?.request("screen") : undefined;
  lock = asking?.catch(() => undefined); // A phone that is saving its battery refuses.
}

// The browser takes the lock from a hidden page.
document.addEventListener("visibilitychange", renew);
