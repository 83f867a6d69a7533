// The panel that tells a hint or a walkthrough an idea at a time, and waits for the solver.

import { ask } from "./api.js";
import { splitAtCells } from "./cells.js";
import { announce, byId, enable, html } from "./dom.js";
import { ideaOverlay, namedIn, overlay, placements, rolesOf } from "./overlay.js";
import { hasMoreBelow } from "./scrolling.js";

export class Lesson {
  isOpen = false;
  /** What is drawn on the board, and in a walkthrough the digits that stand there. */
  overlay;
  digits;
  #puzzle;
  #onChange;
  #shown = null;
  #at = 0;
  #case = null;
  #request = null;

  /** `onChange(turned)` is called whenever the board may need drawing. */
  constructor(puzzle, onChange) {
    this.#puzzle = puzzle;
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#request !== null;
  }

  get rung() {
    return this.#shown?.rung;
  }

  get hasPages() {
    return Boolean(this.#shown?.pages);
  }

  /** What `more` would do, if anything. */
  get ahead() {
    if (!this.isOpen) return this.#shown && "Resume";
    if (hasMoreBelow(byId("lesson-body"))) return "Read on";
    return this.#shown.pages?.[this.#at + 1] && "Next idea";
  }

  /**
   * Shows a `title`, then a `text` with its `overlay`, or `pages` from a reply with the `entries`
   * and `marks` that they begin from. An `action` has a `label`, and a function to `run`.
   */
  show(shown, at = 0) {
    [this.#shown, this.#at, this.#case] = [shown, at, null];
    this.#open();
  }

  /** Resolves to the reply, or to null if it was cancelled, or failed and has offered a `retry`. */
  async ask(route, question, { title, text, retry }) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    const again = { label: "Try again", run: retry };
    if (this.isOpen && this.rung) this.#drawHeader();
    else this.show({ title, text: "Cancelled.", waiting: text, action: again });
    this.#onChange();
    const reply = await ask(route, question, signal).catch(({ message }) => ({ error: message }));
    if (signal.aborted) return null;
    this.#request = null;
    if (reply.error) this.show({ title: `No ${route}`, text: reply.error, action: again });
    return reply.error ? null : reply;
  }

  /** The button beside the words. While the solver works, it cancels. */
  act() {
    if (!this.isOpen) return;
    if (!this.isBusy) return this.#shown.action?.run();
    this.#cancel();
    this.#open();
  }

  more() {
    const body = byId("lesson-body");
    if (!this.isOpen) this.#open();
    else if (hasMoreBelow(body)) body.scrollBy(0, body.clientHeight * 0.7);
    else this.turn(1);
  }

  /** Puts the panel away. A hint or a walkthrough keeps its place. */
  hide() {
    this.#cancel();
    if (!this.rung && !this.hasPages) this.#shown = null;
    this.isOpen = false;
    this.overlay = this.digits = undefined;
    this.#onChange();
  }

  end() {
    this.#shown = null;
    this.hide();
  }

  turn(by) {
    if (this.isOpen && this.#shown.pages?.[this.#at + by]) this.show(this.#shown, this.#at + by);
  }

  toggleCase(which) {
    this.#case = which === this.#case ? null : which;
    [...byId("lesson-cases").children].forEach((button, at) => {
      button.setAttribute("aria-pressed", at === this.#case);
    });
    this.#mark();
    this.#onChange();
  }

  #cancel() {
    this.#request?.abort();
    this.#request = null;
  }

  #open() {
    const { pages, waiting, text: own } = this.#shown;
    const page = pages?.[this.#at];
    const text = page?.text ?? ((this.isBusy && waiting) || own);
    const level = page?.level === "trial" ? "trial and error" : page?.level;
    this.isOpen = true;
    this.#mark(text);
    this.#drawHeader();
    byId("lesson-name").textContent = page ? `${page.name} · ${level}` : "";
    byId("lesson-text").replaceChildren(...splitAtCells(text).map((part) => this.#linked(part)));
    byId("lesson-cases").replaceChildren(
      ...(page?.cases ?? []).map(({ label }, at) =>
        html(
          "button",
          { class: "quiet", "data-supposes": at, "aria-pressed": at === this.#case },
          label,
        ),
      ),
    );
    byId("lesson").hidden = false;
    byId("lesson-body").scrollTop = 0;
    this.#onChange(true);
    announce(pages?.length > 1 ? `Idea ${this.#at + 1} of ${pages.length}. ${text}` : text);
  }

  #mark(text) {
    const shown = this.#shown;
    if (!shown.pages) {
      const { subject = [], wrong = [] } = shown.overlay ?? {};
      const leaned = namedIn(this.#puzzle, text).filter((c) => ![...subject, ...wrong].includes(c));
      const sight = shown.sights?.[0];
      this.overlay = shown.overlay && overlay({ ...shown.overlay, leaned, sight });
      this.digits = undefined;
      return;
    }
    const earlier = placements(shown.pages.slice(0, this.#at));
    const sight = shown.sights?.[shown.pages[this.#at].sight ?? 0];
    const puzzle = { ...this.#puzzle, ...sight };
    this.digits = { ...puzzle.givens, ...shown.entries, ...earlier };
    this.overlay = { ...ideaOverlay(puzzle, shown, this.#at, this.digits, this.#case), sight };
  }

  #drawHeader() {
    const { title, pages = [], action } = this.#shown;
    const label = this.isBusy ? "Cancel" : (action?.label ?? "");
    byId("lesson").setAttribute("aria-label", title);
    byId("lesson-title").textContent = title;
    byId("lesson-steps").hidden = pages.length < 2;
    byId("step-count").textContent = `${this.#at + 1} of ${pages.length}`;
    enable(byId("step-back"), this.#at > 0);
    enable(byId("step-on"), this.#at + 1 < pages.length);
    byId("lesson-action").hidden = !label;
    byId("lesson-action").textContent = label;
    byId("lesson-progress").hidden = !this.isBusy;
  }

  /** A cell's name bears the same mark as the cell, and can be tapped. A real button would break lines. */
  #linked(part) {
    if (!this.#puzzle.cells.includes(part)) return part;
    const roles = rolesOf(this.overlay, part).join(" ");
    return html("span", { class: `named ${roles}`, "data-named": part, role: "button" }, part);
  }
}
