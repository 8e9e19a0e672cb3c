// Measures the viewer in Chromium: its size, the time to its first frame, and its slowest seek.
//
//     FUELPIT=target/release/fuelpit node www/bench/viewer.js [MATCH]...

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, cleanUp, folder, median, timeLoad, withServer, withVisitor } from "./common.js";

const LOADS = 5;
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
  return milliseconds;
}

async function measure(name) {
  const [game, bots, ...settings] = MATCHES[name];
  const args = ["run", game, ...bots, ...settings.flatMap((setting) => ["--set", setting]), "--seed", "1", "--out", "match.fpr", "--json"];
  const { turns } = JSON.parse(execFileSync(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] }));
  const loads = [];
  let passes;
  // Each load is by a new visitor, from a server that has just started.
  while (loads.length < LOADS) {
    await withServer(["view", "match.fpr", "--no-open"], (url) => withVisitor(async (page) => {
      if (loads.push(await timeLoad(page, `${url}/`)) === LOADS) passes = [await page.evaluate(timeSeeks, SEEKS), await page.evaluate(timeSeeks, SEEKS)];
    }));
  }
  const [firstFrame, checked, bytes] = ["firstFrame", "checked", "bytes"].map((key) => Math.round(median(loads.map((load) => load[key]))));
  // A turn that is slow to reach is slow both times. A hiccup of the machine comes once.
  const slowest = Math.max(...passes[0].map((time, index) => Math.min(time, passes[1][index])));
  return { name, turns, bytes, firstFrame, checked, seek: median(passes.flat()), slowest, worst: Math.max(...passes.flat()) };
}

try {
  for (const [name, text] of Object.entries(ENDLESS)) writeFileSync(join(folder, name), text);
  console.log("| Match | Turns | First frame (target: 500 ms) | All checked | Median seek | Slowest turn to seek (target: 50 ms) | Worst single seek |\n|---|---|---|---|---|---|---|");
  let size = 0;
  for (const wanted of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MATCHES)) {
    const { name, turns, bytes, firstFrame, checked, seek, slowest, worst } = await measure(wanted);
    console.log(`| ${name} | ${turns.toLocaleString("en")} | ${firstFrame} ms | ${checked} ms | ${seek.toFixed(1)} ms | ${slowest.toFixed(1)} ms | ${worst.toFixed(1)} ms |`);
    size = bytes;
  }
  console.log(`\nThe viewer's module, script and style sheet, as sent: ${Math.round(size / 1000)} kB (target: 1,000 kB)`);
} finally {
  await cleanUp();
}
