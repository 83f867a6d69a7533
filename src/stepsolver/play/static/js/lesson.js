// The panel that tells a hint or a walkthrough, a step at a time.

import { announce, byId, enable, html } from "./dom.js";
import { placements, stepOverlay } from "./overlay.js";

export class Lesson {
  #puzzle;
  #onChange;
  #shown = null;
  #at = 0;

  constructor(puzzle, onChange) {
    this.#puzzle = puzzle;
    this.#onChange = onChange;
  }

  get isOpen() {
    return this.#shown !== null;
  }

  get overlay() {
    const { steps, overlay, drawings } = this.#shown ?? {};
    const drawn = steps ? stepOverlay(this.#puzzle, steps.slice(0, this.#at + 1)) : overlay;
    return drawn && { ...drawn, drawing: drawings?.[this.#at] };
  }

  /** In a walkthrough, the digits that its earlier steps have placed. */
  get digits() {
    if (!this.#shown?.page) return undefined;
    return { ...this.#puzzle.givens, ...placements(this.#shown.steps.slice(0, this.#at)) };
  }

  /**
   * Shows a `title`, or `rungs` with the `rung` that is reached; then a `text` with its `overlay`,
   * or `steps`. `drawings` go over a pictured board, one a step. A walkthrough has a `page` to save.
   */
  show(shown, at = 0) {
    this.#shown = shown;
    this.#at = at;
    this.#draw();
  }

  close() {
    this.#shown = null;
    this.#onChange();
  }

  turn(by) {
    if (!this.#shown?.steps?.[this.#at + by]) return;
    this.#at += by;
    this.#draw();
  }

  savePage() {
    const href = URL.createObjectURL(new Blob([this.#shown.page], { type: "text/html" }));
    html("a", { href, download: `${this.#puzzle.title || "walkthrough"}.html` }).click();
    URL.revokeObjectURL(href);
  }

  #draw() {
    const { title = "", rungs = [], rung, steps, page } = this.#shown;
    const step = steps?.[this.#at];
    const text = step?.text ?? this.#shown.text;
    const level = step?.level === "trial" ? "trial and error" : step?.level;
    const count = steps?.length > 1 ? `Step ${this.#at + 1} of ${steps.length}` : "";
    byId("lesson").setAttribute("aria-label", page ? "Walkthrough" : "Hint");
    byId("lesson-title").textContent = title;
    byId("rungs").replaceChildren(
      ...rungs.map((name) => html("li", name === rung ? { "aria-current": "step" } : {}, name)),
    );
    byId("lesson-name").textContent = step ? `${step.name} · ${level}` : "";
    byId("lesson-text").textContent = text;
    byId("lesson-body").scrollTop = 0;
    byId("lesson-steps").hidden = !count && !page;
    byId("step-count").textContent = count;
    byId("save-page").hidden = !page;
    enable(byId("step-back"), this.#at > 0);
    enable(byId("step-on"), this.#at + 1 < steps?.length);
    this.#onChange();
    announce(count ? `${count}. ${text}` : text);
  }
}
