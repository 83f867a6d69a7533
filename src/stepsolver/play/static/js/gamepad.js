// A gamepad with the standard mapping. Its cursor is the focus, so it reaches every control.

import { cursor, moveCursor, scroll } from "./cursor.js";
import { byId, openDialog } from "./dom.js";
import { focusPad } from "./pad.js";

const BUTTONS = "a b x y lb rb lt rt select start ls rs up down left right".split(" ");
const MOVES = ["up", "down", "left", "right"];
const TILT = 0.5;
const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 130;
const IDLE_POLL_MS = 250;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

const AT_TABLE = {
  x: (table) => table.erase(),
  y: (table) => table.hint(),
  lb: (table) => table.undo(),
  rb: (table) => table.redo(),
  lt: (table) => table.nextMode(),
  rs: (table) => table.lesson.act(),
  rt: (table) => table.lesson.turn(1),
  select: (table) => table.restart(),
};

const IN_NAME = {
  x: (name) => name.slice(0, -1),
  y: (name) => `${name}A`,
  lb: (name) => withLastTurned(name, -1),
  rb: (name) => withLastTurned(name, 1),
};

export function listenToGamepads(app) {
  const repeatsAt = new Map();
  const poll = () => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
    if (pads.length) requestAnimationFrame(poll);
    else setTimeout(poll, IDLE_POLL_MS);
    const held = new Set(pads.flatMap(heldOn));
    const now = performance.now();
    for (const name of repeatsAt.keys()) if (!held.has(name)) repeatsAt.delete(name);
    for (const name of held) {
      const isNew = !repeatsAt.has(name);
      if (!isNew && !(MOVES.includes(name) && now >= repeatsAt.get(name))) continue;
      repeatsAt.set(name, now + (isNew ? FIRST_REPEAT_MS : REPEAT_MS));
      document.body.classList.add("by-gamepad");
      act(app, name);
    }
    for (const { axes } of pads) if (Math.abs(axes[3]) > TILT / 2) scroll(axes[3] * 14);
  };
  poll();
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => document.body.classList.remove("by-gamepad"));
  }
}

function heldOn({ buttons, axes: [x, y] }) {
  const held = BUTTONS.filter((_, at) => buttons[at]?.pressed);
  if (Math.abs(x) > Math.max(TILT, Math.abs(y))) held.push(x < 0 ? "left" : "right");
  else if (Math.abs(y) > TILT) held.push(y < 0 ? "up" : "down");
  return held;
}

function act(app, name) {
  const table = openDialog() ? null : app.table;
  const at = cursor();
  const onBoard = table && byId("stage").contains(at);
  const onPad = table && byId("pad").contains(at);
  if (MOVES.includes(name)) {
    if (!onBoard || !table.move(name)) moveCursor(name);
  } else if (name === "a") {
    if (!at?.matches("a, button, summary, .cell, [type=checkbox]")) moveCursor("down");
    else if (onBoard) table.canEnter && focusPad();
    else at.click();
    // Pencil marks come several at a time, so then the cursor stays on the digits.
    if (onPad && cursor() === at && byId("pad").dataset.layer === "entries") table.focus();
  } else if (name === "b") {
    if (onPad) table.focus();
    else app.back();
  } else if (name === "start") {
    app.panels.open("help");
  } else if (at?.matches("#claim-name") && name in IN_NAME) {
    at.value = IN_NAME[name](at.value).slice(0, at.maxLength);
  } else if (table) {
    AT_TABLE[name]?.(table);
  }
}

function withLastTurned(name, by) {
  const at = LETTERS.indexOf(name.slice(-1).toUpperCase());
  return name.slice(0, -1) + LETTERS.at((at + by) % LETTERS.length);
}
