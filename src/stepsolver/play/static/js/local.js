// The solver of a static site, in a web worker that takes one question at a time.

import { byId } from "./dom.js";

/** A worker is slow to start again, so work that nobody waits for gets this long to end. */
const GRACE_MS = 3000;

export class LocalSolver {
  #worker = null;
  #isReady = false;
  #waiting = [];
  #running = null;
  #ending;

  constructor() {
    this.#start();
  }

  ask(route, body, signal) {
    return new Promise((resolve) => {
      const job = { route, body, resolve };
      signal?.addEventListener("abort", () => this.#cancel(job));
      this.#waiting.push(job);
      if (!this.#worker) this.#start();
      this.#next();
    });
  }

  #start() {
    this.#worker = new Worker("solver/worker.js", { type: "module" });
    this.#worker.onerror = () => this.#fail("its files could not be loaded");
    this.#worker.onmessage = ({ data: { progress, ready, reply, failure } }) => {
      if (failure) return this.#fail(failure);
      if (progress) return showLoading(progress);
      if (ready) {
        showLoading(null);
        keepOffline();
      } else {
        this.#running.resolve(JSON.parse(reply));
      }
      this.#idle(true);
      this.#next();
    };
    showLoading(0);
  }

  #next() {
    if (!this.#isReady || this.#running || !this.#waiting.length) return;
    const { route, body } = (this.#running = this.#waiting.shift());
    this.#worker.postMessage({ route, body });
  }

  /** Python cannot be interrupted without headers that static hosts do not send. */
  #cancel(job) {
    job.resolve({ error: "cancelled" });
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#running) return;
    this.#ending = setTimeout(() => {
      this.#stop();
      this.#start();
    }, GRACE_MS);
  }

  /** The next question starts a new worker. */
  #fail(cause) {
    for (const job of [this.#running, ...this.#waiting.splice(0)]) {
      job?.resolve({ error: `the solver stopped: ${cause}` });
    }
    this.#stop();
    showLoading(null);
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#idle(false);
  }

  #idle(isReady) {
    clearTimeout(this.#ending);
    this.#running = null;
    this.#isReady = isReady;
  }
}

/** `share` is how much has been fetched, or null once there is nothing to wait for. */
function showLoading(share) {
  byId("loading").hidden = share === null;
  byId("loading-text").textContent = `${share < 1 ? "Loading" : "Starting"} the solver`;
  if (share < 1) byId("loading-bar").value = share ?? 0;
  else byId("loading-bar").removeAttribute("value");
}

/** This waits for the solver, whose files the browser then need not fetch twice. */
async function keepOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
    await navigator.serviceWorker.ready;
    byId("offline").hidden = false;
  } catch {
    // Plain HTTP and some private windows have no service workers. Play goes on, online.
  }
}
