import { fileURLToPath } from "node:url";

/** A path within `web/`. */
export function inWeb(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
