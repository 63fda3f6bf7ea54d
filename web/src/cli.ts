#!/usr/bin/env node
// The `hlslc` command. It runs in a worker, because only a worker can ask for a deep stack.

import fs from "node:fs";
import { isatty } from "node:tty";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { load, type System } from "./node.js";

/** Enough for any input that the compiler's limits let through. Pages are only touched when used. */
const STACK_MB = 256;

function identity(path: string): string {
  const { dev, ino } = path === "-" ? fs.fstatSync(0, { bigint: true }) : fs.statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

/** Writes beside the file and renames, so that a reader never sees a part. A device or a link must stay what it is. */
function replace(path: string, bytes: Uint8Array) {
  const old = fs.lstatSync(path, { throwIfNoEntry: false });
  if (old && (!old.isFile() || old.nlink > 1 || !(old.mode & 0o222))) return fs.writeFileSync(path, bytes);
  const scratch = `${path}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(scratch, bytes, { mode: old?.mode });
    fs.renameSync(scratch, path);
  } finally {
    fs.rmSync(scratch, { force: true });
  }
}

const system: System = {
  read: (path) => fs.readFileSync(path === "-" ? 0 : path),
  write: replace,
  print: (bytes) => process.stdout.write(bytes),
  printError: (text) => process.stderr.write(text),
  length: (path) => [fs.statSync(path)].find((it) => it.isFile())?.size,
  isSame: (input, output) => identity(input) === identity(output),
  showsColours: isatty(2) && !process.env.NO_COLOR,
};

if (isMainThread) {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") console.error(`hlslc: error: cannot write to standard output: ${error.message}`);
    process.exit(error.code === "EPIPE" ? 0 : 1);
  });
  const options = { workerData: process.argv.slice(2), resourceLimits: { stackSizeMb: STACK_MB } };
  new Worker(new URL(import.meta.url), options).on("exit", (status) => {
    process.exitCode = status;
  });
} else {
  process.exitCode = (await load()).command(workerData, system) ? 0 : 1;
}
