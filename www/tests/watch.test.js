// The page of `fuelpit run --watch`.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, listen, viewerWith, visit } from "./harness.js";

/** Saves a Miners bot that loses in this turn, by an error. */
function save(turn) {
  writeFileSync(join(folder, "bot.py"), `def turn(message):\n    assert message.get("turn") != ${turn}\n`);
}

test("the viewer follows each save, keeps its turn, and says when a save is broken", async (t) => {
  save(7);
  const page = await visit(t, `${await listen("run", "miners", "bot.py", "@idle", "--watch", "--no-open")}/#turn=3`);
  await viewerWith(page, "turns", 7);

  save("(");
  await page.getByRole("status").filter({ hasText: "SyntaxError" }).waitFor();
  await viewerWith(page, "turns", 7);

  save(12);
  await viewerWith(page, "turns", 12);
  await viewerWith(page, "turn", 3);
  await page.locator("#watching").waitFor({ state: "hidden" });
});
