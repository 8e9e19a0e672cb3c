// Measures the viewer in Chromium: its size, the time to its first frame, and its slowest seek.
//
//     FUELPIT=target/release/fuelpit node www/bench/viewer.js [MATCH]...

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const LOADS = 3;
const SEEKS = 200;

/** A game of VGDL that nobody can win or lose, with 150 sprites that move. */
const ENDLESS = {
  "endless.txt": `BasicGame
    SpriteSet
        floor > Immovable hidden=True
        wall > Immovable
        fly > RandomNPC speed=0.5
        avatar > MovingAvatar
    LevelMapping
        . > floor
        w > wall
        f > floor fly
        A > floor avatar
    InteractionSet
        fly wall > stepBack
        avatar wall > stepBack
    TerminationSet
        SpriteCounter stype=avatar limit=0 win=False
`,
  "endless_lvl.txt": ["w".repeat(32), `wA${".".repeat(29)}w`, ...Array(15).fill(`w${".f.".repeat(10)}w`), "w".repeat(32)].join("\n"),
};

const times = (count, bot) => Array(count).fill(bot);
/** Each game at the largest length that its settings allow, after one ordinary match. */
const MATCHES = {
  ordinary: ["miners", times(2, "@champion")],
  miners: ["miners", times(2, "@starter"), "length.min=10000", "length.max=10000"],
  mages: ["mages", times(2, "@idle"), "rounds=100", "team_size=10"],
  conquer: ["conquer", times(20, "@random"), "rounds=50000"],
  archers: ["archers", times(4, "@random"), "rounds=100", "score_to_win=100"],
  sandbox: ["archers", times(4, "@random"), "mode=sandbox", "ticks=1000000", "entities=archer 40 110, archer 120 110, archer 200 110, archer 280 110"],
  vgdl: ["vgdl", ["@random"], "game=endless.txt", "level=endless_lvl.txt", "last_tick=20000"],
};

const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(process.env.FUELPIT ?? join(root, "target/release/fuelpit"));
const folder = mkdtempSync(join(tmpdir(), "fuelpit-"));
const browser = await chromium.launch({ executablePath: execFileSync(join(root, "scripts/find-chromium"), { encoding: "utf8" }).trim() });

/** Runs in the page, before its scripts. A message that is posted from a frame's callback arrives after its paint. */
function noteTimes() {
  const afterPaint = (note) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = note;
    port2.postMessage(null);
  });
  new MutationObserver(() => {
    afterPaint(() => (window.firstFrame ??= performance.now()));
    if (document.querySelector("[data-state=verified]")) window.checked ??= performance.now();
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
}

/** Runs in the page. A seek lasts from the slider's event until the canvas has its pixels and the page its layout. */
async function timeSeeks(count) {
  const [slider, canvas] = [document.querySelector(".viewer-slider"), document.querySelector(".viewer-board")];
  const milliseconds = [];
  for (let seek = 1; seek <= count; seek++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    // The golden ratio spreads the turns evenly, in both directions.
    slider.value = Math.round(((seek * 0.6180339887) % 1) * slider.max);
    const start = performance.now();
    slider.dispatchEvent(new Event("input"));
    (await createImageBitmap(canvas)).close();
    document.body.getBoundingClientRect();
    milliseconds.push(performance.now() - start);
  }
  return milliseconds.sort((a, b) => a - b);
}

/** Each load is by a new visitor, with an empty cache, from a server that has just started. */
async function load(file, use) {
  const server = spawn(binary, ["view", file, "--no-open"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  try {
    const [greeting] = await once(server.stdout.setEncoding("utf8"), "data");
    const page = await context.newPage();
    await page.addInitScript(noteTimes);
    await page.goto(`${/http\S+/.exec(greeting)[0]}/#turn=1`);
    await page.waitForFunction(() => window.firstFrame && window.checked, null, { timeout: 0, polling: 200 });
    return await use(page);
  } finally {
    server.kill();
    await context.close();
  }
}

async function measure(name) {
  const [game, bots, ...settings] = MATCHES[name];
  const args = ["run", game, ...bots, ...settings.flatMap((setting) => ["--set", setting]), "--seed", "1", "--out", "match.fpr", "--json"];
  const { turns } = JSON.parse(execFileSync(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] }));
  const loads = [];
  for (let index = 1; index <= LOADS; index++) {
    loads.push(await load("match.fpr", async (page) => ({
      ...(await page.evaluate(() => {
        const files = performance.getEntriesByType("resource").filter(({ name }) => /\/viewer[^/]*$/.test(name));
        return { firstFrame: window.firstFrame, checked: window.checked, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
      })),
      seeks: index === LOADS && (await page.evaluate(timeSeeks, SEEKS)),
    })));
  }
  const median = (key) => Math.round(loads.map((measured) => measured[key]).sort((a, b) => a - b)[LOADS >> 1]);
  const { seeks, bytes } = loads.at(-1);
  return { name, turns, bytes, firstFrame: median("firstFrame"), checked: median("checked"), seek: seeks[SEEKS >> 1], slowest: seeks.at(-1) };
}

try {
  for (const [name, text] of Object.entries(ENDLESS)) writeFileSync(join(folder, name), text);
  console.log("| Match | Turns | First frame (target: 500 ms) | All checked | Median seek | Slowest seek (target: 50 ms) |\n|---|---|---|---|---|---|");
  let size = 0;
  for (const wanted of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MATCHES)) {
    const { name, turns, bytes, firstFrame, checked, seek, slowest } = await measure(wanted);
    console.log(`| ${name} | ${turns.toLocaleString("en")} | ${firstFrame} ms | ${checked} ms | ${seek.toFixed(1)} ms | ${slowest.toFixed(1)} ms |`);
    size = bytes;
  }
  console.log(`\nThe viewer's module, script and style sheet, as sent: ${Math.round(size / 1000)} kB (target: 1,000 kB)`);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
