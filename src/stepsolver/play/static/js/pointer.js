// Taps, clicks and drags. A button that the keyboard or a gamepad presses comes here too.

import { upTo } from "./cells.js";
import { byId, notify } from "./dom.js";

/** A drag takes a cell only this near its centre, so that a diagonal does not catch corners. */
const REACH = 0.45;
const STRIDE_PX = 6;

const BUTTONS = {
  undo: ({ table }) => table.undo(),
  redo: ({ table }) => table.redo(),
  erase: ({ table }) => table.erase(),
  restart: ({ table }) => table.restart(),
  replay: ({ table }) => table.replay(),
  hint: ({ table }) => table.hint(),
  walk: ({ table }) => table.walkThrough(),
  zoom: ({ table }) => table.view.toggleZoom(),
  "lesson-close": ({ table }) => table.closeLesson(),
  "lesson-action": ({ table }) => table.lesson.act(),
  "step-back": ({ table }) => table.lesson.turn(-1),
  "step-on": ({ table }) => table.lesson.turn(1),
  "hand-over": (app) => app.handOver(),
  "notice-close": () => notify(),
};

const cellOf = (element) => element?.closest("#stage .cell")?.dataset.cell;

export function listenToPointer(app) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button, [role=button]");
    if (!button) return;
    const { digit, mode, named, supposes, opens, closes } = button.dataset;
    BUTTONS[button.id]?.(app);
    if (digit) app.table.press(Number(digit));
    if (mode) app.table.toggleMode(mode);
    if (named) app.table.pointAt(named);
    if (supposes) app.table.lesson.toggleCase(Number(supposes));
    if (opens) app.panels.open(opens);
    if (closes !== undefined) app.panels.close();
  });
  byId("claim").addEventListener("submit", (event) => {
    event.preventDefault();
    const { value, placeholder } = byId("claim-name");
    app.table.claim(value.trim() || placeholder);
  });
  listenToBoard(app, byId("stage"));
}

function listenToBoard(app, stage) {
  let from = null;
  let isTaken = false;
  stage.addEventListener("pointerdown", (event) => {
    const cell = cellOf(event.target);
    // A finger on an enlarged board may mean to move it, so there only a tap selects.
    const pans = event.pointerType === "touch" && stage.matches(".pans");
    isTaken = Boolean(cell) && event.button === 0 && !pans;
    if (!isTaken) return;
    const { selection } = app.table;
    if (!event.shiftKey && !event.ctrlKey && !event.metaKey) app.table.select([cell]);
    else if (selection.includes(cell)) app.table.select(selection.filter((each) => each !== cell));
    else app.table.select([...selection, cell]);
    from = app.table.puzzle.picture && app.table.selection.includes(cell) ? event : null;
  });
  stage.addEventListener("pointermove", (event) => {
    if (!from || !event.buttons) return;
    const { selection } = app.table;
    const crossed = cellsBetween(from, event).filter((cell) => !selection.includes(cell));
    if (crossed.length) app.table.select([...selection, ...crossed]);
    from = event;
  });
  for (const type of ["pointerup", "pointercancel", "hashchange"]) {
    addEventListener(type, () => (from = null), true);
  }
  // The focus follows the selection, which may have just lost the cell that was pressed.
  stage.addEventListener("mousedown", (event) => {
    if (!isTaken) return;
    event.preventDefault();
    app.table.focus();
  });
  stage.addEventListener("click", ({ target }) => {
    if (cellOf(target) && !isTaken) app.table.select([cellOf(target)]);
    isTaken = false;
  });
  stage.addEventListener("focusin", ({ target }) => {
    const cell = cellOf(target);
    if (cell && app.table?.selection.includes(cell) === false) app.table.select([cell]);
  });
}

function cellsBetween(start, end) {
  const strides = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / STRIDE_PX);
  return upTo(strides).flatMap((stride) => {
    const [x, y] = ["x", "y"].map((a) => start[a] + ((end[a] - start[a]) * stride) / strides);
    const cell = document.elementFromPoint(x, y)?.closest("#stage .cell");
    if (!cell) return [];
    const { left, top, width } = cell.getBoundingClientRect();
    const off = Math.hypot(x - left - width / 2, y - top - width / 2);
    return off < REACH * width ? cell.dataset.cell : [];
  });
}
