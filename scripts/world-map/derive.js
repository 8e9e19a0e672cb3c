// Writes Conquer's world map: its links for the rules, and its shapes for the painter.

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

import { geoContains } from "d3-geo";
import iso from "i18n-iso-countries";
import polylabel from "polylabel";
import { feature, merge, neighbors } from "topojson-client";

import { CODES, FAR_EAST, LEFT_OUT, NAMES, PARTS, SEA_LINKS } from "./choices.js";
import { project } from "./projection.js";

/** @typedef {import("./projection.js").Point} Point */
/** @typedef {{ type: "Polygon", arcs: number[][], code: string, name?: string }} Part */
/** @typedef {{ id: string, type: string, arcs: any, properties: { name: string } }} Area */
/** @typedef {{ code: string, name: string, links: string[], polygons: Point[][][] }} Country */

const LINKS_FILE = "../../engine/games/conquer/maps/world.txt";
const SHAPES_FILE = "../../viewer/src/painters/conquer/atlas/world.txt";
const CREDIT = [
  "# Made with Natural Earth's 1:110m countries (public domain), from Mike Bostock's world-atlas 2.0.2 (ISC licence).",
  "# Written by scripts/world-map; do not edit.",
];

const topology = createRequire(import.meta.url)("world-atlas/countries-110m.json");

/** @returns {Part[]} Every polygon of land, with the code of its country. */
function readParts() {
  /** @type {Area[]} */
  const geometries = topology.objects.countries.geometries;
  const areas = geometries.filter((area) => !LEFT_OUT.includes(area.properties.name));
  return areas.flatMap(({ id, type, arcs, properties: { name } }) =>
    (type === "Polygon" ? [arcs] : arcs).map((/** @type {number[][]} */ rings) => {
      const polygon = { type: /** @type {const} */ ("Polygon"), arcs: rings };
      const moved = PARTS.find(({ place }) => geoContains(feature(topology, polygon), place));
      const code = moved?.code ?? CODES[name] ?? iso.numericToAlpha2(id);
      return { ...polygon, code, name: moved || (!id && code !== "XK") ? undefined : name };
    }),
  );
}

/**
 * @param {Part[]} parts
 * @returns {Country[]} In order of code.
 */
function assemble(parts) {
  const borders = neighbors(parts).flatMap((others, index) => others.map((other) => [parts[index], parts[other]]));
  const pairs = [...borders.map((pair) => pair.map((part) => part.code)), ...SEA_LINKS];
  return sortedSet(parts.map((part) => part.code)).map((code) => {
    const own = parts.filter((part) => part.code === code);
    const linked = pairs.filter((pair) => pair.includes(code)).flat();
    /** @type {(place: number[]) => Point} */
    const unwrap = ([east, north]) => [east < 0 && FAR_EAST.includes(code) ? east + 360 : east, north];
    return {
      code,
      name: NAMES[code] ?? own.find((part) => part.name)?.name ?? code,
      links: sortedSet(linked.filter((other) => other !== code)),
      polygons: merge(topology, own).coordinates.map((rings) => rings.map((ring) => ring.map(unwrap).map(project))),
    };
  });
}

/** @param {string[]} codes */
function sortedSet(codes) {
  return [...new Set(codes)].sort();
}

/**
 * The centre and radius of the largest circle that fits in the country, then each of its outlines.
 * @param {Country} country
 */
function shapeLine({ code, polygons }) {
  const [widest] = polygons.map((rings) => polylabel(rings, 1)).sort((a, b) => b.distance - a.distance);
  const circle = [...widest, widest.distance].map(Math.round).join(" ");
  return [code, circle, ...polygons.flat().map(steps)].join("|");
}

/** @param {Point[]} ring Its last corner repeats its first. */
function steps(ring) {
  /** @type {(corner: Point, index: number) => Point} */
  const step = ([x, y], index) => (index === 0 ? [x, y] : [x - ring[index - 1][0], y - ring[index - 1][1]]);
  const moves = ring.slice(0, -1).map(step);
  return moves.filter(([x, y]) => x !== 0 || y !== 0).flat().join(" ");
}

/**
 * @param {string} path
 * @param {string} format
 * @param {string[]} lines
 */
function write(path, format, lines) {
  writeFileSync(new URL(path, import.meta.url), [...CREDIT, `# ${format}`, ...lines, ""].join("\n"));
}

const countries = assemble(readParts());
write(
  LINKS_FILE,
  "Each line is a country's code, the codes that it links to, and its name as a comment.",
  countries.map(({ code, links, name }) => `${code} ${links.join(" ")} # ${name}`),
);
write(
  SHAPES_FILE,
  "Each line is code|x y radius of the largest circle inside|outline|..., and an outline is x y, then steps dx dy.",
  countries.map(shapeLine),
);
