// A Mages bot that casts whichever attack should do the most damage to one enemy.
//
// It leaves you plenty to improve: its mages all have the same stats, and it shuns group spells, and it never heals,
// changes a stage or gives a thought to speed.

import { Json, log, read, reply } from "./.fuelpit/sdk";

const NAMES = ["Ada", "Basil", "Cleo", "Dara", "Emil", "Faye", "Gus", "Hana", "Ivo", "Juno"];

// Globals last from turn to turn. A second briefing comes when both teams are known.
let briefing = Json.nothing();

export function turn(length: i32): void {
  const message = read(length);
  const type = message.field("type").string;
  if (type == "briefing") briefing = message;
  if (type == "turn") reply(message.field("slot").isNull ? declareTeam() : bestAttack(message));
}

/** One mage of each element in turn, so that somebody is strong against whoever comes. */
function declareTeam(): Json {
  const elements = book("elements").filter((element) => element.field("for_mages").bool);
  const percent = briefing.field("budget").number / 100;
  const team = Json.list();
  for (let slot = 0; slot < briefing.field("team_size").int; slot++) {
    const element = elements[slot % elements.length].field("name").string;
    const mage = Json.object().set("name", NAMES[slot]).set("element", element).set("spells", strongestSpells(element));
    mage.set("health", 35 * percent).set("attack", 25 * percent);
    mage.set("defense", 20 * percent).set("speed", 20 * percent);
    team.push(mage);
  }
  return Json.object().set("team", team);
}

/** The spells come from the briefing, because an organiser may have changed them. */
function strongestSpells(element: string): Json[] {
  const spells = book("spells").filter((spell) => power(spell) > 0);
  spells.sort((a, b) => power(b) - power(a));
  const names: Json[] = [];
  for (let index = 0; index < spells.length && names.length < 4; index++) {
    const school = spells[index].field("element").string;
    if (school == element || lists(school, "compatible", element)) names.push(spells[index].field("name"));
  }
  return names;
}

/** Tries each spell on each enemy. The briefing has what never changes about a mage, and the view has the rest. */
function bestAttack(view: Json): Json {
  const seat = view.field("seat").int;
  const slot = view.field("slot").int;
  const known = briefing.field("teams").at(seat).at(slot).field("spells").items;
  const attack = view.field("teams").at(seat).at(slot).field("attack").number;
  const enemies = view.field("teams").at(1 - seat).items;

  let best = Json.of("pass");
  let bestShare = 0.0;
  for (let index = 0; index < known.length; index++) {
    const spell = named("spells", known[index].string);
    for (let target = 0; target < enemies.length; target++) {
      const health = enemies[target].field("health").number;
      const defense = max(1, enemies[target].field("defense").number);
      const element = briefing.field("teams").at(1 - seat).at(target).field("element").string;
      const damage = ((2 * attack * power(spell)) / defense / 25 + 2) * effectiveness(spell, element);
      // A wounded enemy hits as hard as a healthy one, so go for whoever is closest to fainting.
      if (health > 0 && damage / health > bestShare) {
        bestShare = damage / health;
        const cast = Json.object().set("spell", known[index]).set("target", Json.object().set("enemy", target));
        best = Json.object().set("cast", cast);
      }
    }
  }
  log(`${NAMES[slot]} expects to take ${i32(100 * bestShare)}% of an enemy's health`);
  return best;
}

/** Gives 0 for all but plain attacks on one mage. */
function power(spell: Json): i32 {
  const attack = spell.field("effects").at(0).field("attack");
  return spell.field("group").bool || !attack.field("rebound").isNull ? 0 : attack.field("power").int;
}

function effectiveness(spell: Json, target: string): f64 {
  const school = spell.field("element").string;
  return lists(school, "strong", target) ? 2 : lists(school, "weak", target) ? 0.5 : 1;
}

/** Whether one of an element's lists has another element in it. */
function lists(element: string, list: string, other: string): bool {
  return named("elements", element).field(list).items.map<string>((name) => name.string).includes(other);
}

function named(chapter: string, name: string): Json {
  const entries = book(chapter);
  return entries[entries.map<string>((entry) => entry.field("name").string).indexOf(name)];
}

function book(chapter: string): Json[] {
  return briefing.field("book").field(chapter).items;
}
