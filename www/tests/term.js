// Fills an arena through its API with what a term of use leaves behind. Every name and text in it holds markup.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { crashingBot, firstAdminLink, root, stubbornBot } from "./harness.js";

/** It breaks out of an attribute too. A page that takes it for markup has an element `xss`. */
export const MARKUP = `"'><xss>`;
const FORMATS = ["round-robin", "swiss", "single-elimination", "double-elimination", "ring"];
const CLASS = [
  ["Ada", "starter"],
  ["Bo", "random"],
  ["WolfeschlegelsteinhausenWWWWWWW", "random"],
  ["Zoë 李", "idle"],
];

/** Somebody who calls the API, and keeps their session's cookie. */
class Person {
  cookie = "";

  constructor(arena) {
    this.arena = arena;
  }

  async call(method, path, body) {
    const isFile = body instanceof Uint8Array;
    const headers = { cookie: this.cookie, "content-type": isFile ? "application/octet-stream" : "application/json" };
    const response = await fetch(`${this.arena}/api/v1${path}`, { method, headers, body: isFile ? body : JSON.stringify(body) });
    this.cookie = response.headers.getSetCookie()[0]?.split(";")[0] ?? this.cookie;
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }

  post(path, body = {}) {
    return this.call("POST", path, body);
  }

  async waitUntil(path, holds) {
    while (!holds(await this.call("GET", path))) await setTimeout(100);
  }

  /** `bot` is a file, or the name of a house bot to copy. */
  async upload(game, bot, query = {}) {
    const file = typeof bot === "string" ? new Uint8Array(await (await fetch(`${this.arena}/games/${game}/house/${bot}.wasm`)).arrayBuffer()) : bot;
    return this.post(`/bots?${new URLSearchParams({ game, name: `bot ${MARKUP}`, ...query })}`, file);
  }

  /** Joins as a new student, and submits a bot. */
  async enter(competition, nickname, bot) {
    const joined = await this.post("/join", { code: competition.join_code, nickname: `${nickname} ${MARKUP}` });
    [this.entrant, this.id] = [joined.entrant_id, joined.user.id];
    if (bot) await this.submit(competition, bot);
    return this;
  }

  async submit(competition, bot) {
    const { id } = await this.upload(competition.game, bot, { competition_id: competition.id });
    await this.post(`/entrants/${this.entrant}/submissions`, { bot: id });
  }
}

export async function fillArena(arena) {
  const teacher = new Person(arena);
  await teacher.post("/users", { name: `Ms Lovelace ${MARKUP}`, password: "correct horse", invitation: firstAdminLink(arena).split("#")[1] });
  await teacher.post("/tokens", { label: `laptop ${MARKUP}` });
  await teacher.post("/admin/invitations", { role: "organiser", uses: 3 });
  await teacher.post("/announcements", { text: `The final is on Friday ${MARKUP}` });
  const bot = await teacher.upload("miners", crashingBot(MARKUP));
  const match = await teacher.post("/matches", { game: "miners", bots: [bot.id, "@idle"] });

  const compete = (name, charter) => teacher.post("/competitions", { name: `${name} ${MARKUP}`, private: true, ladder_bouts: 2, ...charter });
  const enrol = (competition, nickname, bot) => new Person(arena).enter(competition, nickname, bot);
  const begin = async ({ id }, format) => (await teacher.post(`/competitions/${id}/tournaments`, { name: `Cup ${MARKUP}`, format, seeds: 1, ...(format === "common-seeds" && { rounds: 1 }) })).id;

  const spells = readFileSync(join(root, "engine/games/mages/src/book/classic.xml"), "utf8");
  const lesson = await compete("Class 9b", { game: "mages", description: `Good luck! ${MARKUP}`, settings: { spells, rounds: 4 }, deadlines: { frozen: 4102444800 } });
  const students = [];
  for (const [nickname, house] of CLASS) students.push(await enrol(lesson, nickname, house));
  const [student] = students;
  await enrol(lesson, "Latecomer");
  const teammate = await enrol(lesson, "Di");
  const { team_code } = await student.call("GET", `/entrants/${student.entrant}`);
  await teammate.call("PUT", `/competitions/${lesson.id}/members/${teammate.id}/team`, { team_code });
  await student.call("PATCH", `/entrants/${student.entrant}`, { name: `Wizards ${MARKUP}` });

  const gifts = await compete("Diplomacy", { game: "conquer", seats: 2, settings: { map: "generated", rounds: 70 } });
  await enrol(gifts, "Giver", stubbornBot(`{"donate": {"to": 1, "stonks": 0}}`));
  await enrol(gifts, "Taker", stubbornBot("{}"));
  const solo = await compete("Puzzles", { game: "vgdl", ladder_bouts: 0 });
  for (const move of ["left", "use"]) await enrol(solo, move, stubbornBot(`"${move}"`));
  const unused = await compete("Open", { game: "archers", private: false });

  const tournaments = { "common-seeds": await begin(solo, "common-seeds") };
  for (const format of FORMATS) tournaments[format] = await begin(lesson, format);
  for (const id of Object.values(tournaments)) await teacher.waitUntil(`/tournaments/${id}`, ({ status }) => status === "finished");
  await teacher.waitUntil(`/competitions/${gifts.id}/flags`, ({ items }) => items.length > 0);
  await teacher.waitUntil(`/competitions/${lesson.id}/leaderboard`, ({ items }) => items.filter((row) => row.rating).length === CLASS.length);
  await teacher.waitUntil(`/matches/${match.id}`, ({ status }) => status === "finished");
  const table = await teacher.call("POST", "/tables", { game: "miners", seats: ["me", "friend"] });
  return { teacher, student, table: table.id, bot: bot.id, match: match.id, lesson: lesson.id, gifts: gifts.id, unused: unused.id, tournaments };
}
