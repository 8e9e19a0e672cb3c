// Bundles the editor with CodeMirror. The Rust build runs it as `node bundle.js FOLDER`, in a copy of this folder.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const www = fileURLToPath(new URL("..", import.meta.url));
const [, , destination] = process.argv;

const { outputFiles, metafile } = buildSync({
  absWorkingDir: www,
  entryPoints: ["editor/index.js"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  write: false,
});

const packages = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const holders = new Map();
for (const folder of new Set(packages.sort())) {
  const read = (file) => readFileSync(join(www, folder, file), "utf8").trim();
  const { name, version } = JSON.parse(read("package.json"));
  const licence = read("LICENSE");
  holders.set(licence, [...(holders.get(licence) ?? []), `${name} ${version}`]);
}
const notices = [...holders].map(([licence, names]) => `${names.join(", ")}:\n\n${licence}\n`).join("\n");

mkdirSync(destination, { recursive: true });
writeFileSync(join(destination, "notices.txt"), notices);
writeFileSync(join(destination, "codemirror.js"), `${outputFiles[0].text}/*\n${notices}*/\n`);
