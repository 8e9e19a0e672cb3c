// A VGDL bot that walks by the shortest way to the nearest sprite that may be worth touching.
//
// It leaves you plenty to improve: it takes anything static for a wall and all else for a prize, which suits
// Butterflies and is deadly elsewhere, and it never uses its weapon. The briefing has each game's rules.

import { Json, read, reply } from "./.fuelpit/sdk";

const enum Cell {
  Open,
  Wall,
  Prize,
}

const NONE = -1;
const ACTIONS = ["up", "left", "down", "right"];
const STEP_X = [0, -1, 0, 1];
const STEP_Y = [-1, 0, 1, 0];

// Globals last from turn to turn. `block` is the side of a cell, in pixels.
let columns = 0;
let rows = 0;
let block = 1;

export function turn(length: i32): void {
  const message = read(length);
  const type = message.field("type").string;
  if (type == "briefing") {
    columns = message.field("columns").int;
    rows = message.field("rows").int;
    block = message.field("block").int;
  }
  if (type == "turn") reply(Json.of(play(message)));
}

function play(view: Json): string {
  const avatar = view.field("players").at(view.field("seat").int).field("avatar");
  if (avatar.isNull || cellOf(avatar) == NONE) return "nil";
  const action = firstStep(readCells(view), cellOf(avatar));
  // Not every avatar can go every way.
  return view.field("actions").items.map<string>((allowed) => allowed.string).includes(action) ? action : "nil";
}

function readCells(view: Json): Cell[] {
  const cells = new Array<Cell>(columns * rows).fill(Cell.Open);
  const types = view.field("sprites").items;
  for (let type = 0; type < types.length; type++) {
    const sprites = types[type].items;
    for (let index = 0; index < sprites.length; index++) {
      const category = sprites[index].field("category").string;
      const cell = cellOf(sprites[index]);
      if (cell == NONE || category == "avatar" || category == "shot") continue;
      if (cells[cell] != Cell.Prize) cells[cell] = category == "static" ? Cell.Wall : Cell.Prize;
    }
  }
  return cells;
}

/** The action that begins a shortest way to a prize, by breadth-first search. */
function firstStep(cells: Cell[], start: i32): string {
  const first = new Array<i32>(cells.length);
  const queue = [start];
  cells[start] = Cell.Wall;
  for (let head = 0; head < queue.length; head++) {
    const here = queue[head];
    for (let direction = 0; direction < ACTIONS.length; direction++) {
      const next = cellAt((here % columns) + STEP_X[direction], here / columns + STEP_Y[direction]);
      if (next == NONE || cells[next] == Cell.Wall) continue;
      first[next] = here == start ? direction : first[here];
      if (cells[next] == Cell.Prize) return ACTIONS[first[next]];
      cells[next] = Cell.Wall;
      queue.push(next);
    }
  }
  return "nil";
}

/** Gives NONE outside the level. */
function cellAt(column: i32, row: i32): i32 {
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : NONE;
}

function cellOf(sprite: Json): i32 {
  return cellAt(sprite.field("x").int / block, sprite.field("y").int / block);
}
