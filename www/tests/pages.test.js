// Every page, with a term's worth of data on it, in both themes and at both sizes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { suite, test } from "node:test";
import { PHONE, assertAccessible, assertFits, assertStrictPolicy, listen, root, visit } from "./harness.js";
import { fillArena } from "./term.js";
import { NOT_PAGES, tourOf } from "./tour.js";

const arena = await listen("serve", "--data", "data", "--no-house-matches", "--live-idle", "3600");
const term = await fillArena(arena);
const tour = tourOf(term);
const LOOKS = [
  ["light", { width: 1280, height: 800 }],
  ["dark", PHONE],
];

async function visitAs(t, person) {
  const page = await visit(t, `${arena}/healthz`);
  if (person) {
    const [name, value] = person.cookie.split("=");
    await page.context().addCookies([{ name, value, url: arena }]);
  }
  return page;
}

test("the tour takes in every route", () => {
  const router = readFileSync(join(root, "host/server/src/router.rs"), "utf8");
  const routes = [...router.matchAll(/\.route\(\s*"(.+?)"/g)].map(([, route]) => route);
  assert.ok(routes.includes("/competitions/{id}"));
  const paths = Object.values(tour).flatMap((stops) => stops.map(({ path }) => new URL(path, arena).pathname));
  const isVisited = (route) => paths.some((path) => new RegExp(`^${route.replace(/\{\*\w+\}/, ".+").replace(/\{\w+\}/g, "[^/]+")}$`).test(path));
  assert.deepEqual(routes.filter((route) => !isVisited(route) && !NOT_PAGES.includes(route)), []);
});

suite("the tour", { concurrency: true }, () => {
  for (const [who, stops] of Object.entries(tour)) {
    test(`a ${who}'s pages are accessible, fit the screen and show markup as text`, async (t) => {
      const page = await visitAs(t, term[who]);
      const missing = [];
      page.on("response", (response) => /^\/(static|docs)\//.test(new URL(response.url()).pathname) && response.status() >= 400 && missing.push(response.url()));
      for (const { path, shows, status = 200, then } of stops) {
        await t.test(path, async () => {
          assert.equal((await page.goto(arena + path)).status(), status);
          await then?.(page);
          await page.locator(shows).first().waitFor({ state: "attached" });
          await assertStrictPolicy(page);
          assert.equal(await page.locator("xss").count(), 0);
          for (const [colorScheme, viewport] of LOOKS) {
            await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(viewport)]);
            await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
            await page.evaluate(() => document.fonts.ready);
            await assertFits(page);
            await assertAccessible(page);
          }
        });
      }
      assert.deepEqual(missing, []);
    });
  }
});

test("the theme follows the system until it is switched, and is then in force before there is a body to paint", async (t) => {
  const page = await visit(t, `${arena}/join`, { colorScheme: "light" });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  const button = page.getByRole("button", { name: "Dark theme" });
  assert.equal(await isDark(), false);
  await button.click();
  assert.equal(await isDark(), true);

  await page.addInitScript(() => {
    const note = () => document.body && (window.firstTheme ??= document.documentElement.dataset.theme ?? "none");
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${arena}/account`);
  assert.deepEqual([await page.evaluate("firstTheme"), await isDark(), await button.getAttribute("aria-pressed")], ["dark", true, "true"]);

  await button.click();
  assert.equal(await isDark(), false);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: "Dark theme", pressed: true }).waitFor();
  assert.equal(await isDark(), true);
});

/** Presses Tab until the target has the focus. Every stop on the way must show where the focus is. */
async function tabTo(target) {
  const page = target.page();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    assert.ok(presses < 60, `Tab never reaches ${target}`);
    await page.keyboard.press("Tab");
    const unmarked = await page.evaluate(() => {
      const focused = document.activeElement;
      const style = getComputedStyle(getComputedStyle(focused).opacity === "0" ? focused.closest("label") : focused);
      return focused !== document.body && style.outlineStyle === "none" ? focused.outerHTML : null;
    });
    assert.equal(unmarked, null);
  }
}

test("a student joins, submits a bot and watches it play, by keyboard alone", async (t) => {
  const { join_code } = await term.teacher.call("GET", `/competitions/${term.lesson}`);
  const starter = Buffer.from(await (await fetch(`${arena}/games/mages/house/starter.wasm`)).arrayBuffer());
  const page = await visit(t, arena);
  const use = async (role, name) => {
    await tabTo(page.getByRole(role, { name, exact: true }));
    await page.keyboard.press("Enter");
  };

  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Skip to the content");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Write a bot");
  await use("link", "Join your class");
  await page.waitForURL("**/join");
  await tabTo(page.getByLabel("Join code"));
  await page.keyboard.type(join_code);
  await page.keyboard.press("Tab");
  await page.keyboard.type("Kim");
  await page.keyboard.press("Enter");
  await page.locator("#joined:focus").waitFor();
  await use("link", "I have written it down");
  await page.waitForURL(`**/competitions/${term.lesson}`);

  const choosing = page.waitForEvent("filechooser");
  await tabTo(page.getByLabel("Bot file"));
  await page.keyboard.press("Space");
  await (await choosing).setFiles({ name: "wizard.wasm", mimeType: "application/wasm", buffer: starter });
  await use("button", "Upload and submit");
  await page.locator("#standing", { hasText: "wizard v1" }).waitFor();
  await use("button", "Play");
  await page.locator('#viewer[data-state="verified"][data-playing="false"]').waitFor();
  await page.keyboard.press("ArrowRight");
  await page.locator('#viewer[data-turn="1"]').waitFor();
});
