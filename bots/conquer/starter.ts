// A Conquer bot that gathers its troops at the front and attacks the weakest neighbour.
//
// It leaves you plenty to improve: it spends every stonk at once and in one place, it leaves armies behind the front,
// and it does not see danger coming.

import { Json, log, read, reply } from "./.fuelpit/sdk";

const NONE = -1;

// Globals last from turn to turn. For each country, its neighbours.
let links: i32[][] = [];

export function turn(length: i32): void {
  const message = read(length);
  const type = message.field("type").string;
  if (type == "briefing") links = message.field("map").field("links").items.map<i32[]>((list) => numbers(list));
  if (type == "turn") reply(play(message));
}

function play(view: Json): Json {
  const seat = view.field("seat").int;
  const owners = view.field("owners").items.map<i32>((owner) => (owner.isNull ? NONE : owner.int));
  const troops = numbers(view.field("troops"));

  // Find the border at which we have the greatest lead.
  let from = NONE;
  let to = NONE;
  let bestLead = i32.MIN_VALUE;
  for (let country = 0; country < links.length; country++) {
    if (owners[country] != seat) continue;
    for (let link = 0; link < links[country].length; link++) {
      const neighbour = links[country][link];
      // It takes two troops to attack even an empty country.
      const lead = troops[country] - max(1, troops[neighbour]);
      if (owners[neighbour] != seat && lead > bestLead) {
        bestLead = lead;
        from = country;
        to = neighbour;
      }
    }
  }

  // A turn is one action, so take the first of these that is worth doing. An amount of 0 means all.
  const stonks = view.field("players").at(seat).field("stonks").int;
  if (bestLead > 0) return Json.object().set("attack", Json.object().set("from", from).set("to", to).set("troops", 0));
  if (from == NONE || stonks == 0) return Json.of("nothing");
  log(`Deploying ${stonks}`);
  return Json.object().set("deploy", Json.object().set("to", from).set("troops", 0));
}

function numbers(list: Json): i32[] {
  return list.items.map<i32>((item) => item.int);
}
