// Where the game's world departs from Natural Earth's. A change to the countries or links takes a new rules version.

/** Nobody lives there. */
export const LEFT_OUT = ["Antarctica", "Fr. S. Antarctic Lands"];

/**
 * Codes for the areas that ISO 3166 gives none. An area with another's code becomes part of it.
 * @type {Record<string, string>}
 */
export const CODES = { Kosovo: "XK", "N. Cyprus": "CY", Somaliland: "SO" };

/**
 * The polygon around each of these places takes the code that ISO 3166 lists it under.
 * @type {{ place: [number, number], code: string }[]}
 */
export const PARTS = [
  { place: [-53, 4], code: "GF" },
  { place: [34.2, 45.2], code: "UA" },
];

/**
 * In place of names that are abbreviated, long or out of date.
 * @type {Record<string, string>}
 */
export const NAMES = {
  BA: "Bosnia and Herzegovina",
  CD: "DR Congo",
  CF: "Central African Republic",
  DO: "Dominican Republic",
  EH: "Western Sahara",
  FK: "Falkland Islands",
  GF: "French Guiana",
  GQ: "Equatorial Guinea",
  MK: "North Macedonia",
  SB: "Solomon Islands",
  SS: "South Sudan",
  SZ: "Eswatini",
  US: "United States",
};

/** These cross the 180th meridian, and are drawn in one piece at the eastern edge. */
export const FAR_EAST = ["FJ", "RU"];

/** Two-way links over water: straits, island chains, and enough ocean crossings that no continent has one door. */
export const SEA_LINKS = Object.values({
  arctic: "CA-GL GL-IS IS-GB IS-NO RU-US",
  atlantic: "CA-IE BR-GN AR-FK FK-ZA",
  caribbean: "US-CU US-BS BS-CU CU-MX CU-JM CU-HT JM-CO DO-PR PR-TT TT-VE",
  northernEurope: "GB-FR GB-NL GB-NO DK-NO DK-SE SE-PL FI-EE",
  mediterranean: "ES-MA IT-TN IT-AL GR-LY CY-TR CY-LB CY-EG",
  middleEast: "DJ-YE SA-SD IR-AE AZ-TM",
  indianOcean: "MG-MZ MG-TZ MG-AU OM-IN IN-LK LK-ID",
  eastAsia: "JP-KR JP-RU JP-TW TW-CN TW-PH PH-VN PH-MY PH-ID",
  oceania: "AU-TL AU-PG AU-NZ AU-NC PG-SB SB-VU VU-NC VU-FJ FJ-NZ NZ-CL",
}).flatMap((region) => region.split(" ").map((link) => link.split("-")));
