// Keeping the browser's history in step with the page, so that Back closes what was last opened.

export class Trail {
  #url;
  #depth;
  #rewinding = false;

  /** `onTravel(url)` is called when the player goes back or forward. */
  constructor(url, depth, onTravel) {
    this.show(url, depth);
    addEventListener("popstate", () => {
      if (this.#rewinding) {
        this.#rewinding = false;
        this.#record();
      } else {
        onTravel(location.pathname + location.search);
      }
    });
  }

  /** `depth` counts what lies open over the player's own screen: a page, a sheet, or both. */
  show(url, depth) {
    this.#url = url;
    this.#depth = depth;
    if (!this.#rewinding) this.#record();
  }

  #record() {
    const { depth, pushed } = history.state ?? { depth: this.#depth, pushed: 0 };
    if (this.#depth > depth) {
      history.pushState({ depth: this.#depth, pushed: pushed + 1 }, "", this.#url);
    } else if (this.#depth < depth && pushed > 0) {
      this.#rewinding = true;
      history.back();
    } else if (
      this.#depth !== history.state?.depth ||
      this.#url !== location.pathname + location.search
    ) {
      history.replaceState({ depth: this.#depth, pushed }, "", this.#url);
    }
  }
}
