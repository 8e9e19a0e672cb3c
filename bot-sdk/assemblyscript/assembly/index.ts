// Write a fuelpit bot in AssemblyScript. A bot exports `turn(length: i32)`, which calls `read` and then `reply`.

import * as arena from "./arena";
import { Json } from "./json";
import { parse } from "./parse";

export { Json };

/** This turn's message, given the length that `turn` was called with. */
export function read(length: i32): Json {
  const bytes = new ArrayBuffer(length);
  arena.read(changetype<usize>(bytes));
  return parse(bytes);
}

/** Sets this turn's action. Without one, the bot plays the game's default action. */
export function reply(action: Json): void {
  send(arena.reply, action.toString());
}

/** Adds a line to this turn's log. */
export function log(line: string): void {
  send(arena.log, line);
}

/** Shows one shape, or a list of them, over this turn of the replay. */
export function draw(shapes: Json): void {
  send(arena.draw, shapes.toString());
}

/** Reports an error as a fault. Unlike `throw`, it leaves the bot its memory. */
export function fail(reason: string): void {
  send(arena.fail, reason);
}

/** The fuel that this turn may still use, the bank included. */
export function fuelLeft(): i64 {
  return arena.fuel_left();
}

/** The bot's own seed for this match. `Math.random` is already seeded from it. */
export function seed(): u64 {
  return arena.seed();
}

function send(to: (bytes: usize, length: i32) => void, text: string): void {
  const bytes = String.UTF8.encode(text, false, String.UTF8.ErrorMode.REPLACE);
  to(changetype<usize>(bytes), bytes.byteLength);
}
