// What fields, clocks and the buttons that copy or share need beyond plain HTML.

import { notify } from "./news.js";

/** Values that outlast a reload of this tab. A browser may refuse to store any. */
export const kept = {
  get(name) {
    try {
      return sessionStorage.getItem(name) ?? "";
    } catch {
      return "";
    }
  },
  set(name, value) {
    try {
      sessionStorage.setItem(name, value);
    } catch {
      // The value lasts only as long as the page.
    }
  },
};

export function restoreDrafts() {
  for (const field of document.querySelectorAll("[data-draft]")) {
    field.value ||= kept.get(field.dataset.draft);
  }
}

/** Show the fields that depend on another only while that one has the value that they name. */
export function showDependentFields() {
  for (const group of document.querySelectorAll("[data-only-if]")) {
    const value = new FormData(group.form).get(group.dataset.onlyIf);
    group.hidden = group.disabled = value !== group.dataset.onlyValue;
  }
}

const revealed = new WeakSet();

/** A part that a tap has added to the page may lie out of sight. `scroll` is false on a new page. */
export function revealNew(scroll) {
  const part = document.querySelector("[data-reveal]");
  if (!part || revealed.has(part)) return;
  revealed.add(part);
  if (scroll) part.scrollIntoView({ block: "nearest" });
}

const LOW_SECONDS = 10;

let drawnAt = Date.now();

/** Each countdown says how many seconds were left when its page was made. */
export function startCountdowns() {
  drawnAt = Date.now();
  tickCountdowns();
}

export function tickCountdowns() {
  for (const countdown of document.querySelectorAll("#page [data-seconds]")) {
    const left = Math.max(0, Math.ceil(countdown.dataset.seconds - (Date.now() - drawnAt) / 1000));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    countdown.toggleAttribute("data-low", left <= LOW_SECONDS);
    if (countdown.textContent !== text) countdown.textContent = text;
  }
}

/** Over plain HTTP there is neither sharing nor a clipboard object, only the old command. */
export async function share(button) {
  const text = document.getElementById(button.dataset.share);
  if (navigator.share && matchMedia("(hover: none)").matches) {
    return navigator
      .share({ [text.matches(".link") ? "url" : "text"]: text.textContent })
      .catch(() => {});
  }
  getSelection().selectAllChildren(text);
  if (!document.execCommand("copy")) return;
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.textContent = button.dataset.done;
  notify(notice);
}

/** The text of a picked file. It is empty if too large to post, and the server then says so. */
export async function pickedText(picker) {
  const limit = Number(picker.dataset.limit);
  const text = await picker.files[0].slice(0, limit + 1).text();
  return new URLSearchParams({ text }).toString().length > limit ? "" : text;
}
