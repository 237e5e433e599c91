// The keyboard. Each control names its own keys in `data-key`, and the arrows go through the moves.

const DIRECTIONS = { ArrowRight: 1, ArrowLeft: -1 };

export function press(event) {
  if (isForTheBrowser(event)) return;
  const control = usable(`[data-key~="${CSS.escape(event.key.toLowerCase())}"]`).pop();
  if (control) {
    if (control.matches("input")) control.focus();
    else control.click();
    event.preventDefault();
  } else if (event.key in DIRECTIONS) {
    const moves = usable("[data-move]");
    const at = moves.indexOf(document.activeElement);
    moves.at(at < 0 ? 0 : (at + DIRECTIONS[event.key]) % moves.length)?.focus();
  }
}

function isForTheBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  if (!key || ctrlKey || metaKey || altKey) return true; // Autofill sends events with no key.
  if (target.matches("input")) return key !== "Escape";
  // Enter on a selected move confirms it. On any other control it does what it always does.
  return (
    key === "Enter" && target.matches("a, summary, button:not([data-move][aria-pressed=true])")
  );
}

function usable(selector) {
  const controls = [...document.querySelectorAll(`#page ${selector}`)];
  return controls.filter((control) => !control.disabled && !control.closest("[inert]"));
}
