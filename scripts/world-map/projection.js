// A board-game projection: cylindrical, with the crowded regions magnified so that their troop counts fit.

/** @typedef {[number, number]} Point */

/** Map units to a degree of longitude. */
const SCALE = 20;

/**
 * `power` is the growth at the centre, and `reach` the degrees over which it fades.
 * @type {{ centre: Point, power: number, reach: number }[]}
 */
const LENSES = [
  { centre: [17, 46], power: 0.95, reach: 24 },
  { centre: [-80, 15], power: 0.45, reach: 17 },
  { centre: [0, 8], power: 0.25, reach: 22 },
];

/**
 * Braun's stereographic projection, flattened to suit a wide screen.
 * @param {Point} place
 * @returns {Point}
 */
function cylindrical([longitude, latitude]) {
  const northing = (Math.tan((latitude * Math.PI) / 360) * 360) / Math.PI;
  return [longitude, -northing];
}

/**
 * @param {Point} place Longitude and latitude.
 * @returns {Point} Whole map units, with y growing southwards.
 */
export function project(place) {
  const [x, y] = cylindrical(place);
  let [east, south] = [x, y];
  for (const { centre, power, reach } of LENSES) {
    const [centreX, centreY] = cylindrical(centre);
    const growth = power / (1 + (Math.hypot(x - centreX, y - centreY) / reach) ** 2);
    east += (x - centreX) * growth;
    south += (y - centreY) * growth;
  }
  return [Math.round(east * SCALE), Math.round(south * SCALE)];
}
