// Tests the SDK from inside the arena. An assertion that fails is a fault that names its line.

import { Json, draw, fuelLeft, read, seed } from "./assembly";
import { parse } from "./assembly/parse";

export function turn(length: i32): void {
  const text =
    '{"n": [-3, 2.5e3, 0.125, 5000000000], "s": "\\"\\\\\\n\\u001fé🙂]", "e": [{}, []], "b": true, "z": null}';
  const json = parse(String.UTF8.encode(text));
  const numbers = json.field("n");
  assert(numbers.at(0).int == -3 && numbers.at(1).int == 2500 && numbers.at(2).number == 0.125);
  assert(numbers.at(3).number == 5e9 && numbers.at(3).int == i32.MAX_VALUE);
  assert(json.field("s").string == '"\\\n\x1fé🙂]');
  assert(json.field("b").bool && json.field("z").isNull && json.keys.join("") == "nsebz");
  assert(numbers.at(4).field("n").isNull && json.field("missing").items.length == 0);

  json.set("n", [[1.0, 0.5, NaN]]).set("b", false).set("new", Json.list().push(<u8>7).push("x"));
  const written =
    '{"n":[[1,0.5,null]],"s":"\\u0022\\u005c\\u000a\\u001fé🙂]","e":[{},[]],"b":false,"z":null,"new":[7,"x"]}';
  assert(json.toString() == written, json.toString());

  assert(read(length).field("type").string != "" && fuelLeft() > 0 && seed() != 0 && Math.random() < 1);
  draw(Json.object().set("type", "circle").set("at", [0, 0]).set("radius", 1));
}
