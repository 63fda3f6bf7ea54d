// The page's side of a worker. Whatever runs too long there is ended, so the page itself never waits.

import type { Methods } from "./worker.js";

const PATIENCE_SECONDS = 8;

export class Client {
  #module: WebAssembly.Module;
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Promise<ReturnType<Methods[M]>> {
    // The state may change while the call waits for its turn.
    const message = structuredClone({ method, args });
    const result = this.#queue.then(() => this.#send(message));
    this.#queue = result.catch(() => {});
    return result as Promise<ReturnType<Methods[M]>>;
  }

  #send(message: object) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    let timer: ReturnType<typeof setTimeout>;
    return new Promise((resolve, reject) => {
      const stop = (why: string) => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Error(why));
      };
      timer = setTimeout(() => stop(`stopped after ${PATIENCE_SECONDS} seconds`), PATIENCE_SECONDS * 1000);
      worker.onerror = (event) => stop(event.message ?? "the worker cannot start");
      worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.result));
      worker.postMessage({ ...message, module: this.#module });
    }).finally(() => clearTimeout(timer));
  }
}

/** Runs one task at a time. Of the calls that come meanwhile, one follows. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}
