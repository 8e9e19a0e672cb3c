// Writing a VGDL game and playing it, all in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloaded, editorOf, markedLines, press, withoutBundle, write } from "./editing.js";
import { PHONE, assertAccessible, assertFits, fuelpit, listen, root, visit } from "./harness.js";

const arena = await listen("serve", "--data", "data", "--no-house-matches");
const builtIn = (file) => readFileSync(join(root, "engine/games/vgdl/games", file), "utf8");

const COINS = `BasicGame
    SpriteSet
        coin > Immovable
    LevelMapping
        c > coin
    InteractionSet
        coin avatar > killSprite scoreChange=5
    TerminationSet
        SpriteCounter stype=coin win=True
`;

const status = (page, text) => page.locator("#run-status", { hasText: text }).waitFor();
const board = (page, state) => page.locator(`#board[data-state=${state}]`).waitFor();

async function open(t, options) {
  const page = await visit(t, `${arena}/vgdl`, options);
  await status(page, "Ready to play.");
  return page;
}

async function writeGame(page, game, level) {
  await write(editorOf(page, "Description"), game);
  await write(editorOf(page, "Level"), level);
}

async function savedReplay(page) {
  await board(page, "over");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the replay").click()]);
  return fuelpit("verify", await file.path());
}

for (const kind of ["rich", "plain"]) {
  test(`mistakes show at their lines in the ${kind} editor, and a game is played without the server`, async (t) => {
    const page = await open(t);
    if (kind === "plain") await withoutBundle(page).then(() => status(page, "Ready to play."));
    const requests = [];
    page.on("request", (request) => /^http/.test(request.url()) && request.resourceType() !== "font" && requests.push(request.url()));

    await writeGame(page, COINS.replace("Immovable", "<i>Immovable</i>").replace("scoreChange", "scoreChnage"), "A.c");
    await page.locator("#game-problems", { hasText: "did you mean scoreChange?" }).waitFor();
    const frame = page.locator(`#game-editor[data-kind=${kind}]`);
    assert.deepEqual([await markedLines(frame), await markedLines(frame, "warning")], [[3], [7]]);
    assert.equal(await page.locator(".problems i").count(), 0);
    await assertAccessible(page);

    await writeGame(page, COINS, "A.c\n..?");
    await page.locator("#level-problems", { hasText: "'?'" }).waitFor();
    assert.deepEqual(await markedLines(frame), []);
    assert.equal(await page.locator("#level-problems button").textContent(), "Line 2");

    await write(editorOf(page, "Level"), "A.c");
    await page.keyboard.press("ControlOrMeta+Enter");
    await page.locator("#board:focus-within").waitFor();
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    const { rules, seats } = await savedReplay(page);
    assert.deepEqual([rules, seats.map(({ score, won }) => [score, won])], ["vgdl@1", [[5, true]]]);
    assert.deepEqual(requests, []);
  });
}

test("a built-in game can be loaded, changed, found again and downloaded", async (t) => {
  const page = await open(t, { colorScheme: "dark" });
  await page.getByLabel("Start from").selectOption("tanks");
  await page.getByRole("combobox", { name: "Level" }).selectOption("3");
  await press(page, "Load");
  await editorOf(page, "Description").press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await page.reload();
  await status(page, "Ready to play.");
  assert.deepEqual(await downloaded(page, "Download game.txt"), ["game.txt", `${builtIn("tanks.txt")}# mine`]);
  assert.deepEqual(await downloaded(page, "Download level.txt"), ["level.txt", builtIn("tanks_lvl3.txt")]);

  const [question] = await Promise.all([page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message())), press(page, "Load")]);
  assert.match(question, /^Replace your description/);
  assert.match((await downloaded(page, "Download game.txt"))[1], /# mine$/);
});

test("two people play on one keyboard", async (t) => {
  const page = await open(t);
  const game = `BasicGame no_players=2
    SpriteSet
        coin > Immovable
        avatar > MovingAvatar
            first >
            second >
    LevelMapping
        c > coin
        A > first
        B > second
    InteractionSet
        coin first  > killSprite scoreChange=1,0
        coin second > killSprite scoreChange=0,2
    TerminationSet
        SpriteCounter stype=coin win=True,True
`;
  await writeGame(page, game, "Ac.cB");
  await press(page, "Play");
  await page.locator("#board:focus-within").waitFor();
  for (const key of ["ArrowRight", "a"]) await page.keyboard.press(key);
  assert.deepEqual((await savedReplay(page)).seats.map(({ score }) => score), [1, 2]);
});

test("a phone plays with buttons", async (t) => {
  const page = await open(t, { viewport: PHONE, hasTouch: true, isMobile: true });
  await writeGame(page, COINS, "Ac");
  await press(page, "Play");
  await page.locator("#board:focus-within").waitFor();
  await assertFits(page);
  await page.locator("#board").getByRole("button", { name: /right/i }).tap();
  assert.equal((await savedReplay(page)).seats[0].score, 5);
});
