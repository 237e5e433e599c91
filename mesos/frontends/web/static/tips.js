// Tips: a mouse at rest on any part of the board gets its preview or its explanation.
// So does a tap on a part that is no control. A tap on a card or a tile has the server show it.

const REST = 120;
const MARGIN = 8;

const tip = document.getElementById("tip");
let subject = null;
let timer = 0;

/** `element` is whatever the pointer is over now, and `address` is where tips come from. */
export function pointAt(element, address) {
  const next = element?.closest("[data-preview]") ?? null;
  if (next === subject) return;
  subject = next;
  clearTimeout(timer);
  tip.hidden = true;
  if (next) timer = setTimeout(() => show(next, address).catch(() => {}), REST);
}

/** A second tap, or one anywhere else, puts the tip away. */
export function touch(element, address) {
  const again = subject?.contains(element);
  pointAt(again || element.closest("a, button") ? null : element, address);
}

/** The position has changed under the pointer. */
export function refreshTip(address) {
  const element = subject;
  pointAt(null);
  if (element?.matches(":hover")) pointAt(element, address);
}

async function show(element, address) {
  const response = await fetch(`${address}?of=${encodeURIComponent(element.dataset.preview)}`);
  const html = await response.text();
  if (response.status !== 200 || element !== subject) return;
  tip.innerHTML = html;
  tip.hidden = false;
  place(element);
}

/** Under the lower row if it is about the table, so that what is being compared stays in view. */
function place(element) {
  const box = element.getBoundingClientRect();
  const inPanel = element.closest(".drawer, .sheet");
  const rowsEnd = inPanel ? 0 : document.querySelector(".row.lower").getBoundingClientRect().bottom;
  const below = Math.max(box.bottom, rowsEnd) + MARGIN;
  const lowest = innerHeight - tip.offsetHeight - MARGIN;
  const hidesIt = below > lowest && box.bottom > lowest;
  const top = hidesIt ? box.top - tip.offsetHeight - MARGIN : Math.min(below, lowest);
  const left = Math.min(
    box.x + (box.width - tip.offsetWidth) / 2,
    innerWidth - tip.offsetWidth - MARGIN,
  );
  tip.style.left = `${Math.max(MARGIN, left)}px`;
  tip.style.top = `${Math.max(0, top)}px`;
}
