import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertAccessible, assertFits, crashingBot, folder, fuelpit, listen, viewerWith, visit } from "./harness.js";
import { dropReplay, goTo, saved } from "./replays.js";

const MARKUP = "<img src=x id=injected>";

// It writes down each message that it gets. Its answers are its arguments, from the first message on, and then `null`.
writeFileSync(join(folder, "scribe.sh"), `file=$1; shift
while IFS= read -r line; do printf '%s\\n' "$line" >> "$file"; printf '%s\\n' "\${1:-null}"; [ $# = 0 ] || shift; done`);
const scribe = (file, ...answers) => `cmd:sh scribe.sh ${file} ${answers.map((answer) => `'${answer}'`).join(" ")}`;
const received = (file) => saved(file).toString().trimEnd().split("\n");

writeFileSync(join(folder, "crash.wasm"), crashingBot(MARKUP));
fuelpit("run", "miners", "@starter", "crash.wasm", "--seed", "1", "--out", "crash.fpr");
const url = await listen("view", "crash.fpr", "--no-open");

async function open(t, options) {
  const page = await visit(t, `${url}/#turn=0`, { permissions: ["clipboard-read"], ...options });
  await viewerWith(page, "state", "verified");
  return page;
}

const panel = (page) => page.getByRole("region", { name: "Debugger" });
const sheet = (page, title) => panel(page).getByLabel(title, { exact: true });

async function copied(page, title) {
  if ((await sheet(page, title).getAttribute("open")) === null) await sheet(page, title).getByText(title, { exact: true }).click();
  await page.getByRole("button", { name: `Copy: ${title}` }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

// For each game: its settings, a turn in which seat 1 moves, which of its moves that is, and how many documents brief it.
const GAMES = {
  miners: [["length.min=9", "length.max=9"], 5, 5, 1],
  conquer: [["rounds=9"], 6, 3, 1],
  archers: [["mode=sandbox", "ticks=9", "entities=archer 100 110, archer 200 110"], 5, 5, 2],
  vgdl: [["game=tanks", "last_tick=9"], 5, 5, 1],
  mages: [["rounds=1"], 1, 1, 1],
};

test("in every game, the debugger has the very messages that a bot received", async (t) => {
  assert.deepEqual(Object.keys(GAMES).sort(), fuelpit("games").map(({ name }) => name).sort());
  const page = await open(t);
  for (const [game, [settings, turn, move, briefings]] of Object.entries(GAMES)) {
    const flags = settings.flatMap((setting) => ["--set", setting]);
    const { turns } = fuelpit("run", game, "@random", scribe(game), "--seed", "1", ...flags, "--out", `${game}.fpr`);
    const lines = received(game);
    await dropReplay(page, `${game}.fpr`);
    await page.getByLabel("Seat to debug").selectOption("1");
    await goTo(page, turn);
    assert.equal(await copied(page, "Briefing"), lines.slice(0, briefings).join("\n"), game);
    assert.equal(await copied(page, "Message received"), lines[briefings + move - 1], game);
    if (game === "conquer") {
      await goTo(page, turn + 1);
      assert.ok(await sheet(page, "Message received").isHidden(), "that turn's message is another seat's");
      await page.getByRole("button", { name: `Go to its last move, in turn ${turn}` }).click();
      await viewerWith(page, "turn", turn);
    }
    await goTo(page, turns);
    if (game !== "archers") assert.equal(await copied(page, "Last message"), lines.at(-1), game);

    // The house bot is packed, and is shown its own message.
    await page.getByLabel("Seat to debug").selectOption("0");
    await goTo(page, 1);
    await sheet(page, "Message received").getByText("Sent as postcard").waitFor();
    const own = JSON.parse(await copied(page, "Message received"));
    assert.deepEqual([own.type, own.seat ?? 0], ["turn", 0], game);
    assert.equal(JSON.parse(await copied(page, "Briefing")).type, "briefing", game);
  }
});

test("a refusal, an ignored key and a bad reply are each found and explained", async (t) => {
  const [refused, misspelt, broken] = ['[{"id": 999, "move": "up"}]', `[{"id": 999, "mvoe": "${MARKUP}"}]`, "[{oops"];
  fuelpit("run", "miners", scribe("erring", "null", "null", refused, misspelt, broken), "@idle", "--seed", "1", "--out", "erring.fpr");
  const page = await open(t);
  await dropReplay(page, "erring.fpr");
  const next = panel(page).getByRole("button", { name: "Next" });

  await page.getByLabel("Jump between").selectOption({ index: 4 });
  for (const seat of ["1", "0"]) await page.getByLabel("Seat to debug").selectOption(seat);
  assert.match(await page.getByLabel("Jump between").inputValue(), /^Moves/, "the user's own choice stays");
  await page.getByLabel("Jump between").selectOption({ index: 1 });
  await next.click();
  await viewerWith(page, "turn", 2);
  assert.match(await page.getByRole("list", { name: "Refused" }).innerText(), /^Refused: .*999/);
  const [{ id, move }] = JSON.parse(await copied(page, "Action played"));
  assert.deepEqual([id, move], [999, "up"]);
  assert.ok(await sheet(page, "Reply as sent").isHidden());

  await goTo(page, 3);
  await panel(page).getByText("ignored the unknown key 'mvoe'").waitFor();
  assert.equal(await copied(page, "Reply as sent"), misspelt);
  assert.equal(await page.locator("#injected").count(), 0);

  await page.getByLabel("Jump between").selectOption("Faults (1)");
  await next.click();
  await viewerWith(page, "turn", 4);
  assert.equal(await copied(page, "Reply as sent"), broken);
  await sheet(page, "Action played").getByText("The default action, because of the fault").waitFor();
  assert.equal(await copied(page, "Action played"), "[]");
});

test("it opens on the bot that crashed, with fuel against the budget, and the keyboard finds the fault", async (t) => {
  const page = await open(t);
  assert.equal(await page.getByLabel("Seat to debug").inputValue(), "1");
  await page.getByRole("slider", { name: "Turn" }).focus();
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: /^Fault in turn 3: crash trapped/ }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Enter");
  await viewerWith(page, "turn", 3);
  // Miners allows 5G from the bank and 100M of grace, and a trap is billed in full.
  await panel(page).getByText("Turn 3 used 5,100,000,000 fuel of the 5,100,000,000 allowed").waitFor();
  await panel(page).getByRole("button", { name: "Most fuel: 5.1G in turn 3" }).waitFor();
  assert.equal(await panel(page).getByText(MARKUP).count(), 2, "in the fault and in the log");
  assert.equal(await page.locator("#injected").count(), 0);
  assert.ok(await sheet(page, "Last message").isHidden(), "a crashed bot is not told the end");

  await page.keyboard.press("Home");
  await viewerWith(page, "turn", 0);
  await page.keyboard.press("n");
  await viewerWith(page, "turn", 3);
});

test("what is unfolded stays so, with the focus, from turn to turn", async (t) => {
  const page = await open(t);
  await goTo(page, 1);
  const players = sheet(page, "Message received").locator("summary", { hasText: /^players/ });
  await players.press("Enter");
  const member = sheet(page, "Message received").locator("summary", { hasText: /^1: / });
  await member.waitFor();
  await page.keyboard.press("ArrowRight");
  await viewerWith(page, "turn", 2);
  await member.waitFor();
  await players.and(page.locator(":focus")).waitFor();
});

test("a bot's drawings are over the board in their turn, until they are switched off", async (t) => {
  const square = '@draw {"type": "line", "from": [0, 0], "to": [52, 23], "color": "#ff00ff"}\nnull';
  fuelpit("run", "miners", scribe("drawing", "null", square), "@idle", "--set", "length.min=3", "--set", "length.max=3", "--out", "drawing.fpr");
  const page = await open(t, { deviceScaleFactor: 2 });
  await dropReplay(page, "drawing.fpr");
  const hasMagenta = () => page.locator("#viewer canvas").first().evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xffff00ff);
  });
  await goTo(page, 2);
  assert.equal(await hasMagenta(), false);
  await goTo(page, 1);
  assert.equal(await hasMagenta(), true);
  await page.getByRole("checkbox", { name: "Drawings" }).uncheck();
  assert.equal(await hasMagenta(), false);
});

test("the debugger is accessible in both themes, and fits a phone", async (t) => {
  for (const options of [{ colorScheme: "light", viewport: PHONE }, { colorScheme: "dark" }]) {
    const page = await open(t, options);
    await goTo(page, 3);
    await sheet(page, "Message received").locator("summary", { hasText: /^players/ }).click();
    await page.getByRole("button", { name: "Save a clip" }).click();
    await assertAccessible(page);
    await assertFits(page);
  }
});
