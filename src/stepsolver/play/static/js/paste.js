// The box that takes any puzzle that Stepsolver reads.

import { ask } from "./api.js";
import { byId, html } from "./dom.js";

/** A puzzle from outside the atlas, as the table takes it. */
export async function readPasted(text) {
  const puzzle = await ask("puzzle", { puzzle: text });
  const place = puzzle.setter ? `By ${puzzle.setter}` : "Your puzzle";
  return { ...puzzle, name: "pasted", text, place };
}

/** `play(text)` resolves once the puzzle is open, or rejects with the cause. */
export function setUpPaste(examples, lastText, play) {
  const [box, error, button] = ["paste-text", "paste-error", "paste-play"].map(byId);
  box.value = lastText;
  byId("examples").append(
    ...examples.map((name) => {
      const example = html("button", { class: "quiet" }, name.split("/")[1].replaceAll("-", " "));
      example.addEventListener("click", () => (box.value = name));
      return example;
    }),
  );
  byId("paste-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    error.textContent = "";
    button.textContent = "Reading…";
    try {
      await play(box.value);
    } catch (failure) {
      error.textContent = failure.message;
      box.focus();
    }
    button.textContent = "Play";
  });
}
