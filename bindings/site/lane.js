// One worker, and the questions that wait for it.
//
// A static host allows no shared memory, so nothing can tell the module to stop. Stale work is
// abandoned by ending its worker, and the next question starts another.

/** Stale work that ends within this time keeps its worker, with the tiling that it has found. */
const GRACE_MS = 150;
const NO_WORKER = "the renderer does not run; reload the page, or copy the whole site to the host again";
const TOO_MUCH_WORK = {
  status: 503,
  body: "this is too much for the browser; make it smaller, or copy the command and run it",
};

export class Lane {
  /** The ids of the files that the worker has. */
  sentFiles = new Set();
  #module;
  #files;
  #worker = null;
  #latest = Promise.resolve();

  constructor(module, files) {
    this.#module = module;
    this.#files = files;
  }

  /** The `status` and the `body` of the answer, once all earlier questions have ended. */
  ask(question, signal, seconds) {
    const answer = this.#latest.then(() => this.#run(question, signal, seconds));
    this.#latest = answer.catch(() => {});
    return answer;
  }

  async #run({ target, body, fileIds }, signal, seconds) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= this.#start());
    const files = fileIds.filter((id) => !this.sentFiles.has(id)).map((id) => [id, this.#files.get(id)]);
    for (const id of fileIds) this.sentFiles.add(id);
    const timers = [];
    const answer = await new Promise((resolve) => {
      const giveUpAfter = (ms) => timers.push(setTimeout(() => resolve(null), ms));
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(new Error(NO_WORKER));
      signal?.addEventListener("abort", () => giveUpAfter(GRACE_MS));
      if (seconds) giveUpAfter(1000 * seconds);
      worker.postMessage({ target, body, files });
    });
    timers.forEach(clearTimeout);
    if (answer === null || answer instanceof Error) this.#stop();
    signal?.throwIfAborted();
    if (answer instanceof Error) throw answer;
    return answer ?? TOO_MUCH_WORK;
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage(this.#module);
    return worker;
  }

  #stop() {
    this.#worker.terminate();
    this.#worker = null;
    this.sentFiles.clear();
  }
}
