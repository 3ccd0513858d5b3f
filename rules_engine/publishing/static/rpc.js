// The protocol, spoken to a worker. It stands in for the studio's module of the same name.

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = []; // replies come in order

  constructor({ runtime, sizes, files }, onProgress = () => {}) {
    let onFetched;
    this.fetched = new Promise((resolve) => (onFetched = resolve));
    this.ready = new Promise((resolve, reject) => {
      const fail = (message) => {
        reject(new Error(message));
        for (const waiter of this.#waiting.splice(0)) waiter({ error: { message } });
      };
      this.#worker.onerror = (event) => fail(event.message ?? "the engine's worker did not start");
      this.#worker.onmessage = ({ data }) => {
        if (data.reply) this.#waiting.shift()(JSON.parse(data.reply));
        else if (data.ready) resolve();
        else if (data.failure) fail(data.failure);
        else if (data.fetched) onFetched();
        else onProgress(data.progress);
      };
    });
    this.#worker.postMessage({ runtime, sizes, files });
  }

  stop() {
    this.#worker.terminate();
  }

  async call(method, params = {}) {
    await this.ready;
    this.#worker.postMessage(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    const { result, error } = await new Promise((resolve) => this.#waiting.push(resolve));
    if (error) throw new Error(error.message);
    return result;
  }
}

let engine;

export function start(site, onProgress) {
  engine = new Engine(site, onProgress);
  return engine;
}

export const call = (method, params) => engine.call(method, params);

export function close(handle) {
  if (handle) call("close", { handle }).catch(() => {});
}
