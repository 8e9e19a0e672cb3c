import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, crashingBot, listen, viewerWith, visit } from "./harness.js";
import { drop as dropOn } from "./replays.js";

const arena = await listen("serve", "--data", "data");
const download = async (game) => Buffer.from(await (await fetch(`${arena}/games/${game}/house/starter.wasm`)).arrayBuffer());
const starter = await download("miners");
const drop = (page, name, bytes) => dropOn(page, "h1", name, bytes);

async function introduce(page, name, password = "correct horse") {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Password").fill(password);
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const alerted = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();

/** Waits for the match page's viewer, and returns the match as the API has it. */
async function watchedMatch(page) {
  await page.waitForURL(/\/matches\/\d+/);
  await viewerWith(page, "state", "verified");
  return (await fetch(`${arena}/api/v1${new URL(page.url()).pathname}`)).json();
}

test("a new arena's home page plays a house match and links to more", async (t) => {
  const page = await visit(t, arena, { reducedMotion: "no-preference" });
  await viewerWith(page, "playing", "true");
  await page.getByRole("button", { name: "Pause" }).click();
  await assertAccessible(page);
  await page.locator("#showcase .match-card", { hasText: "Mages" }).click();
  const { game, bots } = await watchedMatch(page);
  assert.deepEqual([game, ...bots.map((bot) => bot.name)], ["mages", "@champion", "@champion"]);
});

test("a visitor drops a bot, picks an opponent, and the browser's engine reaches the server's hash", async (t) => {
  const page = await visit(t, arena);
  await drop(page, "my_bot.wasm", starter);
  await page.getByRole("radio", { name: "@champion" }).check();
  await introduce(page, "Ada");
  await click(page, "Upload and play");

  const { result } = await watchedMatch(page);
  assert.deepEqual(result.seats.map((seat) => seat.name), ["my_bot", "@champion"]);
  assert.ok(result.turns > 20);
  assert.equal(await page.locator("#viewer").getAttribute("data-hash"), result.hash);
  await page.locator("#result").getByText(result.hash).waitFor();
  await page.keyboard.press("End");
  await viewerWith(page, "turn", result.turns);
});

test("the form takes the game from the file", async (t) => {
  const page = await visit(t, arena);
  await drop(page, "wizards.wasm", await download("mages"));
  await page.locator('.choices[data-game="mages"]').getByRole("radio", { name: "@random" }).check();
  await introduce(page, "Merlin");
  await click(page, "Upload and play");
  const { result } = await watchedMatch(page);
  assert.deepEqual([result.rules, result.seats[1].name], ["mages@1", "@random"]);
});

test("Python source gets its syntax error with a caret, and then plays", async (t) => {
  const page = await visit(t, arena);
  await drop(page, "miner.py", Buffer.from("def turn(message)\n    pass\n"));
  await introduce(page, "Guido");
  await click(page, "Upload and play");
  const details = await page.locator(".form-error pre").textContent({ timeout: 180_000 });
  assert.match(details, /line 1\n {4}def turn\(message\)\n {21}\^\nSyntaxError/);

  const sample = await page.request.get(arena + (await page.getByRole("link", { name: "starter.py" }).getAttribute("href")));
  await drop(page, "miner.py", await sample.body());
  await click(page, "Upload and play");
  assert.deepEqual((await watchedMatch(page)).result.seats[0].faults, []);
});

test("a wrong file gets its reason, keeps the form, and can be replaced", async (t) => {
  const page = await visit(t, `${arena}/upload`);
  const choose = (name, buffer) => page.getByLabel("Bot file").setInputFiles({ name, mimeType: "application/wasm", buffer });
  await choose("lib.rs", Buffer.from("fn main() {}"));
  await page.getByLabel("Bot name").fill("Second try");
  await introduce(page, "Bo");
  await click(page, "Upload and play");
  await alerted(page, "is source code or other text");

  await choose("bot.wasm", starter);
  await click(page, "Upload and play");
  assert.deepEqual((await watchedMatch(page)).bots[0].name, "Second try");
});

test("the author of a crashing bot sees the turn, the cause and the log, all as text", async (t) => {
  const markup = "<img src=x id=injected>";
  const page = await visit(t, arena);
  await drop(page, `${markup}.wasm`, crashingBot(`${markup} secret`));
  await introduce(page, "Cy");
  await click(page, "Upload and play");
  await watchedMatch(page);
  assert.match(await page.locator(".fault").innerText(), /^Turn 3: <img .*> trapped: it panicked.*\n<img .*> secret\n/);
  await page.getByRole("link", { name: "Turn 3" }).click();
  await viewerWith(page, "turn", 3);
  await page.locator("#viewer").getByText(`${markup} secret`).first().waitFor();
  assert.equal(await page.locator("#injected").count(), 0);

  const stranger = await visit(t, page.url());
  await viewerWith(stranger, "turn", 3);
  const text = await stranger.locator("main").innerText();
  assert.ok(text.includes("trapped") && !text.includes("secret"));
});

test("a user signs up, makes a token, starts a match from the game's page, and logs out", async (t) => {
  const page = await visit(t, `${arena}/account`);
  await introduce(page, "Di");
  await click(page, "Log in");
  await alerted(page, "do not match an account");
  await click(page, "Create an account");

  await page.getByLabel("What is it for?").fill("laptop");
  await click(page, "Create a token");
  const token = await page.getByText(/^fp_/).innerText();
  const me = () => fetch(`${arena}/api/v1/me`, { headers: { authorization: `Bearer ${token}` } });
  assert.equal((await (await me()).json()).name, "Di");
  await click(page, "Revoke");
  await page.getByRole("button", { name: "Revoke" }).waitFor({ state: "detached" });
  assert.equal((await me()).status, 401);

  await page.goto(`${arena}/games/miners`);
  await page.getByLabel("Seat 0").selectOption("@idle");
  await page.getByLabel("Seat 1").selectOption("@idle");
  await page.getByLabel("Seed").fill("1");
  await click(page, "Play");
  assert.equal((await watchedMatch(page)).result.turns, 434);

  await page.getByRole("link", { name: "Di", exact: true }).click();
  await click(page, "Log out");
  await page.getByRole("link", { name: "Log in" }).waitFor();
});
