// Movement. The page always shows the true position at once; what moves over it takes no taps.

const FLIGHT = 480;
const STEP = 330;
const DEALING_STEP = 40;
const FLOATING = 1300;
const LONGEST_RUN = 1500;
const EASE = "cubic-bezier(.3, 0, .2, 1)";

/** Where each piece lies, by its id. Call it before the page changes. */
export function measure() {
  const places = new Map();
  for (const piece of document.querySelectorAll("[data-piece]")) {
    places.set(piece.id, { piece, box: piece.getBoundingClientRect() });
  }
  return places;
}

/**
 * Move the pieces from where they lay, in the order of `steps`: elements whose `data-moves` names
 * a piece, and whose `data-to` names where a piece that has left the table flies to.
 * Returns the milliseconds between two steps.
 */
export function animate(before, steps, pace) {
  const gap = Math.min(STEP, LONGEST_RUN / (steps.length || 1)) * pace;
  const duration = FLIGHT * pace;
  const after = measure();
  const starts = new Map(steps.map((step, index) => [step.dataset.moves, index * gap]));
  const end = steps.length * gap;
  steps.forEach((step, index) => {
    const { moves, to } = step.dataset;
    const target = document.getElementById(to);
    if (!target) return;
    if (before.has(moves) && !after.has(moves))
      fly(before.get(moves), target, index * gap, duration);
    if (step.firstChild) float(step, target, index * gap + duration / 2, pace);
  });
  for (const [id, place] of before) {
    if (!after.has(id) && !starts.has(id)) discard(place, end, duration / 2);
  }
  let dealt = 0;
  for (const [id, { piece, box }] of after) {
    const timing = { duration, delay: starts.get(id) ?? end, easing: EASE, fill: "backwards" };
    if (before.has(id)) slide(piece, before.get(id).box, box, timing);
    else if (before.size)
      appear(piece, { ...timing, delay: timing.delay + DEALING_STEP * pace * dealt++ });
  }
  return gap;
}

// A piece's face moves, and not the piece, so that its button is always where it will come to rest.
function faceOf(piece) {
  return piece.querySelector(".face") ?? piece.firstElementChild;
}

function slide(piece, from, to, timing) {
  if (!from.width || !to.width || Math.hypot(from.x - to.x, from.y - to.y) < 2) return;
  const start = { transform: transform(to, from), zIndex: 5 };
  faceOf(piece).animate([start, { transform: "none", zIndex: 5 }], timing);
  hideTagUntilRest(piece, timing);
}

function appear(piece, timing) {
  const start = { opacity: 0, transform: "translateY(-25%) scale(.7)" };
  faceOf(piece).animate([start, { opacity: 1, transform: "none" }], timing);
  hideTagUntilRest(piece, timing);
}

function hideTagUntilRest(piece, timing) {
  piece.querySelector(".tag")?.animate({ opacity: [0, 0, 0, 1] }, { ...timing, easing: "linear" });
}

/** For a piece that has left the page. */
function copyOf(piece) {
  const copy = document.createElement("div");
  copy.className = piece.classList[0];
  copy.append(faceOf(piece).cloneNode(true));
  return copy;
}

function discard({ piece, box }, delay, duration) {
  const frames = [{ opacity: 1 }, { opacity: 0, transform: "translateY(30%) scale(.8)" }];
  overlay(copyOf(piece), box, frames, { delay, duration });
}

function fly({ piece, box }, target, delay, duration) {
  const goal = target.getBoundingClientRect();
  const frames = [
    { transform: "none", opacity: 1 },
    { transform: "scale(1.2)", opacity: 1, offset: 0.2 },
    { transform: transform(box, goal, "0.35"), opacity: 0.4 },
  ];
  overlay(copyOf(piece), box, frames, { delay, duration: duration * 1.3, easing: EASE });
}

/** Let a gain or a loss rise from the player whose it is. */
function float(step, target, delay, pace) {
  const label = document.createElement("div");
  label.className = "floating";
  label.append(step.cloneNode(true));
  const frames = [
    { transform: "translateY(70%)", opacity: 0 },
    { transform: "translateY(45%)", opacity: 1, offset: 0.15 },
    { transform: "translateY(35%)", opacity: 1, offset: 0.8 },
    { transform: "translateY(10%)", opacity: 0 },
  ];
  overlay(label, target.getBoundingClientRect(), frames, { delay, duration: FLOATING * pace });
}

function overlay(element, box, frames, timing) {
  const { x, y, width, height } = box;
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  document.getElementById("air").append(element);
  const animation = element.animate(frames, { ...timing, fill: "both" });
  animation.onfinish = () => element.remove();
}

/** What carries a box at `from` to the middle of `to`, and by default gives it that size. */
function transform(from, to, scale = `${to.width / from.width}, ${to.height / from.height}`) {
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const down = to.y + to.height / 2 - (from.y + from.height / 2);
  return `translate(${across}px, ${down}px) scale(${scale})`;
}
