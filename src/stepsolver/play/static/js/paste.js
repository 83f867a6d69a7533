// The panel that takes any puzzle that Stepsolver reads, and lists those pasted before.

import { bookmarklet } from "./bookmarklet.js";
import { byId, html } from "./dom.js";
import { timeText } from "./records.js";

export function setUpPaste(examples, app) {
  const box = byId("paste-text");
  byId("examples").append(
    ...examples.map((name) => {
      const example = html("button", { class: "quiet" }, name.split("/")[1].replaceAll("-", " "));
      example.addEventListener("click", () => (box.value = name));
      return example;
    }),
  );
  byId("bookmarklet").href = bookmarklet(location.href.split("#")[0]);
  byId("bookmarklet").addEventListener("click", (event) => event.preventDefault());
  byId("paste").addEventListener("opening", () => {
    // What is pasted next must not be added to what was there.
    offerAgain("", "");
    listGames(app);
  });
  byId("paste-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("paste-error").textContent = "";
    byId("paste-play").textContent = "Reading…";
    await app.play(box.value).catch((error) => offerAgain(box.value, error.message));
    byId("paste-play").textContent = "Play";
  });
}

export function offerAgain(text, error) {
  byId("paste-text").value = text ?? "";
  byId("paste-error").textContent = error;
  if (error) byId("paste-text").focus();
}

function listGames(app) {
  const { games } = app.pasted;
  byId("games").parentElement.hidden = !games.length;
  byId("games").replaceChildren(...games.map((game) => row(app, game)));
}

function row(app, { name, title, played, first, entries }) {
  const count = Object.keys(entries).length;
  const progress = first ? `✓ ${timeText(first.ms)}` : `${count} entered`;
  const day = played && new Date(played).toLocaleDateString(undefined, { dateStyle: "medium" });
  const open = html(
    "button",
    { type: "button", class: "game" },
    html("b", {}, title || "Untitled"),
    html("span", {}, ` ${[progress, day].filter(Boolean).join(" · ")}`),
  );
  const forget = html("button", { type: "button", class: "quiet", "data-changes": "" }, "Forget");
  open.addEventListener("click", () => app.go(name));
  forget.addEventListener("click", () => {
    if (forget.textContent === "Forget") return forget.replaceChildren("For good?");
    app.pasted.forget(name);
    listGames(app);
    byId("paste-play").focus();
  });
  return html("li", {}, open, forget);
}
