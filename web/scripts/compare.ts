// Compares the installed package with the native program: compare HLSLC CASES [EVERY]
// Each line of CASES is JSON with a `file` relative to it and its `args`.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { install } from "../test/installed.js";

const [native = "", list = "", every = "1"] = process.argv.slice(2).map((it, at) => (at < 2 ? resolve(it) : it));
const cases = readFileSync(list, "utf8")
  .trim()
  .split("\n")
  .filter((_, at) => at % Number(every) === 0);
const { folder, library, packedBytes, remove } = await install();
const hlslc = await library.load();
const out = join(folder, "out");
const counts = { "same code": 0, "same refusal": 0, different: 0 };

for (const { file, args } of cases.map((it) => JSON.parse(it))) {
  const words = [...args, join(dirname(list), file), "-Fo", out];
  rmSync(out, { force: true });
  const { status, stderr } = spawnSync(native, words, { cwd: folder, encoding: "utf8" });
  const expected = { succeeded: status === 0, messages: stderr, code: existsSync(out) ? readFileSync(out) : undefined };
  const found: typeof expected = { succeeded: false, messages: "", code: undefined };
  found.succeeded = hlslc.command(words, {
    read: (path) => readFileSync(resolve(folder, path)),
    write: (path, bytes) => Object.assign(found, path === out && { code: Buffer.from(bytes) }),
    print: () => {},
    printError: (text) => Object.assign(found, { messages: found.messages + text }),
  });
  const isSame = isDeepStrictEqual(found, expected);
  if (!isSame) console.log("differs:", file, args.join(" "), found.messages.split("\n")[0]);
  counts[isSame ? (found.succeeded ? "same code" : "same refusal") : "different"]++;
}
remove();
console.log(counts, `packed: ${packedBytes} bytes`);
process.exitCode = counts.different ? 1 : 0;
