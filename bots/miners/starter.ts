// A Miners bot whose miners each fly to the nearest deposit, fill their holds and come home.
//
// It leaves you plenty to improve: it builds nothing, its miners plan no routes, and they fly straight
// into enemy fire.

import { Json, log, read, reply } from "./.fuelpit/sdk";

class Tile {
  constructor(
    readonly x: i32,
    readonly y: i32,
  ) {}

  static of(thing: Json): Tile {
    return new Tile(thing.field("pos").field("x").int, thing.field("pos").field("y").int);
  }

  beside(direction: i32): Tile {
    return new Tile(this.x + STEP_X[direction], this.y + STEP_Y[direction]);
  }

  distance(other: Tile): i32 {
    return abs(this.x - other.x) + abs(this.y - other.y);
  }
}

const NONE = -1;
const DIRECTIONS = ["up", "down", "left", "right"];
const STEP_X = [0, 0, -1, 1];
const STEP_Y = [-1, 1, 0, 0];

// Globals last from turn to turn.
let width = 0;
let height = 0;
let hold = 0;
// These are filled anew in each turn. A tile is taken by a deposit, or by a ship that is there or on its way.
let turnNumber = 0;
let deposits: Tile[] = [];
let unclaimed: i32[] = [];
let taken: Tile[] = [];

export function turn(length: i32): void {
  const message = read(length);
  const type = message.field("type").string;
  if (type == "briefing") {
    width = message.field("width").int;
    height = message.field("height").int;
    hold = message.field("settings").field("hold").int;
  }
  if (type == "turn") reply(play(message));
}

/** The reply is a list of orders. The fighters get none, and guard the base from inside. */
function play(view: Json): Json {
  const players = view.field("players");
  turnNumber = view.field("turn").int;
  deposits = tiles(view.field("deposits"));
  unclaimed = view.field("deposits").items.map<i32>((deposit) => deposit.field("amount").int);
  taken = deposits.concat(tiles(players.at(0).field("ships"))).concat(tiles(players.at(1).field("ships")));

  const me = players.at(view.field("seat").int);
  const base = Tile.of(me.field("buildings").at(0));
  const miners = me.field("ships").items.filter((ship) => ship.field("kind").string == "miner");
  const orders = Json.list();
  for (let index = 0; index < miners.length; index++) orders.push(steer(miners[index], base));
  return orders;
}

function steer(miner: Json, base: Tile): Json {
  const order = Json.object().set("id", miner.field("id"));
  const here = Tile.of(miner);
  const cargo = miner.field("cargo").items.length;
  if (cargo > 0 && miner.field("docked").bool) {
    log(`Unloading ${cargo}`);
    // The list is what the miner is to hold afterwards.
    return order.set("work", Json.object().set("cargo", Json.list()));
  }

  let nearest = NONE;
  for (let index = 0; index < deposits.length; index++) {
    if (unclaimed[index] == 0) continue;
    if (nearest == NONE || here.distance(deposits[index]) < here.distance(deposits[nearest])) nearest = index;
  }
  if (cargo >= hold || nearest == NONE) return stepTowards(order, here, base, base);

  for (let direction = 0; direction < DIRECTIONS.length; direction++) {
    if (here.beside(direction).distance(deposits[nearest]) > 0) continue;
    // A deposit with more claims than units would pay nobody.
    unclaimed[nearest] -= 1;
    return order.set("work", Json.object().set("mine", DIRECTIONS[direction]));
  }
  return stepTowards(order, here, deposits[nearest], base);
}

/**
 * Takes the free tile that is nearest to the goal, even if that is a step back, since ships that wait block each other
 * for good. Two ships on one open tile destroy each other, even friends, but a base has room for them all.
 */
function stepTowards(order: Json, from: Tile, goal: Tile, base: Tile): Json {
  let best = NONE;
  for (let count = 0; count < DIRECTIONS.length; count++) {
    // Ties go another way from time to time.
    const direction = (count + turnNumber / 3) % DIRECTIONS.length;
    const next = from.beside(direction);
    if (next.distance(base) > 0 && !isFree(next)) continue;
    if (best == NONE || next.distance(goal) < from.beside(best).distance(goal)) best = direction;
  }
  if (best == NONE) return order;
  taken.push(from.beside(best));
  return order.set("move", DIRECTIONS[best]);
}

function isFree(tile: Tile): bool {
  for (let index = 0; index < taken.length; index++) {
    if (taken[index].distance(tile) == 0) return false;
  }
  return tile.x >= 0 && tile.x < width && tile.y >= 0 && tile.y < height;
}

function tiles(things: Json): Tile[] {
  return things.items.map<Tile>((thing) => Tile.of(thing));
}
