// Builds the package into dist/ and the playground into site/. `--quick` leaves out the long link.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { inWeb } from "./paths.js";
import "./types.js";

/** Binaryen's passes that pay. Its inlining would make stack frames larger. */
const SHRINK = [
  "--duplicate-function-elimination",
  "--coalesce-locals",
  "--reorder-locals",
  // Like functions then lie together, and compress better.
  "--reorder-functions-by-name",
  "--strip-debug",
];

const resolve = (path: string) => inWeb(`node_modules/${path}`);
const run = (program: string, words: string[]) => execFileSync(program, words, { cwd: inWeb(""), stdio: "inherit" });

const profile = process.argv.includes("--quick") ? "web-quick" : "web";
const [triple, folder] = ["wasm32-unknown-unknown", inWeb("../target/wasm")];
run("cargo", [
  "build",
  "--locked",
  "-p",
  "hlslc-wasm",
  "--target",
  triple,
  "--profile",
  profile,
  "--target-dir",
  folder,
]);
const linked = `${folder}/${triple}/${profile}/hlslc_wasm.wasm`;

for (const old of ["dist", "site"]) rmSync(inWeb(old), { recursive: true, force: true });
run(process.execPath, [resolve("typescript/bin/tsc"), "-p", "src"]);
const wasm = inWeb("dist/hlslc.wasm");
if (profile === "web") run(process.execPath, [resolve("binaryen/bin/wasm-opt"), ...SHRINK, linked, "-o", wasm]);
else copyFileSync(linked, wasm);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(inWeb(`../${licence}`), inWeb(licence));

await build({
  entryPoints: ["index.html", "icon.svg", "style.css", "main.ts", "worker.ts"].map((it) => inWeb(`playground/${it}`)),
  outdir: inWeb("site"),
  loader: { ".html": "copy", ".svg": "copy", ".hlsl": "text", ".hlsli": "text" },
  bundle: true,
  format: "esm",
  minify: true,
});
copyFileSync(wasm, inWeb("site/hlslc.wasm"));
