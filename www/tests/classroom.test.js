// One lesson from start to end, over plain HTTP as on a classroom's network. Each step builds on the one before.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { asSeenOnLan, firstAdminLink, fuelpit, listen, root, viewerWith, visit } from "./harness.js";

const server = await listen("serve", "--data", "data", "--no-house-matches");
const arena = asSeenOnLan(server);
const starter = await (await fetch(`${server}/games/mages/house/starter.py`)).text();
const spellBook = readFileSync(join(root, "engine/games/mages/src/book/classic.xml"), "utf8");
const NICKNAMES = ["Ada", "<b>Bo</b>", "=Cy"];

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const statusOf = (page, path) => page.evaluate(async (path) => (await fetch(path)).status, path);

/** Waits for the next page's scripts too, since its forms do nothing without them. */
async function follow(scope, name) {
  const link = scope.getByRole("link", { name, exact: true });
  const address = await link.evaluate((element) => element.href);
  await link.click();
  await link.page().waitForURL(address);
}

async function upload(page, source, button = "Upload and submit") {
  await page.getByLabel("Bot file").setInputFiles({ name: "wizard.py", mimeType: "text/x-python", buffer: Buffer.from(source) });
  await press(page, button);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name, exact: true }).click()]);
  return file.path();
}

test("a lesson", async (lesson) => {
  const teacher = await visit(lesson, asSeenOnLan(firstAdminLink(server)), { timezoneId: "Asia/Tokyo", reducedMotion: "no-preference" });
  teacher.on("dialog", (dialog) => dialog.accept("Bo"));
  const rosterLine = (name) => teacher.locator(`#roster li[data-name="${name}"]`);
  const competition = () => teacher.evaluate(async () => (await fetch("/api/v1/competitions/1")).json());
  const students = [];
  let code;

  await lesson.test("the teacher creates a competition, with a spell book and a deadline in local time", async () => {
    assert.equal(await teacher.evaluate(() => isSecureContext), false);
    await teacher.getByLabel("Your name").fill("Ms Lovelace");
    await teacher.getByLabel("Password").fill("correct horse");
    await press(teacher, "Create the account");
    await teacher.waitForURL("**/admin");
    await follow(teacher, "Competitions");
    await follow(teacher, "New competition");
    await teacher.getByLabel("Name", { exact: true }).fill("Class 9b");
    await teacher.locator("[name=game]").selectOption("mages");
    await teacher.locator("[data-game=mages]").getByText("Game settings").click();
    await teacher.locator("[data-game=mages] [data-key=rounds]").fill("3");
    // As Notepad saves "Unicode".
    await teacher.getByLabel("A file for spells").setInputFiles({ name: "magic.xml", mimeType: "text/xml", buffer: Buffer.from(`\ufeff${spellBook}`, "utf16le") });
    await teacher.getByText("Deadlines").click();
    await teacher.getByLabel("Entries freeze").fill("2100-01-01T09:00");
    await teacher.getByText("Ladder and final").click();
    await teacher.getByLabel("Ladder bouts").fill("2");
    await press(teacher, "Create the competition");

    await follow(teacher, "Show the link");
    await teacher.locator("#address", { hasText: `${arena}/join` }).waitFor();
    await teacher.locator("#qr").evaluate((image) => image.decode());
    code = await teacher.locator("#code").textContent();
    const made = await competition();
    assert.deepEqual([made.settings, made.deadlines.frozen], [{ rounds: "3", spells: spellBook }, Date.UTC(2100, 0, 1) / 1000]);
  });

  await lesson.test("students join by code, and the projector counts them", async () => {
    for (const nickname of NICKNAMES) {
      const page = await visit(lesson, `${arena}/join#${code.toLowerCase()}`);
      await page.getByLabel("Nickname").fill(nickname);
      await press(page, "Join");
      await page.getByText("Write down your personal code").waitFor();
      students.push({ page, personalCode: await page.getByLabel("Personal code").textContent() });
      await follow(page, "I have written it down");
    }
    await teacher.getByText("3 entered so far").waitFor();
    await follow(teacher, "Back");
  });

  await lesson.test("a mistake in Python is explained, and good bots are rated live", async () => {
    const [ada, bo, cy] = students.map(({ page }) => page);
    await upload(ada, "def turn(:\n");
    await ada.getByRole("alert").filter({ hasText: "SyntaxError" }).waitFor();
    await upload(ada, `${starter}\nAUTHOR = "Ada"\n`);
    await upload(bo, starter);
    await upload(cy, starter);
    await ada.locator("#leaderboard .interval").nth(2).waitFor();
    assert.deepEqual((await ada.locator("#leaderboard td a").allTextContents()).sort(), [...NICKNAMES].sort());
    await ada.getByText("Win rate by seat").waitFor();
  });

  await lesson.test("a student resumes on another computer, and rolls back a new version", async (step) => {
    const page = await visit(step, `${arena}/account`);
    await page.locator("#resume [name=code]").fill(students[0].personalCode);
    await page.locator("#resume button").click();
    await page.waitForURL("**/competitions/1");
    await upload(page, `${starter}\nAUTHOR = "Ada again"\n`);
    await page.locator("#standing", { hasText: "wizard v2" }).waitFor();
    await press(page, "Roll back");
    await page.locator("#standing", { hasText: "wizard v1" }).waitFor();
    await follow(page.locator("#standing"), "Ada");
    await page.locator("#history polyline").first().waitFor({ state: "attached" });
  });

  await lesson.test("a student practises, and publishes a version", async (step) => {
    const [ada, bo] = students.map(({ page }) => page);
    await press(bo, "Play");
    await viewerWith(bo, "state", "verified");
    await follow(bo.locator("#result"), "wizard");
    const file = `/api/v1${new URL(bo.url()).pathname}/file`;
    assert.equal(await statusOf(ada, file), 403);
    await press(bo, "Publish it");
    await bo.getByText("Make it private").waitFor();
    assert.equal(await statusOf(ada, file), 200);
    assert.equal(await statusOf(await visit(step, `${arena}/join`), file), 404);
    await follow(bo, "a private competition");
  });

  await lesson.test("editing the description leaves the rest as it was", async () => {
    const before = await competition();
    await follow(teacher, "Settings and deadlines");
    assert.equal(await teacher.getByLabel("Entries freeze").inputValue(), "2100-01-01T09:00");
    await teacher.getByLabel("Description").fill("<i>Good luck</i>");
    await press(teacher, "Save");
    await teacher.waitForURL("**/manage");
    await students[0].page.getByText("<i>Good luck</i>").waitFor();
    const after = await competition();
    for (const kept of ["settings", "deadlines", "languages", "ladder_bouts"]) assert.deepEqual(after[kept], before[kept]);
  });

  await lesson.test("the teacher sees the copies, and renames a student", async () => {
    await rosterLine("=Cy").getByText("identical to <b>Bo</b>").waitFor();
    assert.doesNotMatch(await rosterLine("Ada").textContent(), /identical/);
    await press(rosterLine("<b>Bo</b>"), "Rename");
    await rosterLine("=Cy").getByText("identical to Bo").waitFor();
  });

  await lesson.test("the projector plays a tournament, and reveals its results one by one", async () => {
    await teacher.locator("#start [name=name]").fill("Friday cup");
    await press(teacher, "Start the tournament");
    await teacher.locator("#news", { hasText: "finished" }).waitFor();
    await follow(teacher, "Watch");
    await viewerWith(teacher, "state", "verified");
    await teacher.getByLabel("Speed").selectOption("16");
    await teacher.locator("#latest", { hasText: /beats|draw/ }).waitFor();
    const total = async () => (await teacher.locator("#table b").allTextContents()).reduce((sum, points) => sum + Number(points), 0);
    assert.equal(await total(), 1);
    await press(teacher, "Skip to the end");
    await teacher.getByText("Final standings").waitFor();
    // Three pairs, each from both seats.
    assert.equal(await total(), 6);
  });

  await lesson.test("the teacher exports the standings, the bundle and the code", async () => {
    await follow(teacher, "Results");
    await teacher.locator(".cross").waitFor();
    const standings = readFileSync(await download(teacher, "CSV"), "utf8");
    assert.equal(standings.trim().split("\n").length, 1 + NICKNAMES.length);
    assert.match(standings, /'=Cy/);
    // It throws unless every replay and the ranking hold.
    fuelpit("verify", await download(teacher, "Download the bundle"));
    await follow(teacher, "← Class 9b");
    await follow(teacher, "Organise");
    assert.match(readFileSync(await download(teacher, "All submissions"), "latin1"), /^PK.*Ada.*\.py/s);
  });

  await lesson.test("the pages are closed to strangers, and the teacher's to students", async (step) => {
    const [stranger, student] = [await visit(step, `${arena}/competitions`), students[0].page];
    assert.doesNotMatch(await stranger.locator("main").textContent(), /Class 9b/);
    const shared = ["/competitions/1", "/competitions/1/matches", "/competitions/1/settings/spells", "/entrants/1", "/tournaments/1", "/tournaments/1/projector"];
    const teachers = ["/competitions/1/manage", "/competitions/1/edit", "/competitions/1/invite"];
    for (const path of [...shared, ...teachers]) {
      assert.deepEqual([path, await statusOf(stranger, path), await statusOf(student, path)], [path, 404, shared.includes(path) ? 200 : 403]);
    }
  });

  await lesson.test("two students form a team, and combine their mages", async () => {
    const [ada, bo] = students.map(({ page }) => page);
    bo.on("dialog", (dialog) => dialog.accept());
    await bo.getByLabel("another team's code").fill(await ada.getByLabel("Your team code").textContent());
    await press(bo, "Join them");
    await ada.locator("#team", { hasText: "Ada, Bo" }).waitFor();
    await ada.getByText("Combine your team's files").click();
    await ada.getByText("Teammates share an interpreter, and can read each other's code.").waitFor();
    await press(ada, "Combine and submit");
    await bo.locator("#standing", { hasText: "team v1" }).waitFor();
  });

  await lesson.test("freezing closes the entries on every open page", async () => {
    await press(teacher, "Freeze entries");
    await students[2].page.getByText("Entries are closed.").waitFor();
    assert.equal(await students[2].page.getByRole("button", { name: "Upload and submit" }).count(), 0);
  });
});
