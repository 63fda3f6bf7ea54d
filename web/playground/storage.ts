// Keeping work. A tab remembers its own state, and edited files also become a draft that no other tab writes to.

import { type State, stateOf } from "./state.js";

const TAB = "hlslc.tab";
const DRAFT = "hlslc.draft.";
const MOST_DRAFTS = 30;

export interface Saved {
  /** The draft's key, once a file has been edited. */
  key?: string;
  state: State;
  time: number;
}

function read(storage: () => Storage, key: string): Saved | undefined {
  try {
    const saved = JSON.parse(storage().getItem(key) ?? "");
    return { ...saved, state: stateOf(saved.state) };
  } catch {
    return undefined;
  }
}

export function ofTab(): Saved | undefined {
  return read(() => sessionStorage, TAB);
}

/** The newest first. There are none where the browser forbids storage. */
export function drafts(): Saved[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT));
    return keys.flatMap((key) => read(() => localStorage, key) ?? []).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

export function newKey(): string {
  return `${DRAFT}${crypto.getRandomValues(new BigUint64Array(1))}`;
}

/** Throws if the browser has no room. */
export function save(state: State, key: string | undefined) {
  const text = JSON.stringify({ key, state, time: Date.now() });
  sessionStorage.setItem(TAB, text);
  if (!key) return;
  if (localStorage.getItem(key) === null)
    for (const old of drafts().slice(MOST_DRAFTS - 1)) localStorage.removeItem(old.key ?? "");
  localStorage.setItem(key, text);
}
