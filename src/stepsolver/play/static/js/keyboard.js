// The keys, which the how-to-play panel lists.

import { moveCursor } from "./cursor.js";
import { openDialog } from "./dom.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

const PLAIN = {
  backspace: (table) => table.erase(),
  delete: (table) => table.erase(),
  r: (table) => table.restart(),
  p: (table) => table.togglePencil(),
  h: (table) => table.hint(),
  "[": (table) => table.lesson.turn(-1),
  "]": (table) => table.lesson.turn(1),
};

export function listenToKeys(app) {
  document.addEventListener("keydown", (event) => {
    const action = openDialog() ? null : actionFor(event, app);
    if (!action) return;
    event.preventDefault();
    // A held key would flicker a digit, or run through a hint to its answer.
    if (!event.repeat || event.key in ARROWS || event.ctrlKey || event.metaKey) action(app.table);
  });
}

function actionFor(event, app) {
  const key = event.key.toLowerCase();
  const direction = ARROWS[event.key];
  if (key === "escape") return () => app.back();
  if (event.target.matches("input")) return null;
  // Some layouts need Alt or AltGr for the brackets.
  if (event.altKey) return app.table && "[]".includes(key) && PLAIN[key];
  if (event.ctrlKey || event.metaKey) return app.table && withControl(key, event.shiftKey);
  if (key === "?") return () => app.open("help");
  if (!app.table) return direction && (() => moveCursor(direction));
  if (direction) return !event.target.matches(".scrolls") && ((table) => table.move(direction));
  if (/^\d$/.test(key)) return (table) => table.type(key);
  const figure = event.code.match(/^Digit(\d)$/)?.[1];
  if (figure) return (table) => table.type(figure, event.shiftKey || undefined);
  return PLAIN[key];
}

function withControl(key, shifted) {
  if (key === "y" || (key === "z" && shifted)) return (table) => table.redo();
  return key === "z" && ((table) => table.undo());
}
