// Starts the game.

import { ask } from "./api.js";
import { App } from "./app.js";
import { notify } from "./dom.js";
import { listenToGamepads } from "./gamepad.js";
import { setUpHelp } from "./help.js";
import { listenToKeys } from "./keyboard.js";
import { setUpPaste } from "./paste.js";
import { listenToPointer } from "./pointer.js";
import { Store } from "./store.js";

function start({ shelves, examples }) {
  const store = new Store(notify);
  const app = new App(shelves, store);
  setUpHelp();
  setUpPaste(examples, store.read().pasted, (text) => app.play(text));
  listenToPointer(app);
  listenToKeys(app);
  listenToGamepads(app);
  addEventListener("hashchange", () => app.show());
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => app.table?.interrupt());
  app.show();
}

ask("atlas").then(start, (error) => notify(error.message));
