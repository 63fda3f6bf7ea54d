import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inWeb } from "../scripts/paths.js";
import type { Options } from "../src/index.js";
import { install } from "./installed.js";

const { folder, library, program, remove } = await install();
after(remove);
const hlslc = await library.load();
const NATIVE = process.env.HLSLC ?? inWeb("../target/debug/hlslc");
const RED = "float4 main() : SV_Target { return float4(1, 0, 0, 1); }";
const CHAIN = `float main(int x : X) : SV_Target { float y = 0; ${"if (x == 7) y += x; else ".repeat(2000)} y = 2; return y; }`;

const compile = (source: Options["source"], options: Options = {}) =>
  hlslc.compile({ source, profile: "ps_6_0", target: "wgsl", ...options });
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
const read = (name: string) => readFileSync(join(folder, name));

function run(command: string, line: string) {
  const { status, stdout, stderr, error } = spawnSync(command, line.split(" "), {
    cwd: folder,
    encoding: "utf8",
  });
  assert.ifError(error);
  return { status, stdout, stderr };
}

test("each target has the native program's bytes and reflection", () => {
  const source = readFileSync(inWeb("../examples/lit.hlsl"), "utf8");
  write("lit.hlsl", source);
  for (const target of ["dxil", "dxbc", "spirv", "msl", "glsl", "wgsl"] as const) {
    const line = `-Tps_6_0 -E pixel lit.hlsl${target === "dxil" ? "" : ` -${target}`}`;
    assert.equal(run(NATIVE, `${line} -Fo native --reflect native.json`).status, 0);
    assert.equal(run(program, `${line} -Fo web`).status, 0);
    const { code, reflection } = compile(source, { name: "lit.hlsl", entry: "pixel", target, reflection: true });
    assert.deepEqual([Buffer.from(code ?? []), read("web")], [read("native"), read("native")], target);
    assert.deepEqual(reflection, JSON.parse(read("native.json").toString()));
  }
});

test("includes come from the callback, in any encoding that the program reads", () => {
  const files: Record<string, Uint8Array> = {
    "inc/é.hlsli": Buffer.from("\ufeff#define LEVEL (HALF * 0.5)\r\n", "utf16le"),
  };
  const options = {
    includeFolders: ["inc"],
    defines: { HALF: 0.5, OFF: false },
    include: (path: string) => files[path],
  };
  const output = compile(
    '\ufeff#include "é.hlsli"\n#ifndef OFF\nfloat main() : SV_Target { return LEVEL; }\n#endif // \ud800',
    options,
  );
  assert.match(output.text ?? output.messages, /0\.25/);
  assert.deepEqual(output.dependencies, ["shader.hlsl", "inc/é.hlsli"]);
});

test("a callback that fails is named in a diagnostic", () => {
  const callbacks = {
    "not found": () => undefined,
    "no network": () => assert.fail("no network"),
    "cannot be asynchronous": async () => "",
    "may not use the compiler": () => compile(RED).text,
  };
  for (const [words, include] of Object.entries(callbacks)) {
    assert.match(compile('#include "a.h"', { include: include as Options["include"] }).messages, RegExp(words));
  }
});

test("errors are data", () => {
  const [problem] = compile("float main(float colour : A) : SV_Target {\n  return color; }").diagnostics;
  assert.deepEqual(
    [problem?.location, problem?.fix],
    [{ file: "shader.hlsl", line: 2, column: 10, length: 5 }, "colour"],
  );
  assert.match(compile(RED, { flags: ["-no-such-flag"] }).messages, /-no-such-flag/);
  assert.throws(() => compile(RED, { target: "metal" as "msl" }), /not one of/);
});

test("deep input gets a diagnostic, and the compiler goes on", () => {
  const sum = `float main(float x : X) : SV_Target { return ${"x + ".repeat(4000)} x; }`;
  const calls = Array.from({ length: 8000 }, (_, at) => `float f${at + 1}(float x) { return f${at}(x) + 1; }`);
  const nested = `float f0(float x) { return x; } ${calls.join("\n")} float main(float x : X) : SV_Target { return f8000(x); }`;
  const outputs = [CHAIN, sum, nested, "(".repeat(100_000)].map((it) => compile(it, { target: "dxil" }));
  assert.ok(outputs.some((it) => /engine's stack \[H0004\]/.test(it.messages)));
  for (const { messages } of outputs) assert.doesNotMatch(messages, /H0006/);
  assert.ok(compile(RED).succeeded);
});

test("the command has a stack as deep as the native program's", () => {
  write("chain.hlsl", CHAIN);
  assert.deepEqual(run(program, "-spirv -Tps_6_0 chain.hlsl"), run(NATIVE, "-spirv -Tps_6_0 chain.hlsl"));
});

test("the command reads response files, and runs tests", () => {
  write("flags", "-wgsl -Tps_6_0");
  write("red.hlsl", RED);
  assert.match(run(program, "@flags red.hlsl").stdout, /@fragment/);
  write("t.hlsl", "[test] void wrong() { assert(1 > 2); }");
  const { status, stdout } = run(program, "test t.hlsl");
  assert.deepEqual([status, /test wrong \.\.\. FAILED/.test(stdout)], [1, true]);
  assert.match(run(program, "build").stderr, /not implemented/);
});

test("the command leaves sources and earlier outputs whole", () => {
  write("a.hlsl", RED);
  write("old", "earlier");
  assert.match(run(program, "-Tps_6_0 a.hlsl -Fo ./a.hlsl").stderr, /would replace the input/);
  assert.equal(run(program, "-Tps_6_0 -E missing a.hlsl -Fo old").status, 1);
  assert.deepEqual([read("a.hlsl").toString(), read("old").toString()], [RED, "earlier"]);
});

test("the manual's example runs, and its types check", () => {
  for (const page of ["README.md", "../docs/web.md"]) {
    const example = /```js\n(.*?)```/s.exec(readFileSync(inWeb(page), "utf8"))?.[1] ?? "";
    write("example.js", example);
    assert.match(run(process.execPath, "example.js").stdout, /@fragment/);
    write("example.ts", `${example}\n// @ts-expect-error\nhlslc.compile({ target: "metal" });`);
  }
  assert.equal(run(inWeb("node_modules/.bin/tsc"), "--noEmit --strict --module nodenext example.ts").stdout, "");
});
