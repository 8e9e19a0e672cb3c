// The form that starts a match between bots that the arena already has.

import { startMatch } from "./api.js";
import { onSubmit } from "./page.js";

onSubmit("challenge", async (fields) => {
  const bots = fields.getAll("bot").map(String).filter(Boolean);
  if (fields.has("swap")) bots.reverse();
  await startMatch({ game: String(fields.get("game")), bots, seed: String(fields.get("seed")).trim() || undefined });
});
