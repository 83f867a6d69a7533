// Joins keystrokes into a number, on boards whose digits go past 9.

const PAUSE_MS = 1200;

export class Typing {
  #typed = "";
  #when = 0;

  /** The digit typed so far, if any, and whether it replaces the one from the last keystroke. */
  press(figure, digits) {
    const symbols = digits.map(String);
    const before = performance.now() - this.#when < PAUSE_MS ? this.#typed : "";
    const continues = before !== "" && symbols.some((each) => each.startsWith(before + figure));
    this.#typed = continues ? before + figure : figure;
    this.#when = performance.now();
    if (!symbols.includes(this.#typed)) return null;
    return { digit: Number(this.#typed), replaces: continues && symbols.includes(before) };
  }

  reset() {
    this.#typed = "";
  }
}
