// Taps and clicks. A button that the keyboard or a gamepad presses comes here too.

import { byId, notify } from "./dom.js";

const BUTTONS = {
  undo: ({ table }) => table.undo(),
  redo: ({ table }) => table.redo(),
  erase: ({ table }) => table.erase(),
  pencil: ({ table }) => table.togglePencil(),
  restart: ({ table }) => table.restart(),
  replay: ({ table }) => table.restart(),
  hint: ({ table }) => table.hint(),
  walk: ({ table }) => table.walkThrough(),
  "lesson-close": ({ table }) => table.closeLesson(),
  "step-back": ({ table }) => table.lesson.turn(-1),
  "step-on": ({ table }) => table.lesson.turn(1),
  "save-page": ({ table }) => table.lesson.savePage(),
  "hand-over": (app) => app.handOver(),
  "notice-close": () => notify(),
};

export function listenToPointer(app) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { digit, opens, closes } = button.dataset;
    BUTTONS[button.id]?.(app);
    if (digit) app.table.press(Number(digit));
    if (opens) app.open(opens);
    if (closes !== undefined) button.closest("dialog").close();
  });
  for (const type of ["click", "focusin"]) {
    byId("stage").addEventListener(type, ({ target }) => {
      const cell = target.closest("[data-cell]")?.dataset.cell;
      if (cell) app.table?.select(cell);
    });
  }
  byId("claim").addEventListener("submit", (event) => {
    event.preventDefault();
    app.table.claim(byId("claim-name").value);
  });
}
