// The server's JSON API, which docs/play.md describes.

/** Resolves to the reply, or rejects with a sentence for the player. */
export async function ask(route, question, signal) {
  const request = question && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
  };
  let response, reply;
  try {
    response = await fetch(`/api/${route}`, { ...request, signal });
    reply = await response.json();
  } catch {
    throw new Error("Stepsolver does not answer. Is “stepsolver play” still running?");
  }
  if (!response.ok) throw new Error(sentence(reply.error));
  return reply;
}

const sentence = (cause) =>
  cause.replace(/^[a-z]+\b(?!\d)/, (word) => word[0].toUpperCase() + word.slice(1)) +
  (/[.?]$/.test(cause) ? "" : ".");
