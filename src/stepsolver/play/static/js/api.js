// Questions for the solver, which is behind a server or in a web worker. docs/play.md has the API.

import { LocalSolver } from "./local.js";

const isServed = document.querySelector("meta[name=solver]").content === "server";
const local = isServed ? null : new LocalSolver();

/** Resolves to the reply, or rejects with a sentence for the player. */
export async function ask(route, question, signal) {
  const body = JSON.stringify(question);
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal };
  const reply = await (local ? local.ask(route, body, signal) : fetched(`api/${route}`, request));
  if (reply.error) throw new Error(sentence(reply.error));
  return reply;
}

export const fetchAtlas = () => fetched(isServed ? "api/atlas" : "atlas.json");

async function fetched(address, request) {
  try {
    return await (await fetch(address, request)).json();
  } catch {
    const advice = isServed ? "Is “stepsolver play” still running?" : "Are you online?";
    throw new Error(`Stepsolver does not answer. ${advice}`);
  }
}

const sentence = (cause) =>
  cause.replace(/^[a-z]+\b(?!\d)/, (word) => word[0].toUpperCase() + word.slice(1)) +
  (/[.?]$/.test(cause) ? "" : ".");
