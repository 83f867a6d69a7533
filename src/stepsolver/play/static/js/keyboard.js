// The keys, which the how-to-play panel lists.

import { moveCursor } from "./cursor.js";
import { byId, openDialog } from "./dom.js";
import { isChart } from "./rules.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const BY_PLACE = { BracketLeft: "[", BracketRight: "]" };

const PLAIN = {
  backspace: (table) => table.erase(),
  delete: (table) => table.erase(),
  r: (table) => table.restart(),
  p: (table) => table.toggleMode("marks"),
  z: (table) => table.toggleMode("entries"),
  x: (table) => table.toggleMode("corners"),
  c: (table) => table.toggleMode("marks"),
  v: (table) => table.toggleMode("colours"),
  b: (table) => table.toggleMode("shading"),
  h: (table) => table.hint(),
  a: (table) => table.lesson.act(),
  "[": (table) => table.lesson.turn(-1),
  "]": (table) => table.lesson.turn(1),
};

export function listenToKeys(app) {
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event, app);
    if (!action) return;
    event.preventDefault();
    // A held key would flicker a digit, or run through a hint to its answer.
    const repeats = event.key in ARROWS || ((event.ctrlKey || event.metaKey) && !figureOf(event));
    if (!event.repeat || repeats) action(app.table);
  });
}

/** A Latin letter is what it says, as on AZERTY. Any other is the one in its place on QWERTY. */
function nameOf({ key, code }) {
  if (/^[ -~]+$/.test(key) && key !== "Dead") return key.toLowerCase();
  return code.match(/^Key(.)$/)?.[1].toLowerCase() ?? BY_PLACE[code];
}

/** The top row gives figures on every layout, whatever is printed there. */
const figureOf = ({ key, code }) => code.match(/^Digit(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0];

function actionFor(event, app) {
  const { table } = app;
  const [key, figure, direction] = [nameOf(event), figureOf(event), ARROWS[event.key]];
  const [shift, control] = [event.shiftKey, event.ctrlKey || event.metaKey];
  if (key === "escape") return () => app.back();
  if (openDialog() || event.target.matches("input")) return null;
  // Some layouts need Alt or AltGr for the brackets.
  if (table && ["[", "]"].includes(key) && !event.metaKey) return PLAIN[key];
  if (event.altKey || event.getModifierState("AltGraph")) return null;
  if (table && figure && control && !takesControl(table.puzzle, figure)) return null;
  if (table && figure) return () => table.type(figure, { shift, control });
  if (table && direction && !event.target.matches(".scrolls")) {
    return () => table.move(direction, shift || control);
  }
  if (control) return table && withControl(key, shift);
  if (key === "?" || (shift && event.code === "Slash")) return () => app.panels.open("help");
  if (!table) return direction && (() => moveCursor(direction));
  if (!/^\p{L}$/u.test(event.key) || !byId("claim").checkVisibility()) return PLAIN[key];
  // The letter then lands in the box.
  byId("claim-name").focus();
  return null;
}

/** Where the game has no use for it, Ctrl and a figure is the browser's, for tabs and zoom. */
const takesControl = (puzzle, figure) =>
  !isChart(puzzle) && (figure !== "0" || puzzle.symbols.join().includes("0"));

function withControl(key, shifted) {
  if (key === "y" || (key === "z" && shifted)) return (table) => table.redo();
  if (key === "a") return (table) => table.select(table.puzzle.cells);
  return key === "z" && ((table) => table.undo());
}
