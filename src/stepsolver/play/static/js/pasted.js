// The puzzles from outside the atlas. Each is kept once, whatever text it came as.

import { ask } from "./api.js";
import { isPasted, recent } from "./records.js";

export class Pasted {
  #store;
  #last = null;

  constructor(store) {
    this.#store = store;
  }

  get games() {
    return recent(this.#store.read()).filter(({ name }) => isPasted(name));
  }

  textOf(name) {
    return name === this.#last?.name ? this.#last.text : this.#store.read().charts[name]?.layout;
  }

  /** The puzzle as the table takes it. With no `name`, it takes that of a game that it matches. */
  async read(text, signal, name) {
    if (text === undefined)
      throw new Error("This browser does not have that puzzle. Paste it here.");
    const isRead = text === this.#last?.text;
    const puzzle = isRead ? this.#last : await ask("puzzle", { puzzle: text }, signal);
    name ??= this.games.find(
      ({ identity, layout }) => identity === puzzle.identity || layout === text,
    )?.name;
    this.#last = {
      ...puzzle,
      text,
      name: name ?? `pasted/${puzzle.identity}`,
      place: puzzle.setter ? `By ${puzzle.setter}` : "Your puzzle",
    };
    // The table writes what comes to light into its copy.
    return { ...this.#last };
  }

  forget(name) {
    this.#store.update((data) => delete data.charts[name]);
  }
}
