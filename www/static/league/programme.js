// A tournament as a list of matches to show, and the table that the first few of them make.

/**
 * @typedef {{match_id: number | null, status: string, sealed: boolean, players: number[], ranks: number[], scores: number[]}} Fixture
 * @typedef {{verdict: string | null, winner: number | null, matches: Fixture[]}} Meeting
 * @typedef {{player: number, rank: number, points: number}} Standing
 * @typedef {{status: string, format: string, entries: {name: string}[], standings: Standing[], stages: {title: string, meetings: Meeting[]}[]}} Tournament
 * @typedef {{round: number, meeting: Meeting, fixture: Fixture}} Item
 */

/**
 * The matches that can be shown, up to the first that cannot be yet. A sealed one waits even for the organiser, since
 * the room would see its seed.
 * @param {Tournament} tournament
 * @returns {Item[]}
 */
export function programmeOf({ status, stages }) {
  const all = stages.flatMap(({ meetings }, round) => meetings.flatMap((meeting) => meeting.matches.map((fixture) => ({ round, meeting, fixture }))));
  /** @param {Item} item */
  const isPending = ({ meeting, fixture }) => !meeting.verdict || (fixture.sealed && fixture.ranks.length > 0);
  const end = status === "running" ? all.findIndex(isPending) : -1;
  return all.slice(0, end < 0 ? undefined : end).filter(({ fixture }) => fixture.ranks.length > 0);
}

/** @param {Fixture} fixture */
const isAlone = ({ players }) => new Set(players).size === 1;

/**
 * A point for each opponent beaten and a half for a draw, or else the score of a player who has the game to itself.
 * @param {Tournament} tournament
 * @param {Item[]} shown
 * @returns {Standing[]}
 */
export function tableAfter({ entries }, shown) {
  const points = entries.map(() => 0);
  for (const { fixture } of shown) {
    const { players, ranks, scores } = fixture;
    for (const [seat, player] of players.entries()) {
      const others = ranks.filter((_, other) => other !== seat);
      points[player] += isAlone(fixture) ? scores[seat] : others.reduce((sum, rank) => sum + (1 + Math.sign(rank - ranks[seat])) / 2, 0);
    }
  }
  const sorted = [...points].sort((a, b) => b - a);
  return points.map((points, player) => ({ player, points, rank: 1 + sorted.indexOf(points) })).sort((a, b) => a.rank - b.rank);
}

/**
 * @param {Tournament} tournament
 * @param {Item} item
 */
export function resultOf({ entries, format }, { meeting, fixture }) {
  const { players, ranks, scores, status } = fixture;
  const names = players.map((player) => entries[player].name);
  const winners = names.filter((_, seat) => ranks[seat] === 1);
  const result =
    status === "failed" ? `The match of ${names.join(" and ")} could not be played, and counts as level.`
    : isAlone(fixture) ? `${names[0]} scores ${scores.reduce((sum, score) => sum + score)}.`
    : winners.length > 1 ? `${winners.join(" and ")} draw.`
    : `${winners[0]} beats ${names.filter((_, seat) => ranks[seat] > 1).join(", ")}.`;
  const winner = format.endsWith("elimination") && fixture === meeting.matches.at(-1) ? meeting.winner : null;
  return winner === null ? result : `${result} The meeting goes to ${entries[winner].name}.`;
}
