// Times keystrokes in the lit example, from the key's event to the first frame that can show the new output.

import { launch, openExample } from "../test/browser.js";

const KEYSTROKES = 40;
const SIGNS = {
  DXIL: "; Input",
  DXBC: "//",
  "SPIR-V": "; SPIR-V",
  Metal: "metal_stdlib",
  GLSL: "#version",
  WGSL: "// entry",
};

const browser = await launch();
const { page } = await browser.visit({
  reducedMotion: process.argv.includes("--playing") ? "no-preference" : "reduce",
});
await openExample(page, "Point lights");
console.log("target  to the output: median, 90th percentile, worst; to the next frame: the same (ms)");
for (const [name, sign] of Object.entries(SIGNS)) {
  await page.getByRole("tab", { name }).click();
  await page.locator("#output", { hasText: sign }).waitFor();
  await page.locator("#editor .cm-line", { hasText: "1 - length" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" * 0.9");
  await page.waitForTimeout(1000);
  const times: number[][] = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    // The status is replaced in the same task as the output.
    const timing =
      await page.evaluateHandle(`({ done: new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        const shown = performance.now() - timeStamp;
        observer.disconnect();
        requestAnimationFrame(() => resolve([shown, performance.now() - timeStamp]));
      });
      observer.observe(document.getElementById("status"), { childList: true });
    }, { once: true, capture: true })) })`);
    await page.keyboard.press(count % 2 ? "Backspace" : `${1 + (count % 9)}`);
    times.push(await timing.evaluate((it) => (it as { done: Promise<number[]> }).done));
    await page.waitForTimeout(80);
  }
  const row = [0, 1].flatMap((column) => {
    const sorted = times.map((it) => it[column] ?? 0).sort((a, b) => a - b);
    return [0.5, 0.9, 1].map((part) => sorted[Math.ceil(part * KEYSTROKES) - 1]?.toFixed(1).padStart(7));
  });
  console.log(name.padEnd(7), ...row);
}
await browser.close();
