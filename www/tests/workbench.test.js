// Writing, running and submitting a bot, over plain HTTP as on a classroom's network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloaded, editorOf, markedLines, press, withoutBundle, write } from "./editing.js";
import { PHONE, asSeenOnLan, assertAccessible, assertFits, firstAdminLink, listen, viewerWith, visit } from "./harness.js";

const server = await listen("serve", "--data", "data", "--no-house-matches");
const arena = asSeenOnLan(server);
const starter = await (await fetch(`${server}/games/mages/house/starter.py`)).text();

const QUIET = "def turn(message):\n    pass\n";
const MARKUP = "<img src=x onerror=alert(1)>";
// Miners sends a briefing first, so the fourth message is that of turn 3.
const FAILS_IN_TURN_3 = `seen = []\n\ndef turn(message):\n    seen.append(message)\n    if len(seen) == 4:\n        raise ValueError("${MARKUP}")\n`;

const source = (page) => editorOf(page, "Python source");
const textOf = async (page) => (await source(page).waitFor(), (await downloaded(page, "Download"))[1]);
const saving = (page, state) => page.locator(`#saving[data-state=${state}]`).waitFor();
const call = (page, method, path, body) =>
  page.evaluate(async ([method, path, body]) => (await fetch(`/api/v1${path}`, { method, body })).json(), [method, path, JSON.stringify(body)]);

async function run(page, state = "done") {
  await Promise.all([page.waitForRequest(/\/runs/), source(page).press("ControlOrMeta+Enter")]);
  await page.locator(`#run-status[data-state=${state}]`).waitFor();
}

async function signUp(page, name) {
  await call(page, "POST", "/users", { name, password: "correct horse" });
  await page.reload();
  return page;
}

const newUser = async (t, name, game = "miners") => signUp(await visit(t, `${arena}/workbench?game=${game}`), name);

async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

test("a stranger edits the starter, signs up on pressing Run, and sees it play", async (t) => {
  const page = await visit(t, `${arena}/workbench?game=mages`, { colorScheme: "dark" });
  assert.equal(await textOf(page), starter);
  assert.equal(await page.locator(".editor").getAttribute("data-kind"), "rich", "the build had no npm");
  await source(page).press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await press(page, "Run");
  await assertAccessible(page);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("Password").fill("correct horse");
  await page.keyboard.press("Enter");

  await viewerWith(page, "playing", "true");
  await page.locator("#run-status", { hasText: /^Your bot (won|lost|drew), with a score of/ }).waitFor();
  await saving(page, "saved");
  assert.equal(await textOf(page), `${starter}# mine`);
  await assertAccessible(page);

  await t.test("a kept seed gives the same match, and otherwise the seed is new", async () => {
    const outcome = async () => [await page.locator("[name=seed]").inputValue(), await page.locator("#viewer").getAttribute("data-hash")];
    const first = await outcome();
    await page.getByLabel("Keep the seed").check();
    await run(page);
    assert.deepEqual(await outcome(), first);
    await page.getByLabel("Keep the seed").uncheck();
    await run(page);
    assert.notEqual((await outcome())[0], first[0]);
  });

  await t.test("a setting may hold spaces and commas, and a seed that is typed during a run stays", async () => {
    const fill = (name, text) => page.locator(`[name=${name}]`).fill(text);
    await page.getByText("More", { exact: true }).click();
    await fill("settings", "rounds = 2, entities=archer 1 2, archer 3 4 mode=a=b");
    let settings;
    await page.route("**/runs", async (route) => {
      const order = route.request().postDataJSON();
      settings = order.settings;
      await page.getByText("More", { exact: true }).click();
      await fill("seed", "77");
      await page.keyboard.press("Escape");
      await route.continue({ postData: { ...order, settings: {} } });
    }, { times: 1 });
    await run(page);
    assert.deepEqual(settings, { rounds: "2", entities: "archer 1 2, archer 3 4", mode: "a=b" });
    assert.equal(await page.locator("[name=seed]").inputValue(), "77");
    await press(page, "Pause");
  });

  await t.test("the rules and the API keep the reader's place", async () => {
    const rules = page.locator("#rules-panel");
    await page.getByRole("tab", { name: "Rules" }).click();
    await rules.evaluate((panel) => panel.scrollTo(0, 300));
    await page.keyboard.press("ArrowRight");
    await page.getByRole("heading", { name: "A move" }).waitFor();
    assert.equal(await rules.isVisible(), false);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await rules.evaluate((panel) => panel.scrollTop), 300);
  });

  await t.test("it fits a phone", async () => {
    await page.setViewportSize(PHONE);
    await page.getByRole("tab", { name: "Match" }).click();
    await page.getByText("More", { exact: true }).click();
    await assertFits(page);
  });
});

for (const kind of ["rich", "plain"]) {
  test(`the ${kind} editor`, async (t) => {
    const page = await newUser(t, `Bo ${kind}`);
    if (kind === "plain") await withoutBundle(page);
    const [frame, problems] = [page.locator(`.editor[data-kind=${kind}]`), page.locator("#problems")];

    await t.test("indents, and lets the keyboard out", async () => {
      await write(source(page), "if x:");
      for (const key of ["Enter", "1", "Enter", "Shift+Tab", "2", "Enter", "3", "Tab", "Escape", "Shift+Tab"]) await page.keyboard.press(key);
      assert.equal(await page.locator(":focus").textContent(), "Start again");
      assert.equal(await textOf(page), "if x:\n    1\n2\n    3");
    });

    await t.test("types over a selection", async () => {
      await source(page).press("ControlOrMeta+a");
      await page.keyboard.type("x");
      await page.keyboard.press("Shift+Home");
      await page.keyboard.type("(");
      assert.equal(await textOf(page), kind === "rich" ? "(x)" : "(");
    });

    await t.test("marks a syntax error and a load error", async () => {
      await write(source(page), "x = 1\n\ndef turn(message)\n    pass\n");
      await run(page, "failed");
      assert.deepEqual(await markedLines(frame), [3]);
      assert.equal(await problems.locator("p").textContent(), "SyntaxError: expected ':'");
      await press(problems, "Line 3");
      await page.keyboard.type("#");
      assert.match(await textOf(page), /^#def turn/m);

      await write(source(page), `import math\nmath.sqrt(-1)\n${QUIET}`);
      await run(page, "failed");
      assert.deepEqual(await markedLines(frame), [2]);
    });

    await t.test("marks an error in a turn, goes to that turn, and shows its markup as text", async () => {
      await write(source(page), FAILS_IN_TURN_3);
      await run(page);
      await viewerWith(page, "turn", 3);
      await viewerWith(page, "playing", "false");
      assert.deepEqual(await markedLines(frame), [6]);
      assert.equal(await problems.locator("p").textContent(), `ValueError: ${MARKUP}`);
      assert.equal(await page.locator(".bench img[src=x]").count(), 0);
      assert.match(await page.locator("#run-status").textContent(), /^Your bot lost/);
      await assertAccessible(page);
    });

    await t.test("starts again, and undoes that", async () => {
      page.once("dialog", (dialog) => dialog.accept());
      await press(page, "Start again");
      await problems.locator("p").waitFor({ state: "detached" });
      assert.match(await textOf(page), /class Player\(Agent\)/);
      await source(page).press("ControlOrMeta+z");
      assert.equal(await textOf(page), FAILS_IN_TURN_3);
    });
  });
}

test("a draft follows its account, and two tabs do not overwrite each other", async (t) => {
  const first = await newUser(t, "Cy");
  await write(source(first), "\n# </textarea> one");
  await saving(first, "saved");
  const second = await anotherTab(first);
  assert.equal(await textOf(second), "\n# </textarea> one");

  // Or it would fetch the first tab's text as soon as it had the focus.
  await second.route("**/drafts/*", (route) => route.fulfill({ status: 429, json: { detail: "not now" } }));
  await write(source(second), "# second");
  await write(source(first), "# first");
  await saving(first, "saved");
  await second.unroute("**/drafts/*");
  await saving(second, "conflict");
  await assertAccessible(second);
  await press(second, "Load the other");
  assert.equal(await textOf(second), "# first");

  await source(second).press("ControlOrMeta+z");
  await saving(second, "saved");
  await first.evaluate(() => dispatchEvent(new Event("focus")));
  await source(first).filter({ hasText: "# second" }).waitFor();
});

test("unsaved text survives a closed tab, and never reaches the computer's next user", async (t) => {
  const page = await newUser(t, "Di");
  const context = page.context();
  async function typeOffline(text) {
    const tab = await anotherTab(page);
    await source(tab).waitFor();
    await context.route("**/drafts/*", (route) => route.abort());
    await write(source(tab), text);
    await tab.getByText("It is kept on this computer").waitFor();
    await tab.close();
    await context.unroute("**/drafts/*");
  }

  await typeOffline("# on the train");
  await page.reload();
  await saving(page, "saved");
  const { id } = await call(page, "GET", "/me");
  assert.equal((await call(page, "GET", `/users/${id}/drafts/miners`)).source, "# on the train");

  await typeOffline("# a secret");
  const stored = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
  assert.match(await stored(), /a secret/);
  // Ed takes over without her logging out, while her tab is still open.
  await call(page, "POST", "/users", { name: "Ed", password: "correct horse" });
  await Promise.all([page.waitForEvent("load"), page.evaluate(() => dispatchEvent(new Event("focus")))]);
  assert.match(await textOf(page), /^"""Mines the nearest/);
  assert.doesNotMatch(await stored(), /a secret/);

  await typeOffline("# another secret");
  await page.goto(`${arena}/account`);
  await Promise.all([page.waitForURL(`${arena}/`), press(page, "Log out")]);
  assert.doesNotMatch(await stored(), /secret/);
});

test("a student practises with the class's settings, and submits", async (t) => {
  const page = await visit(t, `${arena}/workbench`);
  await call(page, "POST", "/users", { name: "Teacher", password: "correct horse", invitation: firstAdminLink(server).split("#")[1] });
  const settings = { "length.min": 7, "length.max": 7 };
  const { id, join_code } = await call(page, "POST", "/competitions", { name: MARKUP, game: "miners", private: true, settings, ladder_bouts: 0 });
  const { entrant_id } = await call(page, "POST", "/join", { code: join_code, nickname: "Flo" });

  await page.reload();
  await page.getByRole("link", { name: MARKUP }).waitFor();
  await write(source(page), QUIET);
  await page.getByLabel("Against").selectOption("Itself");
  await run(page);
  await viewerWith(page, "turns", 7);

  await press(page, "Submit");
  await assertAccessible(page);
  await page.getByLabel("Bot name").fill("sloth");
  await press(page, "Submit this version");
  await page.getByText("sloth v1 is now your entry.").waitFor();
  const { bot } = await call(page, "GET", `/entrants/${entrant_id}`);
  assert.equal(await page.evaluate(async (id) => (await fetch(`/api/v1/bots/${id}/file`)).text(), bot.id), QUIET);
  assert.equal(await page.getByRole("link", { name: "See the leaderboard" }).getAttribute("href"), `/competitions/${id}`);
});
