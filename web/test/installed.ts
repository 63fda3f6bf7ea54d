// The package as a user gets it: packed, and installed outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inWeb } from "../scripts/paths.js";

export async function install() {
  const folder = mkdtempSync(join(tmpdir(), "hlslc-"));
  const npm = (...words: string[]) => execFileSync("npm", words, { cwd: folder, encoding: "utf8" });
  const [{ filename, size }] = JSON.parse(npm("pack", "--json", inWeb("")));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  npm("install", "--offline", `./${filename}`);
  // Only a file within the folder finds the package by its name.
  writeFileSync(join(folder, "use.js"), 'export * from "hlslc";');
  const library: typeof import("../src/node.js") = await import(pathToFileURL(join(folder, "use.js")).href);
  const remove = () => rmSync(folder, { recursive: true });
  return { folder, library, program: join(folder, "node_modules/.bin/hlslc"), packedBytes: size as number, remove };
}
