// Telling what has happened since the last page: by notices, sound, speech and event panels.

import { play } from "./sound.js";

const NOTICE_TIME = 4500;
const PANEL_TIME = 3200;
const MOST_NOTICES = 3;

let waitingPanels = [];
let panelTimer = 0;

/** `gap` is the milliseconds between the steps that are being animated. */
export function tell(news, { gap, pace, volume }) {
  const steps = [...news.querySelectorAll("[data-step]")];
  steps.forEach((step, index) => {
    if (step.dataset.step === "take" && gap) play("take", volume, index * gap);
  });
  const alerts = [...news.querySelectorAll("[data-alert]")].map((alert) => alert.dataset.alert);
  for (const alert of new Set(alerts)) {
    play(alert, volume, document.hidden ? 0 : steps.length * gap);
    if (volume && alert === "turn" && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(60);
  }
  for (const notice of news.querySelectorAll(".notice")) notify(notice);
  speak([...news.querySelectorAll("[data-spoken]")]);
  if (pace && !document.hidden) {
    waitingPanels.push(...news.querySelectorAll(".happening"));
    if (waitingPanels.length)
      panelTimer ||= setTimeout(() => showNextPanel(pace, volume), steps.length * gap);
  }
}

export function notify(notice) {
  const notices = document.getElementById("notices");
  notices.append(notice);
  while (notices.children.length > MOST_NOTICES) notices.firstElementChild.remove();
  setTimeout(() => notice.remove(), NOTICE_TIME + 30 * notice.textContent.length);
}

/** Any key or any tap on the board does this, and still does whatever else it would. */
export function dismissPanels() {
  clearTimeout(panelTimer);
  [waitingPanels, panelTimer] = [[], 0];
  document.getElementById("stage").replaceChildren();
}

export function isTelling() {
  return panelTimer !== 0;
}

function showNextPanel(pace, volume) {
  const panel = waitingPanels.shift();
  if (!panel) return dismissPanels();
  document.getElementById("stage").replaceChildren(panel);
  play("event", volume);
  const time = PANEL_TIME * pace * (panel.querySelector("li") ? 1 : 0.5);
  panelTimer = setTimeout(() => showNextPanel(pace, volume), time);
}

function speak(lines) {
  if (lines.length) document.getElementById("speech").replaceChildren(...lines);
}
