import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crashingBot, folder, fuelpit, listen, root, viewerWith, visit } from "./harness.js";
import { drop, goTo, saved, withHeader } from "./replays.js";

const result = fuelpit("run", "miners", "@champion", "@starter", "--seed", "1", "--out", "match.fpr");
const url = await listen("view", "match.fpr", "--no-open");

const board = (page) => page.locator("#viewer canvas").first();
const picture = (page) => board(page).evaluate((canvas) => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(canvas.toDataURL())))));

async function open(t, turn, options) {
  const page = await visit(t, `${url}/#turn=${turn}`, options);
  await viewerWith(page, "state", "verified");
  await viewerWith(page, "turn", turn);
  return page;
}

/** Shows these bytes in place of the replay. */
function openFile(t, body, address = url, script = () => {}) {
  const prepare = (page) => Promise.all([page.route("**/replay.fpr", (route) => route.fulfill({ body })), page.addInitScript(script)]);
  return visit(t, address, { prepare });
}

for (const { name } of fuelpit("games")) {
  test(`the browser reaches the hash of the golden replay of ${name}`, async (t) => {
    const golden = join(root, `engine/games/${name}/tests/golden.fpr`);
    const page = await openFile(t, readFileSync(golden));
    await viewerWith(page, "state", "verified");
    assert.equal(await page.locator("#viewer").getAttribute("data-hash"), fuelpit("verify", golden).hash);
  });
}

test("buttons, keys and the slider move through the match, and the address follows", async (t) => {
  const page = await open(t, 50);
  await viewerWith(page, "playing", "false");
  const moves = [
    [() => page.keyboard.press("ArrowRight"), 51],
    [() => page.keyboard.press("Shift+ArrowLeft"), 41],
    [() => page.keyboard.press("End"), result.turns],
    [() => page.keyboard.press("Home"), 0],
    [() => page.getByRole("button", { name: "Next turn" }).click(), 1],
    [() => page.getByRole("slider", { name: "Turn" }).fill("100"), 100],
    [() => page.getByRole("button", { name: "Previous turn" }).click(), 99],
  ];
  for (const [move, turn] of moves) {
    await move();
    await viewerWith(page, "turn", turn);
  }
  await page.waitForURL(/#turn=99$/);

  await page.getByLabel("Speed").selectOption({ index: (await page.getByLabel("Speed").locator("option").count()) - 1 });
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await viewerWith(page, "turn", result.turns);
  await page.getByLabel("Result", { exact: true }).getByText("@champion").first().waitFor();
});

test("a turn looks the same however it was reached", async (t) => {
  const page = await open(t, 120);
  const direct = await picture(page);
  await page.keyboard.press("ArrowRight");
  await viewerWith(page, "turn", 121);
  assert.ok((await picture(page)) !== direct);
  await page.keyboard.press("ArrowLeft");
  await viewerWith(page, "turn", 120);
  assert.ok((await picture(page)) === direct);
});

test("after a leap, Conquer's map and the list of events are those of a page that opened there", async (t) => {
  fuelpit("run", "conquer", ...Array(6).fill("@random"), "--seed", "1", "--set", "rounds=1000", "--out", "world.fpr");
  const seen = [];
  for (const first of [5000, 300]) {
    const page = await openFile(t, saved("world.fpr"), `${url}/#turn=${first}`);
    await viewerWith(page, "state", "verified");
    await goTo(page, 5000);
    const describe = (rows) => rows.map((row) => [row.value, [...row.classList].sort(), row.textContent, row.querySelector("bdi").dataset.seat]);
    seen.push({ map: await picture(page), events: await page.locator(".viewer-event").evaluateAll(describe) });
  }
  assert.ok(seen[0].map === seen[1].map);
  assert.deepEqual(seen[1].events, seen[0].events);
});

test("the first frame waits for no more than its own turn, and its board is painted once", async (t) => {
  const page = await openFile(t, saved("match.fpr"), `${url}/#turn=1`, () => {
    const { clearRect } = CanvasRenderingContext2D.prototype;
    // By this clock, there would be time to check the whole replay first.
    Date.now = () => 0;
    window.painted = [];
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      if (this.canvas.isConnected) window.painted.push({ ...this.canvas.closest("#viewer").dataset });
      clearRect.apply(this, area);
    };
  });
  await viewerWith(page, "state", "verified");
  const early = (await page.evaluate(() => window.painted)).filter(({ state }) => state === "checking");
  assert.deepEqual(early.map(({ turn }) => turn), ["1"]);
});

test("an event jumps to its turn", async (t) => {
  const page = await open(t, 0);
  const event = page.getByLabel("Events", { exact: true }).getByRole("button").nth(2);
  const turn = parseInt(await event.innerText());
  assert.ok(turn > 0);
  await event.click();
  await viewerWith(page, "turn", turn);
});

test("a long list of events grows as the keyboard moves through it, in both directions", async (t) => {
  const page = await open(t, Math.floor(result.turns / 2));
  const list = page.getByRole("list", { name: "Events" });
  const turns = () => list.locator("button").evaluateAll((buttons) => buttons.map((button) => Number(button.value)));
  const before = await turns();
  await list.locator("[tabindex='0']").focus();
  for (const [key, isBeyond] of [["ArrowUp", (now) => now[0] < before[0]], ["ArrowDown", (now) => now.at(-1) > before.at(-1)]]) {
    for (let presses = 0; !isBeyond(await turns()); presses++) {
      assert.ok(presses < 200, `${key} led to no new events`);
      await page.keyboard.press(key);
    }
  }
  const after = await turns();
  assert.deepEqual(after, after.toSorted((a, b) => a - b));
  const turn = await list.locator(":focus").getAttribute("value");
  await page.keyboard.press("Enter");
  await viewerWith(page, "turn", turn);
});

test("hovering over a base describes it", async (t) => {
  const page = await open(t, 0);
  const box = await board(page).boundingBox();
  // On seed 1 the left base is at (5, 8) of 52 x 23 tiles. The margin round the board is the viewer's own business.
  const [tooltip, tile] = [page.getByRole("tooltip"), box.width / 52];
  for (let x = 0.08; x < 0.25 && !/Base/.test((await tooltip.allInnerTexts()).join()); x += 0.005) {
    await page.mouse.move(box.x + x * box.width, box.y + box.height / 2 - 3 * tile);
    await picture(page);
  }
  assert.match(await tooltip.innerText(), /Base[^]*10,000/);
});

test("the board has a canvas pixel for each device pixel", async (t) => {
  const page = await open(t, 0, { viewport: { width: 390, height: 800 }, deviceScaleFactor: 3 });
  await picture(page);
  const [pixels, points] = await board(page).evaluate((canvas) => [canvas.width, canvas.getBoundingClientRect().width]);
  assert.ok(points > 300 && Math.abs(pixels - 3 * points) <= 3, `${pixels} pixels for ${points} points`);
});

test("a cut replay gets its sentence", async (t) => {
  const page = await openFile(t, saved("match.fpr").subarray(0, 500));
  await viewerWith(page, "state", "error");
  assert.match(await page.getByRole("alert").innerText(), /cut short/);
});

test("a replay whose logs are damaged plays without them", async (t) => {
  const file = saved("match.fpr");
  file[file.length - 1] ^= 1;
  const page = await openFile(t, file);
  await viewerWith(page, "hash", result.hash);
  assert.match(await page.getByRole("region", { name: "Debugger" }).getByRole("alert").innerText(), /logs cannot be shown[^]*checksum/);
});

test("a replay whose hashes differ is not shown as another game", async (t) => {
  const page = await openFile(t, withHeader(saved("match.fpr"), (header) => (header.seed = "2")));
  await viewerWith(page, "state", "mismatch");
  await viewerWith(page, "turns", 0);
  assert.match(await page.getByRole("alert").innerText(), /does not match its rules/);
});

/** Puts `window.mountPane(bytes)` and `window.engine` in a page whose own viewer is paused. */
async function withPanes(t) {
  const page = await open(t, 0);
  await page.evaluate(async () => {
    const { default: init, mount } = await import("/static/viewer.js");
    const pane = Object.assign(document.body.appendChild(document.createElement("div")), { id: "pane" });
    Object.assign(window, { engine: await init(), pane, mountPane: (bytes) => mount(pane, new Uint8Array(bytes), "pane") });
  });
  return page;
}

test("a page's script steers a pane, reads its faults, and keeps its own address", async (t) => {
  writeFileSync(join(folder, "crash.wasm"), crashingBot("last words"));
  const crash = fuelpit("run", "miners", "@idle", "crash.wasm", "--out", "crash.fpr");
  const page = await withPanes(t);
  const seen = await page.evaluate((bytes) => {
    const viewer = (window.shown = window.mountPane(bytes));
    viewer.play();
    const playing = window.pane.dataset.playing;
    viewer.pause();
    viewer.seek(2);
    return { playing, opened: [-1, 0, 2].map((seat) => viewer.debug(seat)), faults: [0, 1, 2].map((seat) => viewer.faults(seat)) };
  }, [...saved("crash.fpr")]);
  const [message, ...details] = crash.seats[1].faults[0].message.split("\n");
  const fault = { turn: 3, kind: "trap", message, details: details.join("\n") };
  assert.deepEqual(seen, { playing: "true", opened: [false, true, false], faults: [[], [fault], []] });
  await page.locator("#pane[data-turn='2'][data-playing=false]").waitFor();
  assert.equal(await page.locator("#pane").getByLabel("Seat to debug").inputValue(), "0");

  await page.locator("#pane canvas").first().click();
  await page.keyboard.press("ArrowLeft");
  await page.locator("#pane[data-turn='1']").waitFor();
  assert.ok(page.url().endsWith("#turn=0"));

  await drop(page, "#pane", "other.fpr", saved("match.fpr"));
  await page.locator(`#pane[data-hash="${result.hash}"]`).waitFor();
  const left = await page.evaluate(() => {
    window.shown.dispose();
    window.shown.seek(1);
    return window.pane.outerHTML;
  });
  assert.equal(left, '<div id="pane"></div>');
});

test("fifty replays in one place leave no memory and no listeners behind", async (t) => {
  fuelpit("run", "mages", "@random", "@random", "--seed", "1", "--out", "small.fpr");
  const page = await withPanes(t);
  const devtools = await page.context().newCDPSession(page);
  async function heldAfter(count) {
    const bytes = await page.evaluate(([count, bytes]) => {
      // Every other one is not disposed of, but replaced.
      for (let index = 0; index < count; index += 2) {
        window.mountPane(bytes);
        window.mountPane(bytes).dispose();
      }
      return window.engine.memory.buffer.byteLength;
    }, [count, [...saved("small.fpr")]]);
    await picture(page);
    await devtools.send("HeapProfiler.collectGarbage");
    const { jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    return { bytes, jsEventListeners };
  }
  const [early, late] = [await heldAfter(4), await heldAfter(50)];
  assert.ok(late.jsEventListeners <= early.jsEventListeners && late.bytes - early.bytes <= 2 ** 17, JSON.stringify([early, late]));
});

test("a long replay is on show while it is being checked, and reaches the turn that its link names", async (t) => {
  const { hash } = fuelpit("run", "conquer", "@idle", "@idle", "--set", "rounds=5000", "--out", "long.fpr");
  const page = await openFile(t, saved("long.fpr"), `${url}/#turn=9000`, () => {
    // By this clock, checking is slow on any machine.
    let now = 0;
    Date.now = () => ++now;
    const note = ([{ target }]) => (window.first ??= { ...target.dataset });
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-turn"] });
  });
  await viewerWith(page, "hash", hash);
  await viewerWith(page, "turn", 9000);
  const { state, turn } = await page.evaluate(() => window.first);
  assert.ok(state === "checking" && turn < 9000, `${state} in turn ${turn}`);
});
