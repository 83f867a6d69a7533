// The dialogs. Each has a place in the browser's history, so that Back closes it.

import { byId, openDialog } from "./dom.js";

export class Panels {
  /** Resolves once the history has caught up with a panel's closing. */
  settled = Promise.resolve();
  #settle = null;

  constructor() {
    history.replaceState(null, "");
    addEventListener("popstate", () => {
      if (!this.#settle) openDialog()?.close();
      this.#settle?.();
      this.#settle = null;
      // Forward leads to the place of a panel that has closed.
      if (history.state?.panel) history.replaceState(null, "");
    });
    // The browser closes a dialog by itself on some gestures.
    document.addEventListener("close", () => openDialog() || this.close(), true);
  }

  async open(id) {
    await this.settled;
    if (openDialog()) return;
    history.pushState({ panel: id }, "");
    byId(id).dispatchEvent(new Event("opening"));
    byId(id).showModal();
  }

  close() {
    openDialog()?.close();
    if (!history.state?.panel || this.#settle) return;
    this.settled = new Promise((settle) => (this.#settle = settle));
    history.back();
  }
}
