// People play each game with real input, and the stored replay must hold the actions that they meant.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync, statSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PHONE, assertAccessible, assertFits, dump, folder, fuelpit, gatewayPage, listen, viewerWith, visit } from "./harness.js";

const arena = await listen("serve", "--data", "data", "--no-house-matches");
let visitors = 0;

const live = (page, attribute, value) => page.locator(`#live[data-${attribute}="${value}"]`).waitFor();
const button = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`) }).first();
const says = (page, role, text) => page.getByRole(role).filter({ hasText: text }).waitFor();
const withoutRepeats = (actions) => actions.filter((action, index) => action !== actions[index - 1]);

/** Calls the API as the page's own script would. */
const post = (page, path, body) => page.evaluate(async (args) => (await import("/static/api.js")).api("POST", ...args), [path, body]);

async function signUp(t, options) {
  const page = await visit(t, `${arena}/account`, options);
  await post(page, "/users", { name: `Player${++visitors}`, password: "correct horse" });
  return page;
}

async function sitDown(page, game, seats, settings = {}) {
  const table = await post(page, "/tables", { game, seats, settings });
  await page.goto(arena + table.url);
  return table;
}

async function passTurns(page, turns) {
  const goal = Number(await page.locator("#live").getAttribute("data-turn")) + turns;
  await page.waitForFunction((goal) => Number(document.querySelector("#live").dataset.turn) >= goal, goal);
}

/** Where a point of the game's world is on the page. The world is fitted into the middle of the canvas. */
async function onBoard(page, [left, top, width, height], [x, y]) {
  const canvas = page.locator("#live canvas");
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  const scale = Math.min(box.width / width, box.height / height);
  return [box.x + box.width / 2 + (x - left - width / 2) * scale, box.y + box.height / 2 + (y - top - height / 2) * scale];
}

async function giveUp(page) {
  await button(page, "Give up").click();
  await button(page, "Really give up").click();
}

async function storedTurns(id) {
  writeFileSync(join(folder, `${id}.fpr`), Buffer.from(await (await fetch(`${arena}/api/v1/matches/${id}/replay`)).arrayBuffer()));
  return dump(`${id}.fpr`);
}

const actionsOf = (turns, seat) => turns.flatMap(({ actions }) => actions.filter((played) => played.seat === seat).map(({ action }) => action));

/** The turns of the replay that the result links to. */
async function replayOf(page) {
  const link = await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  return storedTurns(link.split("/").at(-1));
}

// Most of the time goes on countdowns and on games that keep their own pace.
describe("playing by hand", { concurrency: 3 }, () => {
  test("two browsers share a match of Archers, by keyboard and by gamepad, and no key sticks", async (t) => {
    const [ada, bo] = [await signUp(t), await signUp(t)];
    await bo.addInitScript(() => {
      window.gamepad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
      navigator.getGamepads = () => [null, window.gamepad];
    });
    const { invitation } = await sitDown(ada, "archers", ["me", "friend"]);
    await says(ada, "status", "Waiting for somebody to take the free seat");
    await assertAccessible(ada);
    await bo.goto(arena + invitation);
    await button(bo, "Take a seat").click();
    await Promise.all([ada, bo].map((page) => live(page, "state", "playing")));

    await ada.keyboard.down("ArrowRight");
    await ada.keyboard.press("Space");
    await ada.keyboard.down("KeyX");
    await passTurns(ada, 10);
    await ada.evaluate(() => dispatchEvent(new Event("blur")));
    for (const [axes, pressed] of [[[-0.7, -0.7], true], [[0.2, 0.1], false]]) {
      await bo.evaluate(([axes, pressed]) => {
        window.gamepad.axes = axes;
        window.gamepad.buttons[7].pressed = pressed;
      }, [axes, pressed]);
      await passTurns(bo, 10);
    }
    await giveUp(ada);
    await says(ada, "status", "You are watching");
    await giveUp(bo);

    const turns = await replayOf(ada);
    const [left, right, jump, shoot, dodge, up] = [1, 2, 4, 8, 16, 64];
    assert.deepEqual(withoutRepeats([0, ...actionsOf(turns, 0)]), [0, right, right | jump, right, right | shoot, 0]);
    assert.deepEqual(withoutRepeats([0, ...actionsOf(turns, 1)]), [0, left | up | dodge, 0]);
  });

  test("a phone's buttons and the keys walk a VGDL avatar to its goal", async (t) => {
    const game = "BasicGame\n SpriteSet\n  goal > Immovable\n LevelMapping\n  g > goal\n InteractionSet\n  avatar wall > stepBack\n  goal avatar > killSprite scoreChange=7\n TerminationSet\n  SpriteCounter stype=goal win=True\n";
    const page = await signUp(t, { viewport: PHONE, hasTouch: true, isMobile: true });
    await sitDown(page, "vgdl", ["me"], { game, level: "wwww\nwA.w\nwwgw\nwwww\n" });
    await live(page, "state", "playing");
    await assertFits(page);
    await assertAccessible(page);
    await page.keyboard.press("Space");
    await says(page, "alert", "your avatar has no action use");
    await button(page, "Right").tap();
    await page.keyboard.press("KeyS");

    await says(page, "heading", "You win!");
    const actions = actionsOf(await replayOf(page), 0).filter((action) => action !== "nil");
    assert.deepEqual(withoutRepeats(actions), ["use", "right", "down"]);
  });

  test("Mages is played to its end by clicks and by keyboard, through a lost connection, while another watches", async (t) => {
    const page = await signUp(t, { colorScheme: "dark" });
    let socket;
    await page.routeWebSocket(/socket/, (route) => (socket = { route, server: route.connectToServer() }));
    const { url } = await sitDown(page, "mages", ["me", "@idle"], { team_size: 1, rounds: 2 });
    await page.getByLabel("Element").selectOption({ label: "Water" });
    await page.getByLabel("Health").fill("36");
    await button(page, "Fight with this team").click({ force: true });
    await says(page, "alert", "Alder is 1 over the budget of 100 points.");
    await page.getByLabel("Attack").fill("29");
    await assertAccessible(page);
    await button(page, "Fight with this team").click();

    await says(page, "status", "Round 1: it is Alder's move.");
    const spectator = await visit(t, arena + url);
    await says(spectator, "status", /Waiting for Player\d+/);
    assert.equal(await spectator.locator("#live .live-form button").count(), 0);
    const arenaFloor = [-80, 0, 160, 104];
    await button(page, "Kinetic Blast").click();
    await page.mouse.click(...(await onBoard(page, arenaFloor, [-36, 50])));
    await says(page, "alert", "Kinetic Blast is meant for an enemy.");
    await page.mouse.click(...(await onBoard(page, arenaFloor, [36, 50])));

    await says(page, "status", "Round 2");
    await Promise.all([says(page, "status", "The connection is lost"), socket.route.close(), socket.server.close()]);
    await live(page, "due", true);
    await button(page, "Healing Wave").press("Enter");
    await button(page, "1. Alder").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await says(page, "log", "Alder casts Healing Wave on themselves");
    await says(spectator, "heading", /Player\d+\s*wins/);
    await says(page, "heading", "You win!");
    await assertAccessible(page);

    const [{ team }, ...casts] = actionsOf(await replayOf(page), 0);
    assert.deepEqual(team.map(({ element, health, attack }) => [element, health, attack]), [["Water", 36, 29]]);
    assert.deepEqual(casts, [{ cast: { spell: "Kinetic Blast", target: { enemy: 0 } } }, { cast: { spell: "Healing Wave", target: { ally: 0 } } }]);
  });

  test("Conquer takes clicks on the map, and the same orders from its lists", async (t) => {
    const page = await signUp(t);
    await sitDown(page, "conquer", ["me", "@idle"], { map: "A B C\nB A C\nC A B\n" });
    await live(page, "due", true);
    const [, home] = /stonks in (\w)/.exec(await page.locator(".live-status").textContent());
    const [neutral] = await page.getByLabel("To", { exact: true }).getByRole("option", { name: /neutral/ }).textContent();
    const [from, to] = [home, neutral].map((code) => "ABC".indexOf(code));

    // The painter lays the map out, so the countries are found as a person would: by pointing.
    const places = new Map();
    const box = await page.locator("#live canvas").boundingBox();
    for (let step = 0; step < 12 && places.size < 3; step++) {
      const at = [box.x + box.width / 2 + (box.height / 4) * Math.cos(step * 2.1 + 0.5), box.y + box.height / 2 + (box.height / 4) * Math.sin(step * 2.1 + 0.5) * (1 - step / 24)];
      await page.mouse.move(...at);
      const name = await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve(document.querySelector(".viewer-tooltip-title")?.textContent)))));
      if (name && !places.has(name)) places.set(name, at);
    }
    await page.getByLabel("Amount").selectOption({ label: "Exactly" });
    await page.getByLabel("Number").fill("6");
    await page.mouse.click(...places.get(home));
    await says(page, "log", `You deployed 6 in ${home}.`);
    await page.mouse.dblclick(...places.get(neutral));
    await says(page, "log", `You took ${neutral}.`);
    await button(page, "Move").press("Enter");
    await says(page, "alert", `One troop must stay behind, and ${home} has 5.`);
    await page.getByLabel("Amount").selectOption({ label: "Half" });
    await button(page, "Move").press("Enter");
    await says(page, "log", `You moved 2 to ${neutral}.`);
    await assertAccessible(page);
    await giveUp(page);

    const expected = [{ deploy: { to: from, troops: 6 } }, { attack: { from, to } }, { move: { from, to, troops: -1 } }];
    assert.deepEqual(actionsOf(await replayOf(page), 0), expected);
  });

  test("a match of Miners is taken over from its page, and one click sends the miners to work", async (t) => {
    const page = await signUp(t);
    const settings = { "length.min": 20, "length.max": 20 };
    const { id } = await post(page, "/matches", { game: "miners", bots: ["@idle", "@idle"], seed: "1", settings });
    await page.goto(`${arena}/matches/${id}#turn=3`);
    await viewerWith(page, "turn", 3);
    const { deposits, players } = (await storedTurns(id))[3].state.board;
    await button(page, "Play from turn 3").click();
    await live(page, "due", true);

    const base = players[0].buildings[0].pos;
    const away = ({ pos }) => Math.abs(pos.x - base.x) + Math.abs(pos.y - base.y);
    const [{ pos }] = deposits.toSorted((a, b) => away(a) - away(b));
    const [width, height] = await Promise.all(["X", "Y"].map(async (axis) => 1 + Number(await page.getByLabel(axis, { exact: true }).getAttribute("max"))));
    await page.mouse.click(...(await onBoard(page, [-1.1, -1.1, width + 1.2, height + 1.2], [pos.x, pos.y])));
    await button(page, "One turn").click();
    await live(page, "turn", 4);
    await assertAccessible(page);
    await page.getByLabel("Speed").selectOption({ label: "Fast" });
    await button(page, "Run").press("Enter");

    const turns = await replayOf(page);
    assert.equal(turns.at(-1).turn, 20);
    assert.deepEqual(actionsOf(turns, 0).slice(0, 3), [[], [], []]);
    const mined = turns.flatMap(({ events }) => events).filter(({ type }) => type === "mined");
    assert.ok(mined.some(({ miner, from }) => miner.seat === 0 && from.x === pos.x && from.y === pos.y));
  });

  test("a browser plays the gateway's human slot", async (t) => {
    const url = await gatewayPage("towerfall", "--replays", "bouts");
    const page = await visit(t, url);
    const pool = join(folder, "towerfall/aimod/pools/default");
    const owner = createConnection(JSON.parse(readFileSync(join(pool, readdirSync(pool)[0]))).port, "127.0.0.1");
    t.after(() => owner.destroy());
    async function configure() {
      const body = Buffer.from(JSON.stringify({ type: "config", config: { mode: "quest", agents: [{ type: "human" }] } }));
      owner.write(Buffer.concat([Buffer.from([body.length >> 8, body.length & 255]), body]));
      await once(owner, "data");
    }
    await configure();
    await live(page, "state", "playing");
    await page.keyboard.press("KeyA");
    await page.keyboard.press("KeyC");
    await passTurns(page, 20);
    // Another config ends the match, which saves it.
    await configure();

    // The answer does not wait for that.
    const saved = () => readdirSync(join(folder, "bouts")).find((name) => name.endsWith(".fpr") && statSync(join(folder, "bouts", name)).size > 0);
    for (let tries = 0; tries < 600 && !saved(); tries++) await page.waitForTimeout(50);
    const file = saved();
    assert.deepEqual(withoutRepeats([0, ...actionsOf(dump(join("bouts", file)), 0)]), [0, 1, 0, 16, 0]);
  });

  test("a game that two people play in the page alone gives a replay that the native engine verifies", async (t) => {
    const page = await visit(t, `${arena}/account`);
    await page.evaluate(async () => {
      const { mountLocal } = await import("/static/live.js");
      const root = document.querySelector("main").appendChild(Object.assign(document.createElement("div"), { id: "live" }));
      (await mountLocal(root, { settings: { game: "gemrush" } })).focus();
    });
    await says(page, "status", "Press a key to play");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("KeyW");
    await passTurns(page, 4);
    await button(page, "Stop").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the replay").click()]);
    await download.saveAs(join(folder, "local.fpr"));

    assert.ok(fuelpit("verify", "local.fpr").turns >= 4);
    const moves = (seat) => new Set(actionsOf(dump("local.fpr"), seat));
    assert.deepEqual([moves(0), moves(1)], [new Set(["down", "nil"]), new Set(["up", "nil"])]);
    await button(page, "Play again").click();
    await live(page, "state", "ready");
    await live(page, "turn", 0);
  });
});
