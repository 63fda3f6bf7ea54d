// The playground's files as the language server's open documents.

import { LanguageServer } from "../src/index.js";
import type { File } from "./state.js";

export class Documents {
  #module: WebAssembly.Module;
  #server?: LanguageServer;
  #sent = new Map<string, string>();
  #flags = "";

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Asks about one file, once the server has them all as they are now. `undefined` if the code is too deep for it. */
  ask<T>(files: File[], flags: string[], name: string, method: string, params: object = {}): T | undefined {
    try {
      const server = this.#update(files, flags);
      const replies = server.handle({ id: 1, method, params: { textDocument: { uri: uriOf(name) }, ...params } });
      return (replies.at(-1) as { result?: T }).result ?? undefined;
    } catch {
      this.#server = undefined;
      return undefined;
    }
  }

  #update(files: File[], flags: string[]): LanguageServer {
    if (!this.#server) {
      this.#server = new LanguageServer(this.#module);
      this.#server.handle({ id: 0, method: "initialize", params: { capabilities: {} } });
      [this.#sent, this.#flags] = [new Map(), ""];
    }
    const server = this.#server;
    const tell = (method: string, params: object) => server.handle({ method, params });
    if (this.#flags !== JSON.stringify(flags)) tell("workspace/didChangeConfiguration", { settings: { flags } });
    const now = new Map(files.map((it) => [uriOf(it.name), it.text]));
    for (const uri of this.#sent.keys()) if (!now.has(uri)) tell("textDocument/didClose", { textDocument: { uri } });
    for (const [uri, text] of now) {
      const textDocument = { uri, version: 0 };
      if (!this.#sent.has(uri))
        tell("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "hlsl", text } });
      else if (this.#sent.get(uri) !== text)
        tell("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    }
    [this.#sent, this.#flags] = [now, JSON.stringify(flags)];
    return server;
  }
}

function uriOf(name: string): string {
  return `file:///${encodeURI(name)}`;
}
