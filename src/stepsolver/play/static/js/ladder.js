// The Hint button. It asks for one more rung at a time, and never for the answer.

const RUNGS = { nudge: "Nudge", technique: "Technique", reason: "Reason", answer: "Answer" };
const FIRST = { label: "Hint", detail: "nudge" };
const AFTER = {
  nudge: { label: "Technique", detail: "technique" },
  technique: { label: "Reason", detail: "reason" },
};

export class Ladder {
  #subject;
  #lesson;
  #actions;
  #next;
  #position = null;
  #isMistake = false;

  /**
   * `subject` holds the fields that every request has. `actions` has `noteHint()`,
   * `enter(cell, digit)`, `retract(cells)` and `judge()`.
   */
  constructor(subject, lesson, actions) {
    this.#subject = subject;
    this.#lesson = lesson;
    this.#actions = actions;
  }

  /** What the next press does, or nothing once the reason is told. */
  get label() {
    return this.#lesson.isBusy ? "Thinking…" : this.#ahead || this.#step?.label;
  }

  get #ahead() {
    return this.#lesson.rung && this.#lesson.ahead;
  }

  /** A failure takes the place of the rung, and then the ladder begins again. */
  get #step() {
    return this.#lesson.rung ? this.#next : FIRST;
  }

  /** `shades` are the puzzle's words for a shade of 0 and of 1. */
  climb({ entries, marks, corners, shading }, shades) {
    if (this.#lesson.isBusy) return;
    if (this.#ahead) return this.#lesson.more();
    if (this.#step === FIRST) {
      const word = (shade) => shades[shade].split(" ").at(-1);
      const known = Object.entries(shading).map(([cell, shade]) => `${cell}=${word(shade)}`);
      this.#position = { entries, marks, corner: corners, known: known.join(" ") };
    }
    if (this.#step) this.#ask(this.#step.detail);
  }

  /** A player may pencil while following a hint, unless it is about a mistake. */
  get mindsMarks() {
    return Boolean(this.#lesson.rung) && this.#isMistake;
  }

  async #ask(detail) {
    const question = { ...this.#subject, ...this.#position, detail };
    const waiting = { title: "Hint", text: "Thinking…", retry: () => this.#ask(detail) };
    const reply = await this.#lesson.ask("hint", question, waiting);
    if (!reply) return;
    this.#isMistake = reply.status === "mistake";
    if (reply.status === "hint" && reply.peeks && detail === "nudge") this.#offerPeek(reply);
    else if (reply.status === "hint") this.#tellHint(reply, detail);
    else if (this.#isMistake) this.#tellMistake(reply, detail);
    else if (reply.status === "solved") this.#actions.judge();
    else this.#lesson.show({ title: "No hint", text: reply.text });
  }

  /** Nothing under the fog is shown until the player asks for it. */
  #offerPeek(reply) {
    this.#actions.noteHint();
    this.#lesson.show({
      title: "Nothing in sight",
      text: "Nothing that you can see leads on. The next hint would peek under the fog.",
      action: { label: "Peek", run: () => this.#tellHint(reply, "nudge") },
    });
  }

  #tellHint({ text, look, pages, placed, sights, peeks }, rung) {
    this.#actions.noteHint();
    this.#next = AFTER[rung];
    const action = placed
      ? {
          label: `Enter ${placed.digit}`,
          run: () => this.#actions.enter(placed.cell, placed.digit),
        }
      : { label: "Answer", run: () => this.#ask("answer") };
    const told = { text, pages, sights, overlay: { subject: look }, withholds: !placed };
    const title = peeks ? `${RUNGS[rung]}, peeking` : RUNGS[rung];
    const shown = { title, rung, action, ...this.#position, ...told };
    this.#lesson.show(shown, placed && pages ? pages.length - 1 : 0);
  }

  #tellMistake({ text, cells, drawing }, rung) {
    this.#actions.noteHint();
    const canExplain = rung === "nudge" && cells.some((cell) => cell in this.#position.entries);
    this.#next = canExplain ? { label: "Why?", detail: "reason" } : null;
    const unexplained = rung === "reason" && !text.includes("\n");
    this.#lesson.show({
      title: "A mistake first",
      rung,
      text: unexplained
        ? `${text}\nThere is no short reason to show. Remove it, and hints will lead on.`
        : text,
      action: { label: "Remove", run: () => this.#actions.retract(cells) },
      overlay: { wrong: cells, drawing },
    });
  }
}
