import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { folder, fuelpit, listen, root, viewerWith, visit } from "./harness.js";

const result = fuelpit("run", "miners", "@champion", "@starter", "--seed", "1", "--out", "match.fpr");
const url = await listen("view", "match.fpr", "--no-open");

const board = (page) => page.locator("#viewer canvas").first();
const picture = (page) => board(page).evaluate((canvas) => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(canvas.toDataURL())))));

async function open(t, turn, options) {
  const page = await visit(t, `${url}/#turn=${turn}`, options);
  await viewerWith(page, "turn", turn);
  return page;
}

/** Shows these bytes in place of the replay. */
async function openFile(t, body) {
  const page = await visit(t, url);
  await page.route("**/replay.fpr", (route) => route.fulfill({ body }));
  await page.reload();
  return page;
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

test("an event jumps to its turn", async (t) => {
  const page = await open(t, 0);
  const event = page.getByLabel("Events", { exact: true }).getByRole("button").nth(2);
  const turn = parseInt(await event.innerText());
  assert.ok(turn > 0);
  await event.click();
  await viewerWith(page, "turn", turn);
});

test("hovering over a base describes it", async (t) => {
  const page = await open(t, 0);
  const box = await board(page).boundingBox();
  // On seed 1 the left base is at (5, 8) of 52 x 23 tiles. The margin round the board is the viewer's own business.
  const tooltip = page.getByRole("tooltip");
  for (let x = 0.08; x < 0.25 && !/Base/.test((await tooltip.allInnerTexts()).join()); x += 0.005) {
    await page.mouse.move(box.x + x * box.width, box.y + (8.6 / 23.2) * box.height);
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
  const page = await openFile(t, readFileSync(join(folder, "match.fpr")).subarray(0, 500));
  await viewerWith(page, "state", "error");
  assert.match(await page.getByRole("alert").innerText(), /cut short/);
});

test("a replay whose hashes differ is not shown as another game", async (t) => {
  // The header is the first part; see docs/replays.md.
  const file = readFileSync(join(folder, "match.fpr"));
  const end = 11 + file.readUInt32LE(7);
  const header = deflateSync(JSON.stringify({ ...JSON.parse(inflateSync(file.subarray(11, end))), seed: "2" }));
  const edited = Buffer.concat([file.subarray(0, 11), header, file.subarray(end)]);
  edited.writeUInt32LE(header.length, 7);

  const page = await openFile(t, edited);
  await viewerWith(page, "state", "mismatch");
  await viewerWith(page, "turns", 0);
  assert.match(await page.getByRole("alert").innerText(), /does not match its rules/);
});
