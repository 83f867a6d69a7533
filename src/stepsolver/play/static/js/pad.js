// The digit buttons.

import { byId, enable, html, icon } from "./dom.js";

const MOST_IN_A_ROW = 7;

export function buildPad(symbols) {
  const digits = symbols.map((digit) => html("button", { "data-digit": digit }, digit));
  const erase = html("button", { id: "erase", "aria-label": "Erase" }, icon("erase"));
  byId("pad").replaceChildren(...digits, erase);
  const count = symbols.length + 1;
  byId("pad").style.setProperty("--across", count <= MOST_IN_A_ROW ? count : Math.ceil(count / 2));
  byId("pad").classList.toggle("long", symbols.length > 9);
}

/** `held` are the digits that a press would take away again. */
export function drawPad({ held, isOpen, pencil }) {
  for (const button of byId("pad").children) {
    enable(button, isOpen);
    const { digit } = button.dataset;
    if (digit) button.setAttribute("aria-pressed", held.includes(Number(digit)));
  }
  byId("pad").classList.toggle("pencil", pencil);
  byId("pencil").setAttribute("aria-pressed", pencil);
}

export function focusPad() {
  (byId("pad").querySelector("[aria-pressed=true]") ?? byId("pad").firstChild).focus();
}
