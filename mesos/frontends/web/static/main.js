// The page's script. It fetches, posts, patches and animates; every rule and word is the server's.

import { keepAwake } from "./awake.js";
import {
  kept,
  pickedText,
  restoreDrafts,
  revealNew,
  share,
  showDependentFields,
  startCountdowns,
  tickCountdowns,
} from "./forms.js";
import { Trail } from "./history.js";
import { press } from "./keys.js";
import { Link } from "./link.js";
import { morph } from "./morph.js";
import { animate, measure } from "./motion.js";
import { tell } from "./news.js";
import { allowSound } from "./sound.js";
import { clearStage, isPerforming } from "./stage.js";
import { pointAt, refreshTip, touch } from "./tips.js";

const LONGEST_PAUSE = 900;
const RETRY_PAUSE = 2000;
const AUTO_PAUSE = 850;
const PAGE_SHARE = 0.6;

const root = document.getElementById("page");
const state = root.dataset;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const link = new Link({
  get url() {
    return state.url;
  },
  get seen() {
    return state.seen;
  },
  anyFile: document.getElementById("icons").href,
  draw,
  showLink(up) {
    document.getElementById("lost").hidden = up;
  },
});
const secret = location.hash.slice(1);
const trail = new Trail(state.url, Number(state.depth), (url) => link.visit(url));
let opener = null;
let autoTimer = 0;

/** Show a page from the server, and return for how many milliseconds its pieces will move. */
function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const freshRoot = fresh.getElementById("page");
  if (freshRoot.dataset.edition !== state.edition) {
    location.replace(freshRoot.dataset.url);
    return LONGEST_PAUSE;
  }
  const news = fresh.getElementById("news");
  const steps = [...news.querySelectorAll("[data-step]")];
  const pace = Number(freshRoot.dataset.pace);
  const moving = steps.length && pace && !stillness.matches && !document.hidden;
  const places = moving ? measure() : null;
  const was = { ...state };

  morph(root, freshRoot);
  document.title = fresh.title;
  // Setting it, even to the same, has the browser style every element anew.
  const { lang } = fresh.documentElement;
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
  for (const part of ["#icon", "#lost p"]) {
    morph(document.querySelector(part), fresh.querySelector(part));
  }
  document.getElementById("stage").dataset.skip = fresh.getElementById("stage").dataset.skip;
  trail.show(state.url, Number(state.depth));
  if (state.screen !== was.screen) scrollTo(0, 0);
  settle(was);

  const gap = moving ? animate(places, steps, pace) : 0;
  tell(news, { gap, pace, volume: Number(state.volume) });
  return Math.min(LONGEST_PAUSE, steps.length * gap);
}

/** What follows each drawing. `was` is the state of the page before it. */
function settle(was) {
  restoreDrafts();
  showDependentFields();
  startCountdowns();
  if (state.staged !== was.staged || state.url !== was.url) pointAt(null);
  else if (state.version !== was.version) refreshTip(state.previews);
  if (state.sheet && state.sheet !== was.sheet) root.querySelector("[data-focus]")?.focus();
  else if (was.sheet && !state.sheet) opener?.focus({ preventScroll: true });
  else if (was.screen && was.screen !== state.screen)
    root.querySelector("h1")?.focus({ preventScroll: true });
  revealNew(was.screen === state.screen);
  keepPlan();
  keepAwake(state.screen === "match");
  clearTimeout(autoTimer);
  if (state.auto) autoTimer = setTimeout(autoPlay, AUTO_PAUSE);
}

/** The icons go into the page, since Chromium would parse their file again for each answer. */
async function loadIcons() {
  try {
    const response = await fetch(document.getElementById("icons").href);
    if (!response.ok) throw new Error(response.statusText);
    document.getElementById("symbols").innerHTML = await response.text();
  } catch {
    setTimeout(loadIcons, RETRY_PAUSE);
  }
}

/** A replay that runs by itself asks for each step once the last has been seen. */
function autoPlay() {
  if (document.hidden || isPerforming()) autoTimer = setTimeout(autoPlay, AUTO_PAUSE);
  else link.post(() => new URLSearchParams({ action: state.auto, version: state.version }));
}

/** A restarted server has forgotten what was staged, so the page stages it again. */
function keepPlan() {
  const [core, version, staged] = kept.get("plan").split("|");
  const thisCore = state.seen.split(".")[0];
  if (!state.seen) return;
  kept.set("plan", [thisCore, state.version, state.staged].join("|"));
  if (!staged || state.staged || core === thisCore || version !== state.version) return;
  for (const move of staged.split(" ")) {
    link.post(
      () => new URLSearchParams({ action: `select:${move}`, version, staged: state.staged }),
    );
  }
}

async function submit(form, button) {
  if (button?.classList.contains("pressed")) return;
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  body.set("version", state.version);
  const picker = form.querySelector("input[type=file]");
  if (picker) body.set(picker.name, await pickedText(picker));
  const draft = form.querySelector("[data-draft]");
  const typed = draft?.value;
  if (draft) setDraft(draft, "");
  button?.classList.add("pressed");
  // Moves that are on their way leave nothing to choose until the answer has come.
  const frozen =
    button?.dataset.key === "enter" ? [...root.querySelectorAll("[data-move]:enabled")] : [];
  for (const move of frozen) move.disabled = true;
  const drawn = await link.post(() => {
    // Read late, since an earlier tap of this page may have staged more meanwhile.
    body.set("staged", state.staged);
    return body;
  });
  button?.classList.remove("pressed");
  // Before the sign-in there is no poll to recover by, so the browser shows what is wrong.
  if (!drawn && !state.seen) form.submit();
  if (!drawn) for (const move of frozen) move.disabled = false;
  if (draft && !draft.value && (!drawn || "refused" in state)) setDraft(draft, typed);
}

function setDraft(field, text) {
  field.value = text;
  kept.set(field.dataset.draft, text);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, event.submitter);
});
document.addEventListener("click", (event) => {
  allowSound();
  const sharing = event.target.closest("[data-share]");
  if (sharing) share(sharing);
  const jump = event.target.closest("[data-jump]");
  if (jump) document.getElementById(jump.dataset.jump).scrollIntoView();
  const anchor = event.target.closest("a[href]:not([download])");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!state.sheet) opener = anchor;
  if (state.seen) link.visit(anchor.href);
  else location.replace(anchor.href);
});
document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) kept.set(target.dataset.draft, target.value);
  showDependentFields();
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-instant]")) submit(target.form);
});
document.addEventListener("keydown", (event) => {
  allowSound();
  clearStage();
  press(event);
});
// Over the details the panel stays until the tap is over, or the tap would press what it hid.
root.addEventListener("pointerdown", ({ target }) => target.closest(".info") || clearStage());
root.addEventListener("click", ({ target }) => target.closest(".info") && clearStage());
root.addEventListener("click", ({ target, clientY }) => {
  // The arrow at the foot of the details is drawn by the style sheet, so its taps go to the box.
  if (!target.matches(".info-body")) return;
  const { top, height } = target.getBoundingClientRect();
  if (clientY > top + height / 2) target.scrollBy({ top: height * PAGE_SHARE });
});
document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "mouse") pointAt(event.target, state.previews);
});
document.addEventListener("pointerup", (event) => {
  if (event.pointerType !== "mouse") touch(event.target, state.previews);
});
document.addEventListener("visibilitychange", () => {
  link.wake();
  keepAwake(state.screen === "match"); // A hidden page loses its lock.
});
document.addEventListener("resume", () => link.wake());
addEventListener("online", () => link.wake());
addEventListener("offline", () => link.wake());
addEventListener("pageshow", (event) => event.persisted && link.wake());
setInterval(tickCountdowns, 250);

loadIcons();
link.start();
settle({});
tell(document.getElementById("news"), { gap: 0, pace: 0, volume: 0 });
// A GET takes no seat, so a page that was opened by a link posts its own form.
const arrival = root.querySelector("form[data-arrival]");
if (arrival?.elements.secret) arrival.elements.secret.value ||= decodeURIComponent(secret);
if (arrival?.dataset.arrival === "now") submit(arrival);
