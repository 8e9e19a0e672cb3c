// What the tests of the viewer do with replay files.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { folder, viewerWith } from "./harness.js";

/** A file that a command wrote. */
export const saved = (name) => readFileSync(join(folder, name));

/** A copy of a replay with changes to its header, which is the first part; see docs/replays.md. */
export function withHeader(file, change) {
  const end = 11 + file.readUInt32LE(7);
  const header = JSON.parse(inflateSync(file.subarray(11, end)));
  change(header);
  const part = deflateSync(JSON.stringify(header));
  const edited = Buffer.concat([file.subarray(0, 11), part, file.subarray(end)]);
  edited.writeUInt32LE(part.length, 7);
  return edited;
}

/** Lets go of a file over the element that the selector finds. */
export async function drop(page, selector, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Drops a replay on a page's viewer, and waits until it has been checked. */
export async function dropReplay(page, name, bytes = saved(name)) {
  await drop(page, "#viewer", name, bytes);
  await page.getByRole("heading", { name, exact: true }).waitFor();
  await viewerWith(page, "state", "verified");
}

export async function goTo(page, turn) {
  await page.getByRole("slider", { name: "Turn" }).fill(String(turn));
  await viewerWith(page, "turn", turn);
}
