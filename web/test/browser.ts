// Chromium on the built playground, with a software GPU.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "../scripts/serve.js";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export async function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("CHROMIUM IS MISSING: put chromium on the path, or name it in $CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const server = await serve();

  /** A new visitor, whose preview stands still. `errors` gathers what the page throws. */
  async function visit({
    address = server.address,
    hasWebGpu = true,
    ...options
  }: BrowserContextOptions & { address?: string; hasWebGpu?: boolean } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 820 },
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(30_000);
    if (!hasWebGpu) await context.addInitScript("delete Navigator.prototype.gpu");
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(address);
    await status(page, /Compiled|error/);
    return { page, errors };
  }

  return { visit, address: server.address, close: () => Promise.all([browser.close(), server.close()]) };
}

export function status(page: Page, hasText: RegExp) {
  return page.locator("#status", { hasText }).waitFor();
}

export function openExample(page: Page, name: string) {
  return page.getByLabel("Open an example").selectOption(name);
}
