// Keeping a phone's screen on while a match is moving. Browsers allow it only over HTTPS.

const QUIET_TIME = 5 * 60 * 1000;

let lock = null;
let timer = 0;

export function keepAwake(wanted) {
  clearTimeout(timer);
  if (!wanted) {
    lock?.then((held) => held?.release());
  } else if (navigator.wakeLock && matchMedia("(hover: none)").matches) {
    lock ??= request();
    timer = setTimeout(() => keepAwake(false), QUIET_TIME);
  }
}

async function request() {
  try {
    const held = await navigator.wakeLock.request("screen");
    held.onrelease = () => {
      lock = null;
    };
    return held;
  } catch {
    lock = null; // The page is hidden, or the battery is low.
  }
}
