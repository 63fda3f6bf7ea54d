import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { pack, stateOf } from "../playground/state.js";
import { launch, openExample, status } from "./browser.js";

const browser = await launch();
after(browser.close);

type Visit = Parameters<typeof browser.visit>[0];

function pageTest(name: string, visit: Visit, body: (page: Page) => Promise<void>) {
  test(name, { timeout: 120_000 }, async () => {
    const { page, errors } = await browser.visit(visit);
    try {
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await page.context().close();
    }
  });
}

const sees = (page: Page, selector: string, hasText: string | RegExp) =>
  page.locator(selector, { hasText }).first().waitFor();
const choose = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();
const pixelShader = (body: string) => `float4 main(float2 uv : TEXCOORD) : SV_Target { ${body} }`;

async function replace(page: Page, text: string) {
  await page.getByLabel("HLSL source").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Waits until the screen has a colour a quarter of the way down the preview. */
async function shows(page: Page, holds: (colour: number[]) => boolean) {
  let colour: number[] = [];
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; ) {
    const shot = [...(await page.locator("#stage").screenshot())];
    colour = await page.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(image, -Math.round(image.width / 2), -Math.round(image.height / 4));
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
    }, shot);
    if (holds(colour)) return;
  }
  assert.fail(`the preview stays ${colour}: ${await page.locator("#preview-problem").textContent()}`);
}

const near =
  (...wanted: number[]) =>
  (colour: number[]) =>
    wanted.every((it, at) => Math.abs(it - (colour[at] ?? -9)) < 6);

pageTest("a typed error is shown, and names are explained and completed", {}, async (page) => {
  await replace(page, "cbuffer B { float3 first; float2 second; };\nfloat4 main() : SV_Target { /* é😀 */ return ");
  await page.keyboard.type("secnd.xyxy; }");
  await sees(page, "#problems", /glaze\.hlsl:2.*undeclared identifier 'secnd'/);
  await page.locator(".cm-lintRange-error", { hasText: /^secnd$/ }).hover();
  await page.getByRole("button", { name: "Change to second" }).click();
  await status(page, /Compiled/);
  await page
    .locator("#editor .cm-line")
    .first()
    .hover({ position: { x: 285, y: 8 } });
  await sees(page, ".hover", "DXIL: offset 16, size 8");
  await page.getByLabel("HLSL source").press("ControlOrMeta+End");
  await page.keyboard.type(" void f() { fir");
  await sees(page, ".cm-tooltip-autocomplete", "float3 first");
});

pageTest("every target gives its output, with a clicked line marked", {}, async (page) => {
  await replace(page, pixelShader("\nfloat a = uv.x * 3;\nfloat b = sqrt(a);\nreturn b + a;"));
  for (const [target, marked] of Object.entries({
    DXIL: "; Sqrt",
    DXBC: "sqrt r0",
    "SPIR-V": "Sqrt",
    Metal: "float b",
    WGSL: "let b",
    GLSL: "float b",
  })) {
    await choose(page, target);
    await page.locator("#editor .cm-line", { hasText: "sqrt" }).click();
    await sees(page, "#output .marked", marked);
  }
  await page.locator("#output .cm-line", { hasText: "float a" }).click();
  await sees(page, "#editor .cm-activeLine", "float a");
});

pageTest("the layout and the reflection follow the target", {}, async (page) => {
  await openExample(page, "Buffer layouts");
  await page.getByLabel("float drag: 4 bytes at 84").waitFor();
  await page.getByLabel("padding: 12 bytes at 52").waitFor();
  await choose(page, "SPIR-V");
  await page.getByLabel("float drag: 4 bytes at 96").waitFor();
  await choose(page, "Reflection");
  await sees(page, "#reflection tr", /particles.*writable structured buffer/);
});

for (const [backend, hasWebGpu] of [
  ["WebGPU", true],
  ["WebGL 2", false],
] as const) {
  pageTest(`the preview follows the code and its controls through ${backend}`, { hasWebGpu }, async (page) => {
    await sees(page, "#backend", backend);
    await page.getByLabel("Mesh").selectOption("Sphere");
    for (const name of ["colour", "stripeColour"]) await page.getByLabel(name, { exact: true }).fill("#00ff00");
    await shows(page, ([red = 0, green = 0]) => green > 150 && red < 100);
    await replace(page, `float gain; ${pixelShader("return float4(gain, uv.y, 0, 1);")}`);
    await shows(page, near(128, 64, 0));
    await page.getByLabel("gain", { exact: true }).fill("1");
    await shows(page, near(255, 64, 0));

    // A loop without end is cut short, and the next shader is drawn.
    await replace(page, pixelShader("float x = 0; while (uv.x > -1) x += sin(x); return float4(1, x, 1, 1);"));
    await shows(page, ([red = 255]) => red < 60);
    await replace(page, pixelShader("float x = 0; while (x < uv.y * 100) x++; return float4(0, 0, x / 100, 1);"));
    await shows(page, near(0, 0, 65));
    const calls = Array.from(
      { length: 17 },
      (_, at) => `float f${at + 1}(float x) { return f${at}(x) * f${at}(x + 1); }`,
    );
    await replace(page, `float f0(float x) { return sin(x); } ${calls.join("\n")} ${pixelShader("return f17(uv.x);")}`);
    await sees(page, "#preview-problem", /once calls are inlined|stopped after/);
  });
}

pageTest("every example compiles, and draws or runs", {}, async (page) => {
  const signs = {
    "Point lights": ["#controls", "lights[1].range"],
    "Julia set": ["#controls", "zoom"],
    "Buffer layouts": ["#run-output", "particles[3] = { position: (0.0, -2.5, 0.0)"],
    "Compute picture": ["#run-output:has(img)", "mainok"],
    "Unit tests": ["#run-output", /levels\[0\] = 0\.2126.*2 passed/s],
    "Glazed mesh": ["#controls", "roughness"],
  } as const;
  for (const [name, [selector, text]] of Object.entries(signs)) {
    await openExample(page, name);
    await sees(page, selector, text);
    assert.equal(await page.locator("#problems li").count(), 0, name);
  }
});

pageTest("a link holds the whole state, and work survives a reload and a link", {}, async (page) => {
  page.once("dialog", (dialog) => dialog.accept("more/é.hlsli"));
  await page.getByRole("button", { name: "New file" }).click();
  await replace(page, "#define MINE (SCALE * 2)");
  await choose(page, "glaze.hlsl");
  await replace(page, `#include "more/é.hlsli"\n${pixelShader("return MINE;")}`);
  await page.getByLabel("Flags").fill("-DSCALE=0.125");
  await choose(page, "Metal");
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.waitForURL(/#1\./);

  const friend = (await browser.visit({ address: page.url() })).page;
  await sees(friend, "#output", /metal_stdlib.*0\.25/s);
  await friend.context().close();

  await page.getByLabel("Flags").fill("-DSCALE=0.375");
  await page.reload();
  await sees(page, "#output", /metal_stdlib.*0\.75/s);
  await page.goto(`${browser.address}#${await pack(stateOf({ files: [{ name: "other.hlsl", text: "other" }] }))}`);
  await sees(page, "#editor", "other");
  await page.keyboard.press("Tab");
  await page.getByLabel("Open an example").focus();
  await page.getByLabel("Open an example").selectOption({ index: 7 });
  await sees(page, "#output", /metal_stdlib.*0\.75/s);
});

pageTest("a link's text stays text, and a damaged link is named", {}, async (page) => {
  const markup = '<img id="planted" src="icon.svg">';
  const text = `#error ${markup}\n#define M ${markup}`;
  await page.goto(
    `${browser.address}#${await pack(stateOf({ files: [{ name: "a.hlsl", text }], entry: markup, runOptions: markup }))}`,
  );
  await sees(page, "#problems", markup);
  await page
    .locator("#editor .cm-line")
    .last()
    .hover({ position: { x: 72, y: 8 } });
  await sees(page, ".hover", markup);
  assert.equal(await page.locator("#planted").count(), 0);
  await page.goto(page.url().replace(/#.*|$/, "#1.eJyrVkrL"));
  await sees(page, "#notice", "cut short or damaged");
  await sees(page, "#editor", "#error");
});

pageTest("an endless run does not hold up the page", {}, async (page) => {
  await openExample(page, "Unit tests");
  await page.getByLabel("Options").fill("--steps 1000000000000");
  await replace(page, "RWBuffer<int> b; [numthreads(1, 1, 1)] void main() { while (b[0] != 1) b[0] += 2; }");
  await sees(page, "#run-output.stale", "");
  await choose(page, "WGSL");
  await sees(page, "#output", "@compute");
  await sees(page, "#run-output", "stopped after 8 seconds");
  await replace(page, "[test] void fine() { assert(true); }");
  await sees(page, "#run-output", "1 passed");
});

pageTest(
  "it works by keyboard, in the dark and on a narrow screen",
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  async (page) => {
    await page.getByLabel("HLSL source").focus();
    for (const key of ["Escape", "Tab", "Home"]) await page.keyboard.press(key);
    await sees(page, "#output", "Input signature");
    const look = () =>
      page.evaluate(() => [getComputedStyle(document.body).backgroundColor, document.documentElement.scrollWidth]);
    assert.deepEqual(await look(), ["rgb(14, 16, 22)", 360]);
    await page.getByLabel("Switch between light and dark").press("Enter");
    await page.reload();
    await status(page, /Compiled/);
    assert.deepEqual(await look(), ["rgb(238, 240, 245)", 360]);
  },
);
