// What the benchmarks share: the binary, a folder, Chromium, and a new visitor whose first frame is timed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../tests/chromium.js";

export const binary = resolve(process.env.FUELPIT ?? fileURLToPath(new URL("../../target/release/fuelpit", import.meta.url)));
export const folder = mkdtempSync(join(tmpdir(), "fuelpit-"));
const browser = await launchChromium();

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export async function cleanUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** Runs a command that listens, for as long as `use` takes. That is given its address. */
export async function withServer(args, use) {
  const server = spawn(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const [greeting] = await once(server.stdout.setEncoding("utf8"), "data");
    return await use(/http\S+/.exec(greeting)[0]);
  } finally {
    if (server.kill()) await once(server, "exit");
  }
}

/** Gives `use` a blank page with an empty cache. */
export async function withVisitor(use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  try {
    return await use(await context.newPage());
  } finally {
    await context.close();
  }
}

/**
 * Runs in the page, before its scripts. The viewer paints a turn and sets `data-turn` in one task, so the board is in the
 * frame that first shows an element added then. Element Timing says when that frame reached the screen.
 */
function noteTimes() {
  new PerformanceObserver((list) => (window.firstFrame ??= list.getEntries()[0].renderTime)).observe({ type: "element" });
  let marker;
  new MutationObserver(([{ target }]) => {
    if (target.dataset.state === "verified") window.checked ??= performance.now();
    if (target.dataset.turn !== "1" || marker) return;
    marker = Object.assign(document.createElement("div"), { textContent: ".", elementTiming: "first frame" });
    target.querySelector(".viewer-stage").append(marker);
  }).observe(document, { subtree: true, attributeFilter: ["data-turn", "data-state"] });
}

/** Opens a replay's page at turn 1. Times are from the start of the navigation, and the bytes are the viewer's as sent. */
export async function timeLoad(page, url) {
  await page.addInitScript(noteTimes);
  await page.goto(`${url}#turn=1`);
  await page.waitForFunction(() => window.firstFrame && window.checked, null, { timeout: 120_000, polling: 200 });
  return page.evaluate(() => {
    const files = performance.getEntriesByType("resource").filter(({ name }) => /\/viewer[^/]*$/.test(name));
    return { firstFrame: window.firstFrame, checked: window.checked, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
  });
}
