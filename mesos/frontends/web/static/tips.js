// With a mouse, resting on a card or tile shows its preview beside it. A tap shows the same.

const REST = 120;
const MARGIN = 8;

let subject = null;
let timer = 0;

/** `element` is whatever the mouse is over now. */
export function pointAt(element, address) {
  const next = element?.closest("[data-preview]") ?? null;
  if (next === subject) return;
  subject = next;
  clearTimeout(timer);
  document.getElementById("tip").hidden = true;
  if (next) timer = setTimeout(() => show(next, address).catch(() => {}), REST);
}

/** The position has changed under the mouse. */
export function refreshTip(address) {
  const element = subject;
  subject = null;
  if (element?.matches(":hover")) pointAt(element, address);
  else document.getElementById("tip").hidden = true;
}

async function show(element, address) {
  const response = await fetch(`${address}?of=${encodeURIComponent(element.dataset.preview)}`);
  const html = await response.text();
  if (response.status !== 200 || element !== subject) return;
  const tip = document.getElementById("tip");
  tip.innerHTML = html;
  tip.hidden = false;
  const box = element.getBoundingClientRect();
  const left = box.x + (box.width - tip.offsetWidth) / 2;
  const fitsBelow = box.bottom + tip.offsetHeight + 2 * MARGIN < innerHeight;
  tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${fitsBelow ? box.bottom + MARGIN : Math.max(0, box.top - tip.offsetHeight - MARGIN)}px`;
}
