// The Hint button. Each press asks the server for one more rung, and for nothing beyond it.

import { ask } from "./api.js";
import { overlay } from "./overlay.js";

const RUNGS = ["nudge", "technique", "reason", "answer"];
const FIRST = { label: "Hint", detail: "nudge" };
const AFTER = {
  nudge: { label: "Technique", detail: "technique" },
  technique: { label: "Reason", detail: "reason" },
  reason: { label: "Answer", detail: "answer" },
};

export class Ladder {
  #subject;
  #lesson;
  #actions;
  #next = FIRST;
  #position = null;
  #isMistake = false;
  #request = null;

  /**
   * `subject` holds the fields that every request has. `actions` has `noteHint()`, `redraw()`,
   * `enter(cell, digit)`, `erase(cells)` and `judge()`.
   */
  constructor(subject, lesson, actions) {
    this.#subject = subject;
    this.#lesson = lesson;
    this.#actions = actions;
  }

  get isBusy() {
    return this.#request !== null;
  }

  get label() {
    return this.isBusy ? "Thinking…" : this.#next.label;
  }

  async climb(position) {
    if (this.isBusy) return;
    if (this.#next.act) return this.#next.act();
    const { detail } = this.#next;
    if (this.#next === FIRST) this.#position = position;
    const request = (this.#request = new AbortController());
    this.#actions.redraw();
    const question = { ...this.#subject, ...this.#position, detail };
    const reply = await ask("hint", question, request.signal).catch((error) => ({
      text: error.message,
    }));
    if (request.signal.aborted) return;
    this.#request = null;
    this.#actions.redraw();
    this.#isMistake = reply.status === "mistake";
    if (reply.status === "hint") this.#tellHint(reply, detail);
    else if (this.#isMistake) this.#tellMistake(reply, detail);
    else if (reply.status === "solved") this.#actions.judge();
    else this.#lesson.show({ title: "No hint", text: reply.text });
  }

  /** A player may pencil while following a hint, so only a change of entries ends it. */
  outlives(position) {
    const same = (field) =>
      JSON.stringify(position[field]) === JSON.stringify(this.#position?.[field]);
    return same("entries") && (!this.#isMistake || same("marks"));
  }

  reset() {
    this.#request?.abort();
    this.#request = null;
    this.#position = null;
    this.#next = FIRST;
  }

  #tellHint({ text, look, steps, placed, drawings }, rung) {
    this.#actions.noteHint();
    this.#next = AFTER[rung] ?? {
      label: `Enter ${placed.digit}`,
      act: () => this.#actions.enter(placed.cell, placed.digit),
    };
    const shown = { rungs: RUNGS, rung, text, steps, drawings, overlay: overlay({ look }) };
    this.#lesson.show(shown, placed ? steps.length - 1 : 0);
  }

  #tellMistake({ text, cells, drawings }, detail) {
    this.#actions.noteHint();
    const canExplain = detail === "nudge" && cells.some((cell) => cell in this.#position.entries);
    this.#next = canExplain
      ? { label: "Why?", detail: "reason" }
      : { label: "Remove", act: () => this.#actions.erase(cells) };
    const unexplained = detail === "reason" && !text.includes("\n");
    this.#lesson.show({
      title: "A mistake first",
      text: unexplained
        ? `${text}\nThere is no short reason to show. Remove it, and hints will lead on.`
        : text,
      drawings,
      overlay: overlay({ wrong: cells }),
    });
  }
}
