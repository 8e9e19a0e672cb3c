import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { asSeenOnLan, assertAccessible, assertStrictPolicy, crashingBot, folder, fuelpit, listen, viewerWith, visit } from "./harness.js";
import { drop, dropReplay, goTo, saved, withHeader } from "./replays.js";

const MARKUP = "</script><img src=x id=injected>";
const arena = await listen("serve", "--data", "data", "--no-house-matches");
const long = fuelpit("run", "miners", "@starter", "@random", "--seed", "1", "--out", "long.fpr");
writeFileSync(join(folder, "crash.wasm"), crashingBot(`${MARKUP} secret`));
const crash = fuelpit("run", "miners", "crash.wasm", "@idle", "--seed", "1", "--out", "crash.fpr");
const marked = withHeader(saved("crash.fpr"), (header) => (header.seats[0].name = header.seats[0].faults[0].message = MARKUP));

const hashOf = (page) => page.locator("#viewer").getAttribute("data-hash");

function requestsOf(page) {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  return requests;
}

test("a chosen or dropped file plays with no upload, and a wrong one takes nothing away", async (t) => {
  const page = await visit(t, `${arena}/watch`);
  await page.getByLabel("Drop a .fpr file").setInputFiles(join(folder, "long.fpr"));
  await viewerWith(page, "state", "verified");
  assert.equal(await hashOf(page), long.hash);

  const requests = requestsOf(page);
  await drop(page, "footer", "notes.txt", Buffer.from("hello"));
  await page.getByRole("alert").filter({ hasText: /notes.txt was not opened\s*This is not a fuelpit replay/ }).waitFor();
  assert.equal(await hashOf(page), long.hash);

  await dropReplay(page, "<b id=injected>.fpr", marked);
  assert.equal(await hashOf(page), crash.hash);
  await goTo(page, 3);
  await page.getByLabel("Scoreboard").getByText(MARKUP).waitFor();
  assert.equal(await page.locator("#injected").count(), 0);
  assert.deepEqual(requests.filter((url) => !url.includes("/static/fonts/")), []);
  await assertAccessible(page);
});

test("an exported page plays from a file, asks for nothing, and has the logs only on request", async (t) => {
  writeFileSync(join(folder, "<b id=injected>.fpr"), marked);
  for (const flags of [[], ["--logs"]]) {
    const { file } = fuelpit("export", "<b id=injected>.fpr", ...flags);
    const page = await visit(t, pathToFileURL(join(folder, file)).href, { offline: true });
    await viewerWith(page, "state", "verified");
    assert.equal(await hashOf(page), crash.hash);
    await goTo(page, 3);
    const text = await page.locator("main").innerText();
    assert.ok(text.startsWith("<b id=injected>") && text.includes(MARKUP));
    assert.equal(text.includes("secret"), flags.length > 0);
    assert.equal(await page.locator("#injected").count(), 0);
    assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource")), []);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.equal(policy.replaceAll(/'sha256-.+?'/g, "HASH"), "default-src 'none'; script-src HASH 'wasm-unsafe-eval'; style-src HASH; base-uri 'none'; form-action 'none'");
    if (flags.length) await assertAccessible(page);
    else await dropReplay(page, "long.fpr");
  }
});

test("a match's snippet embeds it in another site, without its owner's log", async (t) => {
  const page = await visit(t, arena, { permissions: ["clipboard-read"] });
  await drop(page, "h1", "crash.wasm", saved("crash.wasm"));
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("Password").fill("correct horse");
  await page.getByRole("button", { name: "Upload and play" }).click();
  await page.getByRole("region", { name: "Debugger" }).waitFor();
  assert.deepEqual(await page.getByLabel("Seat to debug").locator("option").allInnerTexts(), ["Seat 0: crash"]);
  await page.getByRole("button", { name: "Embed this match" }).click();
  await page.getByText("Copied. Paste it").waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  const address = `${page.url().replace(/#.*/, "")}/embed`;

  // A file dropped on a match's page takes it over.
  await dropReplay(page, "long.fpr");
  assert.ok(await page.locator("#result").isHidden());

  // The owner's cookie would be sent here, if the page let it.
  await page.goto(address);
  await viewerWith(page, "state", "verified");
  await goTo(page, 3);
  assert.ok(!(await page.locator("main").textContent()).includes("secret"));
  await assertStrictPolicy(page);
  await assertAccessible(page);

  // Another port is another origin.
  const blog = createServer((_, response) => response.setHeader("content-type", "text/html").end(`<link rel=icon href=data:,>${snippet}`));
  await once(blog.listen(0, "127.0.0.1"), "listening");
  t.after(() => blog.close().closeAllConnections());
  const reader = await page.context().newPage();
  await reader.goto(`http://127.0.0.1:${blog.address().port}`);
  await viewerWith(reader.frameLocator("iframe"), "state", "verified");
  assert.match((await fetch(address.replace("/embed", ""))).headers.get("content-security-policy"), /frame-ancestors 'none'/);
});

test("a clip of some turns is a video that decodes, over plain HTTP too", async (t) => {
  const page = await visit(t, asSeenOnLan(`${arena}/watch`));
  await page.getByLabel("Drop a .fpr file").setInputFiles(join(folder, "long.fpr"));
  await viewerWith(page, "state", "verified");
  await page.getByRole("button", { name: "Save a clip" }).click();
  await page.getByLabel("From turn").fill("40");
  await page.getByLabel("To turn").fill("30");
  await page.getByRole("button", { name: "Record" }).click();
  await page.getByText("The clip must end at a later turn than it starts.").waitFor();
  await page.getByLabel("To turn").fill("45");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Record" }).click()]);
  assert.match(download.suggestedFilename(), /^miners-40-45\.(mp4|webm)$/);
  await viewerWith(page, "turn", 45);

  const cinema = await page.context().newPage();
  const { size, seconds, colors, changed } = await cinema.evaluate(async (base64) => {
    const video = document.createElement("video");
    const next = (name) => new Promise((resolve, reject) => Object.assign(video, { [`on${name}`]: resolve, onerror: () => reject(new Error(video.error.message)) }));
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    await next("loadeddata");
    const pixels = () => {
      const context = new OffscreenCanvas(1280, 720).getContext("2d");
      context.drawImage(video, 0, 0);
      return context.getImageData(0, 0, 1280, 720).data;
    };
    video.currentTime = 0;
    await next("seeked");
    const first = pixels();
    // A recording has no index, so a seek to its end may stop at its first key frame.
    video.muted = true;
    await Promise.all([video.play(), next("ended")]);
    const last = pixels();
    const changed = first.filter((value, index) => Math.abs(value - last[index]) > 80).length;
    return { size: [video.videoWidth, video.videoHeight], seconds: video.duration, colors: new Set(new Uint32Array(first.buffer)).size, changed };
  }, readFileSync(await download.path()).toString("base64"));
  assert.deepEqual(size, [1280, 720]);
  assert.ok(seconds > 0 && colors > 1000 && changed > 1000, JSON.stringify({ seconds, colors, changed }));
});
