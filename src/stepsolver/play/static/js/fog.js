// The light of a fog puzzle. The page knows no answer, so it asks what its entries have lit.

import { ask } from "./api.js";
import { announce, notify } from "./dom.js";

export const hasFog = (puzzle) => Boolean(puzzle.fogged);

export class Light {
  #puzzle;
  #subject;
  #onChange;
  #shown = "{}";
  #wanted = "{}";
  #isAsking = false;
  #hasLeft = false;

  /** What comes to light is written into `puzzle`, and then `onChange()` is called. */
  constructor(puzzle, subject, onChange) {
    [this.#puzzle, this.#subject, this.#onChange] = [puzzle, subject, onChange];
  }

  leave() {
    this.#hasLeft = true;
  }

  /** One question at a time. A reply to entries that have changed since is dropped. */
  async follow(entries) {
    this.#wanted = JSON.stringify(entries);
    if (!hasFog(this.#puzzle) || this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (this.#shown !== this.#wanted && !this.#hasLeft) await this.#look(this.#wanted);
    } catch ({ message }) {
      if (!this.#hasLeft) notify(`The fog cannot follow your digits. ${message}`);
    }
    this.#isAsking = false;
  }

  async #look(entries) {
    const question = { puzzle: this.#subject.puzzle, entries: JSON.parse(entries) };
    const { sight } = await ask("light", question, new AbortController().signal);
    if (entries !== this.#wanted || this.#hasLeft) return;
    const cleared = this.#puzzle.fogged.filter((cell) => !sight.fogged.includes(cell));
    this.#shown = entries;
    Object.assign(this.#puzzle, sight);
    this.#onChange();
    if (cleared.length) announce(`The fog clears from ${cleared.join(", ")}.`);
  }
}
