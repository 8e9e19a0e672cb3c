// Starts the built binary and a real Chromium. scripts/test sets FUELPIT to the binary's path.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "./chromium.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.FUELPIT ?? join(root, "target/debug/fuelpit");
export const PHONE = { width: 360, height: 740 };
export const folder = mkdtempSync(join(tmpdir(), "fuelpit-"));

const axe = readFileSync(join(root, "www/node_modules/axe-core/axe.min.js"), "utf8");

const LAN_HOST = "laptop.test";
const browser = await launchChromium(`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`);
const children = [];
const greetings = new Map();
const policies = new WeakMap();

after(async () => {
  await browser.close();
  await Promise.all(children.map((child) => child.kill() && once(child, "exit")));
  rmSync(folder, { recursive: true });
});

/** Runs a command and returns its JSON output. */
export function fuelpit(...args) {
  return JSON.parse(execFileSync(binary, [...args, "--json"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] }));
}

/** A replay's start and each of its turns, as `dump` prints them. */
export function dump(file) {
  const lines = execFileSync(binary, ["dump", file], { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

/** Starts `serve` or `view` on a free port, and returns its address. */
export const listen = (...args) => start(...args, "--listen", "127.0.0.1:0");

/** Starts a gateway with its page on a free port, and returns that page's address. */
export const gatewayPage = (...args) => start("gateway", ...args, "--page", "127.0.0.1:0");

async function start(...args) {
  const child = spawn(binary, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  children.push(child);
  // It all comes in one write. The pipe stays open, since `run --watch` ends when nobody reads its results.
  for await (const greeting of child.stdout.setEncoding("utf8").iterator({ destroyOnReturn: false })) {
    const [url] = greeting.replace(/^(listening|page) on /, "").split("\n");
    greetings.set(url, greeting);
    return url;
  }
  throw new Error(`fuelpit ${args.join(" ")} did not start`);
}

/** The link that the server at this address printed as it started. */
export function firstAdminLink(url) {
  return /^\S+\/welcome#\S+$/m.exec(greetings.get(url))[0];
}

/** The same loopback address under a name that the browser does not trust as it does localhost. */
export function asSeenOnLan(url) {
  return url.replace("127.0.0.1", LAN_HOST);
}

/**
 * Opens a page as a new visitor, after `prepare` has had the blank one. The test fails on a script error, a CSP violation
 * or a request to another host. A board that plays takes up a processor, so the visitor prefers them still.
 */
export async function visit(test, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    // Chromium logs each refusal by the API, which some tests ask for.
    if (message.type() === "error" && !/status of 4\d\d/.test(message.text())) problems.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(request.url());
  });
  page.on("response", (response) => {
    const isPage = response.request().isNavigationRequest() && response.frame() === page.mainFrame();
    if (isPage) policies.set(page, response.headers()["content-security-policy"]);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual([...new Set(problems)], []);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Fails on whatever axe finds in the page as it is now. The debugger's protocol runs axe, so the page's CSP stays in force. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe);
  const found = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  });
  assert.ok(found.length === 0, [page.url(), ...found].join("\n"));
}

/** Fails unless the policy that this page was sent with allows nothing inline, no `eval` and no other host. */
export async function assertStrictPolicy(page) {
  const header = policies.get(page);
  assert.ok(header, `${page.url()} has no Content-Security-Policy`);
  const policy = new Map(header.split(";").map((directive) => directive.trim().split(/\s+/)).map(([name, ...sources]) => [name, sources]));
  for (const name of ["default-src", "base-uri", "form-action", "object-src", "frame-ancestors"]) {
    assert.ok(policy.has(name), `the policy of ${page.url()} has no ${name}`);
  }
  // Who may frame a page is the page's own business: the embeddable viewer allows anyone.
  policy.delete("frame-ancestors");
  const loose = [...policy.values()].flat().filter((source) => !/^'(self|none|wasm-unsafe-eval|sha256-.+)'$/.test(source));
  assert.deepEqual(loose, [], `the policy of ${page.url()} allows ${loose}`);
}

/** Fails if the page scrolls sideways. */
export async function assertFits(page) {
  const spare = await page.evaluate(() => document.documentElement.clientWidth - document.documentElement.scrollWidth);
  assert.ok(spare >= 0, `${page.url()} is ${-spare} px too wide`);
}

/** Waits until the viewer has this data attribute. */
export function viewerWith(page, attribute, value) {
  return page.locator(`#viewer[data-${attribute}="${value}"]`).waitFor();
}

// Just enough to assemble a WebAssembly module.
const sized = (bytes) => [bytes.length, ...bytes];
const name = (value) => sized([...Buffer.from(value)]);
const section = (id, ...entries) => [id, ...sized([entries.length, ...entries.flat()])];
const [i32, constant, call, end] = [0x7f, 0x41, 0x10, 0x0b];

/** A JSON bot that, in its third turn of Miners, logs the text and traps with it as its last words. */
export function crashingBot(text) {
  const theText = [constant, 0, constant, Buffer.byteLength(text)];
  const countCall = [0x23, 0, constant, 1, 0x6a, 0x24, 0];
  const ifFourthCall = [0x23, 0, constant, 4, 0x46, 0x04, 0x40];
  return Buffer.from([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, [0x60, 2, i32, i32, 0], [0x60, 1, i32, 0]),
    ...section(2, [...name("arena"), ...name("log"), 0, 0], [...name("arena"), ...name("fail"), 0, 0]),
    ...section(3, [1]),
    ...section(5, [0, 1]),
    ...section(6, [i32, 1, constant, 0, end]),
    ...section(7, [...name("memory"), 2, 0], [...name("turn"), 0, 2]),
    ...section(10, sized([0, ...countCall, ...ifFourthCall, ...theText, call, 0, ...theText, call, 1, 0x00, end, end])),
    ...section(11, [0, constant, 0, end, ...name(text)]),
  ]);
}

/** A JSON bot that gives the same reply, of under 64 bytes, every turn. */
export function stubbornBot(reply) {
  return Buffer.from([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, [0x60, 2, i32, i32, 0], [0x60, 1, i32, 0]),
    ...section(2, [...name("arena"), ...name("reply"), 0, 0]),
    ...section(3, [1]),
    ...section(5, [0, 1]),
    ...section(7, [...name("memory"), 2, 0], [...name("turn"), 0, 1]),
    ...section(10, sized([0, constant, 0, constant, Buffer.byteLength(reply), call, 0, end])),
    ...section(11, [0, constant, 0, end, ...name(reply)]),
  ]);
}
