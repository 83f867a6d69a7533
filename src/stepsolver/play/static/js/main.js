// Starts the game.

import { fetchAtlas } from "./api.js";
import { App } from "./app.js";
import { notify } from "./dom.js";
import { listenToGamepads } from "./gamepad.js";
import { setUpHelp } from "./help.js";
import { listenToKeys } from "./keyboard.js";
import { setUpPaste } from "./paste.js";
import { listenToPointer } from "./pointer.js";
import { showScrolling } from "./scrolling.js";
import { setUpSharing } from "./sharing.js";
import { Store } from "./store.js";
import { dropSecondTaps } from "./taps.js";

function start({ shelves, examples }) {
  const app = new App(shelves, new Store(notify));
  setUpHelp();
  setUpPaste(examples, app);
  setUpSharing(app);
  showScrolling(() => app.table?.drawHintButton());
  dropSecondTaps();
  listenToPointer(app);
  listenToKeys(app);
  listenToGamepads(app);
  addEventListener("hashchange", () => app.show());
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => app.table?.interrupt());
  app.show();
}

fetchAtlas().then(start, (error) => notify(error.message));
