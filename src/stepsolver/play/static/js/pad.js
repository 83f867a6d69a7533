// The digit buttons, and the modes that say which layer they write in.

import { byId, enable, html, icon } from "./dom.js";
import { valuesOf } from "./game.js";
import { isChart } from "./rules.js";

/** The most keys that each layout takes. */
const SIZES = { tiny: 7, short: 10, medium: 18, long: Infinity };

export class Pad {
  layer = "entries";
  #puzzle;
  #layers;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    const shading = puzzle.shades?.length ? ["shading"] : [];
    this.#layers = isChart(puzzle)
      ? ["entries", "marks"]
      : ["entries", "corners", "marks", "colours", ...shading];
    for (const button of modeButtons()) button.hidden = !this.#layers.includes(button.dataset.mode);
    byId("marks-label").textContent = isChart(puzzle) ? "Pencil" : "Centre";
    // Every mode has as many rows as the digits need, so that nothing moves.
    const count = puzzle.symbols.length + 1;
    byId("pad").dataset.size = Object.keys(SIZES).find((size) => count <= SIZES[size]);
    this.#build();
  }

  /** Choosing a mode again returns to digits. */
  toggle(layer) {
    if (!this.#layers.includes(layer)) return;
    this.layer = layer === this.layer ? "entries" : layer;
    this.#build();
  }

  get nextLayer() {
    return this.#layers[(this.#layers.indexOf(this.layer) + 1) % this.#layers.length];
  }

  /** The layer that a figure goes to while these keys are held. */
  layerWith({ shift, control }) {
    if (isChart(this.#puzzle)) return shift ? "marks" : this.layer;
    if (control) return shift ? "colours" : "marks";
    return shift ? "corners" : this.layer;
  }

  /** `held` are the values that a press would take away again. */
  draw(held, isOpen) {
    for (const button of byId("pad").querySelectorAll("[data-digit]")) {
      enable(button, isOpen);
      button.setAttribute("aria-pressed", held.includes(Number(button.dataset.digit)));
    }
  }

  #build() {
    const { layer } = this;
    const hadFocus = byId("pad").contains(document.activeElement);
    const words = (value) => (layer === "shading" ? this.#puzzle.shades[value] : value);
    const keys = valuesOf(this.#puzzle, layer).map((value) =>
      html("button", { "data-digit": value, style: `--tint:var(--colour-${value})` }, words(value)),
    );
    const erase = html("button", { id: "erase", "aria-label": "Erase" }, icon("erase"));
    byId("pad").replaceChildren(...keys, erase);
    byId("pad").dataset.layer = layer;
    byId("pad").style.setProperty("--half", Math.ceil((keys.length + 1) / 2));
    byId("pad").style.setProperty("--all", keys.length + 1);
    for (const button of modeButtons()) {
      button.setAttribute("aria-pressed", button.dataset.mode === layer);
    }
    if (hadFocus) focusPad();
  }
}

const modeButtons = () => document.querySelectorAll("[data-mode]");

export function focusPad() {
  (byId("pad").querySelector("[aria-pressed=true]") ?? byId("pad").firstChild).focus();
}
