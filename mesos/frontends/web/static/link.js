// The page's link to its core: one request at a time, and a long poll whenever there is no other.

const PATIENCE = 8000;
const POLL_PATIENCE = 24000;
const FIRST_TRY_PATIENCE = 2500;
const PROBE_PATIENCE = 1000;
const CONNECTIONS_TO_A_HOST = 6;
const LONGEST_RETRY = 4000;
const NOTHING_NEW = 204;

export class Link {
  #page;
  #tab = Math.random().toString(36).slice(2, 12);
  #queue = [];
  #sending = false;
  #poll = null;
  #timer = 0;
  #failures = 0;
  /** The last page that was drawn, in lines. The next comes as a patch of it. */
  #base = { name: "", lines: [] };

  /**
   * `page.url` and `page.seen` say what is shown, `page.draw(html)` shows an answer and returns
   * the milliseconds for which it will move, and `page.showLink(up)` tells of a lost link.
   * `page.anyFile` is the address of something that costs the server nothing.
   */
  constructor(page) {
    this.#page = page;
  }

  /** Begin to poll, for a page that has just been loaded. */
  start() {
    this.#pollAfter(0);
  }

  /** Fetch another address. Resolves to whether its page was drawn. */
  visit(url) {
    return this.#enqueue(() => ({ url }));
  }

  /** Post the form that `makeBody` gives once earlier requests are answered. It is never resent. */
  post(makeBody) {
    return this.#enqueue(() => ({ url: this.#page.url, body: makeBody() }));
  }

  /** Poll afresh. After a sleep or a change of network, the old poll may be dead. */
  wake() {
    this.#poll?.abort();
    if (!this.#sending) this.#pollAfter(0, false);
  }

  #enqueue(describe) {
    return new Promise((resolve) => {
      this.#queue.push({ describe, resolve });
      if (!this.#sending) this.#sendQueued();
    });
  }

  async #sendQueued() {
    // The server ends this tab's poll. Aborting it here would cost its connection.
    this.#poll = null;
    clearTimeout(this.#timer);
    this.#sending = true;
    let pause = 0;
    while (this.#queue.length) {
      const { describe, resolve } = this.#queue.shift();
      const answer = await this.#fetch(describe(), new AbortController(), PATIENCE);
      pause = this.#take(answer);
      resolve(Boolean(answer?.html));
      // What was tapped on a page that has lost its link must not happen later, by surprise.
      if (!answer) for (const dropped of this.#queue.splice(0)) dropped.resolve(false);
    }
    this.#sending = false;
    this.#pollAfter(pause);
  }

  #pollAfter(pause, wait = this.#failures === 0) {
    clearTimeout(this.#timer);
    this.#poll = null;
    if (!this.#page.seen) return;
    this.#timer = setTimeout(async () => {
      const poll = new AbortController();
      this.#poll = poll;
      const request = { url: this.#page.url, poll: wait ? "wait" : "now" };
      const patience = this.#failures ? PATIENCE : FIRST_TRY_PATIENCE;
      const answer = await this.#fetch(request, poll, wait ? POLL_PATIENCE : patience);
      if (this.#poll === poll) this.#pollAfter(this.#take(answer));
    }, pause);
  }

  /** Show an answer, and return how long to leave before the next poll. */
  #take(answer) {
    this.#failures = answer ? 0 : this.#failures + 1;
    this.#page.showLink(Boolean(answer));
    if (!answer)
      return Math.min(LONGEST_RETRY, 250 * 2 ** this.#failures) * (0.7 + Math.random() / 2);
    if (answer.page) this.#base = answer.page;
    try {
      return answer.html ? this.#page.draw(answer.html) : answer.retryAfter;
    } catch (error) {
      reportError(error); // A fault in one drawing must not end the polling.
      return LONGEST_RETRY;
    }
  }

  /** Resolves to null if the server could not be reached, or could not serve. */
  async #fetch({ url, body, poll }, controller, patience) {
    const base = this.#base;
    const address = new URL(url, location.href);
    address.searchParams.set("tab", this.#tab);
    address.searchParams.set("seen", this.#page.seen);
    address.searchParams.set("base", base.name);
    if (poll) address.searchParams.set("poll", poll);
    if (!isLooking()) address.searchParams.set("looking", "no");
    const deadline = setTimeout(() => {
      controller.abort();
      dropDeadConnections(this.#page.anyFile);
    }, patience);
    try {
      const options = { method: body ? "POST" : "GET", body, signal: controller.signal };
      const response = await fetch(address, options);
      if (response.status === NOTHING_NEW) {
        return { retryAfter: 1000 * Number(response.headers.get("retry-after")) };
      }
      if (!response.headers.has("mesos-page")) return null;
      if (response.headers.get("content-type") !== "application/json") {
        return { html: await response.text() };
      }
      return patched(base, await response.json());
    } catch {
      return null;
    } finally {
      clearTimeout(deadline);
    }
  }
}

/**
 * When one connection has gone silent, as after a change of network, so have the browser's idle
 * ones, and each would cost a request its whole patience. Aborting a request closes its connection.
 */
function dropDeadConnections(file) {
  for (let count = 0; count < CONNECTIONS_TO_A_HOST; count++) {
    const signal = AbortSignal.timeout(PROBE_PATIENCE);
    fetch(file, { method: "HEAD", cache: "no-store", signal }).catch(() => {});
  }
}

/** A number in a patch stands for that line of the base page. */
function patched(base, patch) {
  const lines = patch.lines.map((line) => (typeof line === "number" ? base.lines[line] : line));
  return { html: lines.join("\n"), page: { name: patch.name, lines } };
}

/** A computer's hidden tab can still call its player back, by its title and a sound. */
function isLooking() {
  return !document.hidden || matchMedia("(hover: hover)").matches;
}
