// Starts the viewer in an exported page. There this file follows viewer.js in one script, without its import.

import { initSync, mount } from "./viewer.js";

/** @param {string} id */
const unpack = (id) => Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (byte) => byte.charCodeAt(0));

const engine = new Blob([unpack("engine")]).stream().pipeThrough(new DecompressionStream("gzip"));
initSync({ module: await WebAssembly.compile(await new Response(engine).arrayBuffer()) });

const root = /** @type {HTMLElement} */ (document.getElementById("viewer"));
root.addEventListener("replayopened", ({ detail: name }) => {
  document.title = `${name} · fuelpit`;
  document.querySelector("h1")?.replaceChildren(name);
});
mount(root, unpack("replay"), "page");
