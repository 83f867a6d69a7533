// The end of a solve: whether a full grid is right, the results, and the walkthrough.

import { announce, byId, html } from "./dom.js";
import { LONGEST_NAME } from "./records.js";
import { drawResults } from "./results.js";
import { allAgree, isChart } from "./rules.js";

export class Finish {
  /** Null during play. Afterwards it has the `ms` that the solve took. */
  clear = null;
  /** Whether a hint was shown in this solve, which may be a replay. */
  hinted = false;
  #parts;

  /** `parts` are the table's `game`, `visit`, `lesson`, `store` and `subject`. */
  constructor(parts) {
    this.#parts = parts;
  }

  /** A chart is judged here and at once. The clock stops now, however long other rules take. */
  async judge(isEarlier, ms = this.#parts.visit.elapsed) {
    const { game, visit, lesson, subject } = this.#parts;
    if (!game.isFull || (isChart(game.puzzle) && !allAgree(game.puzzle, game.digits))) return;
    if (!isChart(game.puzzle)) {
      const question = { puzzle: subject.puzzle, entries: game.position.entries };
      const reply = await lesson.ask("check", question, {
        title: "The grid is full",
        text: "Checking it against every rule. The wait does not count towards your time.",
        retry: () => this.judge(isEarlier, ms),
      });
      if (!reply) return;
      if (reply.status !== "solved") {
        const overlay = { subject: reply.broken.flatMap((rule) => rule.cells) };
        return lesson.show({ title: "Not yet", text: reply.text, overlay });
      }
    }
    if (!isEarlier) visit.finish(ms);
    this.clear = { ms: isEarlier ? visit.record.first.ms : ms, isEarlier, hinted: this.hinted };
    lesson.end();
    this.#showResults();
    byId("results-title").focus();
  }

  /** The board is in play again. */
  reopen() {
    this.clear = null;
    this.hinted = false;
    this.#parts.visit.replay();
  }

  claim(name) {
    this.#parts.visit.claim(name.slice(0, LONGEST_NAME));
    this.#showResults();
    byId("next").focus();
  }

  async walkThrough() {
    const { game, lesson, subject } = this.#parts;
    if (lesson.hasPages) {
      lesson.more();
    } else {
      const title = "Walkthrough";
      const waiting = { title, text: "Working through it…", retry: () => this.walkThrough() };
      const asked = lesson.ask(
        "walkthrough",
        { ...subject, entries: game.position.entries },
        waiting,
      );
      byId("lesson-body").focus();
      const reply = await asked;
      if (!reply) return;
      const { status, message, pages, sights } = reply;
      if (status !== "solved") return lesson.show({ title: "No walkthrough", text: message });
      const action = { label: "Save page", run: () => save(game.puzzle, reply.html) };
      lesson.show({ title, pages, sights, entries: {}, marks: {}, action });
    }
    byId("step-on").focus();
  }

  #showResults() {
    const { game, visit, store } = this.#parts;
    drawResults(game.puzzle, visit, this.clear, store.read().name);
    announce(`${byId("results-time").textContent}. ${byId("results-note").textContent}`);
  }
}

function save(puzzle, page) {
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  html("a", { href, download: `${puzzle.title || "walkthrough"}.html` }).click();
  URL.revokeObjectURL(href);
}
