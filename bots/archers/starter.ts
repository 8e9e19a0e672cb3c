// An archer that runs at the nearest foe, shoots when level with it, and fetches arrows.
//
// It leaves you plenty to improve: it never dodges, it shoots only sideways and through walls, and it stumbles towards
// its goal, though the `scenario` message has the whole level.

import { Json, read, reply } from "./.fuelpit/sdk";

// In pixels, with y up. An arrow flies straight for about this far.
const RANGE = 100.0;

// Globals last from tick to tick.
let playerIndex = 0;
let isAiming = false;

/** Gets `init` and `scenario` as each round starts, and then an `update` 60 times a game second. */
export function turn(length: i32): void {
  const message = read(length);
  if (isA(message, "init")) playerIndex = message.field("index").int;
  if (!isA(message, "update")) return;
  const buttons = choose(message.field("entities").items, message.field("id").int);
  isAiming = buttons.includes("s");
  reply(Json.object().set("type", "actions").set("actions", buttons));
}

/** The buttons to hold: l, r, u and d, j to jump, z to dodge and s to draw the bow. */
function choose(entities: Json[], tick: i32): string {
  const found = entities.findIndex((entity) => isMe(entity));
  // A dead archer is not listed. Letting go of s is what fires the bow.
  if (found < 0 || isAiming) return "";

  const me = entities[found];
  const isArmed = me.field("arrows").items.length > 0;
  let x = Infinity;
  let y = Infinity;
  for (let index = 0; index < entities.length; index++) {
    const entity = entities[index];
    if (isArmed ? !isFoe(entity, me) : !isA(entity, "arrow")) continue;
    const across = offset(me, entity, "x");
    const up = offset(me, entity, "y");
    if (abs(across) + abs(up) < abs(x) + abs(y)) {
      x = across;
      y = up;
    }
  }
  if (isArmed && abs(y) < 8 && abs(x) < RANGE) return x > 0 ? "rs" : "ls";

  // With the goal on another floor, keep going one way for a while. A jump takes a new press.
  const goesRight = abs(y) < 20 ? x > 0 : (tick / 150 + playerIndex) % 2 == 0;
  const jumps = tick % 30 < 20 && (y > 10 || me.field("onWall").bool);
  return (goesRight ? "r" : "l") + (jumps ? "j" : "");
}

function offset(from: Json, to: Json, axis: string): f64 {
  return to.field("pos").field(axis).number - from.field("pos").field(axis).number;
}

function isA(thing: Json, type: string): bool {
  return thing.field("type").string == type;
}

function isMe(entity: Json): bool {
  return isA(entity, "archer") && entity.field("playerIndex").int == playerIndex;
}

function isFoe(entity: Json, me: Json): bool {
  const team = me.field("team").string;
  const isAlly = team != "neutral" && entity.field("team").string == team;
  return entity.field("isEnemy").bool || (isA(entity, "archer") && !isMe(entity) && !isAlly);
}
