// Measures two pages of a running arena in Chromium: a match's first frame, and the pace of Archers played by hand.
//
//     FUELPIT=target/release/fuelpit node www/bench/arena.js

import { setTimeout } from "node:timers/promises";
import { cleanUp, median, timeLoad, withServer, withVisitor } from "./common.js";

const LOADS = 5;
const SECONDS = 10;

async function call(page, url, data) {
  const response = await page.request.fetch(url, { method: data ? "POST" : "GET", data });
  if (!response.ok()) throw new Error(await response.text());
  return response.json();
}

async function firstFrame(page, arena) {
  const { id } = await call(page, `${arena}/api/v1/matches`, { game: "miners", bots: ["@champion", "@champion"], seed: "1" });
  while (!(await call(page, `${arena}/api/v1/matches/${id}`)).result) await setTimeout(200);
  const loads = [];
  while (loads.length < LOADS) loads.push(await withVisitor((visitor) => timeLoad(visitor, `${arena}/matches/${id}`)));
  return median(loads.map((load) => load.firstFrame));
}

/** Runs in the page, before its scripts. A turn is a binary frame that begins with 1, and each painting clears the board. */
function noteFrames() {
  Object.assign(window, { received: [], painted: [] });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => typeof data !== "string" && new Uint8Array(data)[0] === 1 && window.received.push(performance.now()));
    }
  };
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (this.canvas.isConnected) window.painted.push(performance.now());
    clearRect.apply(this, area);
  };
}

/** Runs to and fro against three bots, and returns when each turn came and when each picture was painted. */
async function playArchers(page, arena) {
  const seats = ["me", "@champion", "@champion", "@champion"];
  const { url } = await call(page, `${arena}/api/v1/tables`, { game: "archers", seats, settings: { score_to_win: 100 } });
  await page.addInitScript(noteFrames);
  await page.goto(arena + url);
  await page.locator('#live[data-state="playing"]').waitFor();
  const start = await page.evaluate(() => performance.now());
  for (let press = 0; press < 2 * SECONDS; press++) await page.keyboard.press(press % 2 ? "ArrowLeft" : "ArrowRight", { delay: 500 });
  return page.evaluate((start) => [window.received, window.painted].map((times) => times.filter((time) => time >= start)), start);
}

function pace(times) {
  const gaps = times.slice(1).map((time, index) => time - times[index]).sort((a, b) => a - b);
  const rate = (1000 * gaps.length) / (times.at(-1) - times[0]);
  return `${rate.toFixed(1)} a second; 99% within ${gaps[Math.floor(0.99 * gaps.length)].toFixed(0)} ms of the one before, and all within ${gaps.at(-1).toFixed(0)} ms`;
}

try {
  await withServer(["serve", "--data", "data", "--listen", "127.0.0.1:0", "--no-house-matches"], (arena) => withVisitor(async (page) => {
    await call(page, `${arena}/api/v1/users`, { name: "Ada", password: "correct horse" });
    console.log(`A match's page, first frame: ${Math.round(await firstFrame(page, arena))} ms (target: 500 ms)`);
    const [received, painted] = await playArchers(page, arena);
    console.log(`Archers by hand, turns received: ${pace(received)} (target: 60 a second)`);
    console.log(`Archers by hand, pictures painted: ${pace(painted)}`);
  }));
} finally {
  await cleanUp();
}
