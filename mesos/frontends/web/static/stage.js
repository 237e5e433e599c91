// What plays over the page by itself: a round's events, and the final count. A tap or a key ends it.

import { play } from "./sound.js";

const LEAST_SCALE = 0.8;

const stage = document.getElementById("stage");
let acts = [];
let timer = 0;

stage.addEventListener("click", clearStage);

/**
 * Each act has a `play`, the milliseconds of `time` until the next, and perhaps a `sound`.
 * They replace any that are still playing, so that the stage never falls behind the match.
 */
export function perform(fresh, { pace, volume }) {
  clearStage();
  acts = fresh.map((act) => ({ ...act, time: act.time * pace, volume }));
  playNext();
}

/** An act that puts a panel on the stage, in place of any other. */
export function showing(panel, time) {
  return {
    time,
    play() {
      alignWithDetails(stage);
      stage.replaceChildren(panel);
      fitUnderRows(panel);
    },
  };
}

export function clearStage() {
  clearTimeout(timer);
  [acts, timer] = [[], 0];
  stage.replaceChildren();
}

export function isPerforming() {
  return timer !== 0;
}

/** Tell the style sheet where the board's details lie, since the rows must not be covered. */
export function alignWithDetails(element) {
  const box = document.querySelector(".info")?.getBoundingClientRect();
  if (!box) return;
  element.style.setProperty("--left", `${box.left}px`);
  element.style.setProperty("--right", `${innerWidth - box.right}px`);
  element.style.setProperty("--bottom", `${Math.max(0, innerHeight - box.bottom)}px`);
}

/** A panel that would cover the lower row drops its pictures and any new era, and then shrinks. */
function fitUnderRows(panel) {
  const row = document.querySelector(".row.lower")?.getBoundingClientRect();
  if (!row) return;
  const beside = row.right <= stage.getBoundingClientRect().left;
  const room = stage.getBoundingClientRect().bottom - (beside ? row.top : row.bottom);
  panel.classList.toggle("brief", panel.offsetHeight > room);
  panel.style.scale = Math.max(LEAST_SCALE, Math.min(1, room / (panel.offsetHeight + 1)));
}

function playNext() {
  const act = acts.shift();
  if (!act) return clearStage();
  act.play?.();
  if (act.sound) play(act.sound, act.volume);
  timer = setTimeout(playNext, act.time);
}
