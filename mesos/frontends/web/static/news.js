// Telling what has happened since the last page: by notices, sound, speech and the stage.

import { play } from "./sound.js";
import { alignWithDetails, perform, showing } from "./stage.js";
import { countUp } from "./tally.js";

const NOTICE_TIME = 4500;
const TIME_FOR_A_LETTER = 30;
const MOST_NOTICES = 3;
const BUZZ_TIME = 60;
// With the last move before them, a round's events are over in under five seconds.
const LONGEST_WAIT = 700;
const STRIKING_TIME = 1500;
const READING_TIME = 2500;

// A player who taps has moved on, and a notice would cover what they have asked to see.
document.addEventListener("pointerdown", () =>
  document.getElementById("notices").replaceChildren(),
);

/** `gap` is the milliseconds between the steps that are being animated. */
export function tell(news, { gap, pace, volume }) {
  const steps = [...news.querySelectorAll("[data-step]")];
  steps.forEach((step, index) => {
    if (step.dataset.step === "take" && gap) play("take", volume, index * gap);
  });
  const alerts = new Set([...news.querySelectorAll("[data-alert]")].map((i) => i.dataset.alert));
  if (pace && !document.hidden) {
    const count = alerts.has("over") ? finalCount() : [];
    const acts = [...events(news.querySelector(".happenings"), steps.length * gap), ...count];
    if (count.length) alerts.delete("over"); // The count ends with that sound.
    if (acts.length) perform(acts, { pace, volume });
  }
  for (const alert of alerts) play(alert, volume, steps.length * gap);
  if (volume && alerts.has("turn") && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(BUZZ_TIME);
  }
  for (const notice of news.querySelectorAll(".notice")) notify(notice);
  const spoken = news.querySelectorAll("[data-spoken]");
  if (spoken.length) document.getElementById("speech").replaceChildren(...spoken);
}

export function notify(notice) {
  const notices = document.getElementById("notices");
  alignWithDetails(notices);
  notices.append(notice);
  while (notices.children.length > MOST_NOTICES) notices.firstElementChild.remove();
  setTimeout(() => notice.remove(), NOTICE_TIME + TIME_FOR_A_LETTER * notice.textContent.length);
}

/** One event after another is revealed on the same panel, so that all can be read at the end. */
function events(panel, moving) {
  if (!panel) return [];
  const rows = [...panel.querySelectorAll(".happening")];
  const strikes = rows.map((row) => ({
    time: STRIKING_TIME / Math.max(2, rows.length),
    sound: "event",
    play: () => row.classList.add("struck"),
  }));
  const wait = moving ? [{ time: Math.min(LONGEST_WAIT, moving) }] : [];
  return [...wait, showing(panel, 0), ...strikes, { time: READING_TIME }];
}

function finalCount() {
  const tally = document.querySelector("#tally > *")?.cloneNode(true);
  if (!tally || matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  return [showing(tally, 0), ...countUp(tally)];
}
