//! Holds meetings: lists their matches, looks up the results, applies the withdrawals and awards the points.

use fuelpit_core::Seed;

use super::{Fixture, Format, MatchId, Meeting, MeetingId, Plan, Results, Slot, Tournament, Verdict, Withdrawal};
use crate::bout::half_points;
use crate::secret::shuffle;
use crate::{Played, Player, Seating, derive_seed};

/// The further seeds that a meeting plays while it is tied and needs a winner.
const MOST_REPLAYS: u32 = 3;

pub(super) struct Desk<'a> {
    pub(super) plan: &'a Plan,
    secret: Seed,
    results: &'a Results,
    /// By player.
    withdrawals: Vec<Option<&'a Withdrawal>>,
}

impl<'a> Desk<'a> {
    pub(super) fn new(tournament: &'a Tournament, results: &'a Results) -> Self {
        let mut withdrawals = vec![None; tournament.plan.players];
        for withdrawal in &tournament.withdrawals {
            withdrawals[withdrawal.player] = Some(withdrawal);
        }
        Self { plan: &tournament.plan, secret: tournament.secret, results, withdrawals }
    }

    pub(super) fn has_withdrawn(&self, player: Player) -> bool {
        self.withdrawals[player].is_some()
    }

    /// Whether the player was still there when a round was drawn.
    pub(super) fn is_drawn(&self, player: Player, round: u32) -> bool {
        self.withdrawals[player].is_none_or(|left| round < left.round || round == left.round && left.drawn)
    }

    pub(super) fn shuffle(&self, players: &mut [Player], label: impl std::fmt::Display) {
        shuffle(players, derive_seed(self.secret, label));
    }

    /// A meeting that has not begun.
    pub(super) fn open(&self, id: MeetingId, players: impl IntoIterator<Item = Option<Player>>) -> Meeting {
        let forfeits = |player: Player| {
            self.withdrawals[player].is_some_and(|left| left.round <= id.round && !left.kept.contains(&id))
        };
        let slot =
            |player: Option<_>| Slot { player, source: None, points: 0.0, forfeited: player.is_some_and(forfeits) };
        let slots = players.into_iter().map(slot).collect();
        Meeting { id, slots, fixtures: Vec::new(), verdict: None, winner: None, rankings: Vec::new() }
    }

    /// A meeting that may end level.
    pub(super) fn meet(&self, id: MeetingId, players: &[Player]) -> Meeting {
        let mut meeting = self.open(id, players.iter().copied().map(Some));
        self.play(&mut meeting);
        meeting
    }

    pub(super) fn play(&self, meeting: &mut Meeting) {
        let present = meeting.present();
        if present.len() < 2 {
            let is_bye = meeting.players().count() < 2;
            meeting.verdict = Some(if is_bye { Verdict::Bye } else { Verdict::Forfeit });
            meeting.winner = present.first().copied();
            for slot in meeting.slots.iter_mut().filter(|slot| slot.player.is_some() && !slot.forfeited) {
                slot.points = f64::from(self.plan.seed_count()) * self.best_bout(self.full_table());
            }
            return;
        }
        for bout in 0..self.plan.seed_count() {
            self.play_bout(meeting, &present, bout);
        }
        if meeting.is_played() {
            (meeting.verdict, meeting.winner) = (Some(Verdict::Played), meeting.best_by(|slot| slot.points));
        }
    }

    /// Plays a meeting of two that must have a winner.
    pub(super) fn play_out(&self, meeting: &mut Meeting) {
        self.play(meeting);
        if meeting.verdict != Some(Verdict::Played) {
            return;
        }
        let mut present = meeting.present();
        for replay in 0..MOST_REPLAYS {
            if meeting.winner.is_some() {
                return;
            }
            self.play_bout(meeting, &present, self.plan.seed_count() + replay);
            if !meeting.is_played() {
                meeting.verdict = None;
                return;
            }
            meeting.winner = meeting.best_by(|slot| slot.points);
        }
        if meeting.winner.is_none() {
            let own = |slot: &Slot, (player, score)| if slot.player == Some(player) { i128::from(score) } else { 0 };
            let by_score = meeting.best_by(|slot| meeting.scores().map(|score| own(slot, score)).sum::<i128>());
            self.shuffle(&mut present, format_args!("{}/lots", meeting.id));
            meeting.verdict = Some(if by_score.is_some() { Verdict::Score } else { Verdict::Lots });
            meeting.winner = by_score.or(Some(present[0]));
        }
    }

    fn play_bout(&self, meeting: &mut Meeting, present: &[Player], bout: u32) {
        let Plan { seating, .. } = *self.plan;
        let seed = derive_seed(self.secret, format_args!("{}/{}", meeting.id, bout + 1));
        let mut lineups = seating.lineups(present);
        if self.keeps_seats() {
            lineups.truncate(1);
        }
        let start = meeting.fixtures.len();
        for (leg, lineup) in self.legs(meeting, bout).into_iter().zip(lineups) {
            let id = MatchId { meeting: meeting.id, leg };
            let fits = |played: &&Played| played.ranks.len() == lineup.len() && played.scores.len() == lineup.len();
            meeting.fixtures.push(Fixture { id, seed, outcome: self.results.get(&id).filter(fits).cloned(), lineup });
        }
        meeting.rankings.extend(seating.rankings(meeting.fixtures[start..].iter().map(|leg| leg.outcome.as_ref())));

        // A smaller table has as much at stake as a full one.
        let scale = self.best_bout(self.full_table()) / self.best_bout(present.len());
        for (place, slot) in meeting.slots.iter_mut().filter(|slot| !slot.forfeited).enumerate() {
            let against_all = |ranks: &Vec<u32>| ranks.iter().map(|&rank| half_points(ranks[place], rank)).sum::<u32>();
            let halves: u32 = meeting.rankings.iter().map(|ranks| against_all(ranks) - 1).sum();
            slot.points = rounded(scale * f64::from(halves) / 2.0);
        }
    }

    /// Numbers a bout's matches so that a withdrawal never gives an old number to other seats.
    fn legs(&self, meeting: &Meeting, bout: u32) -> Vec<u32> {
        let slots = meeting.slots.len() as u32;
        let present = (1..).zip(&meeting.slots).filter(|(_, slot)| !slot.forfeited).map(|(place, _)| place);
        match self.plan.seating {
            Seating::Alone(_) => present.map(|place| bout * slots + place).collect(),
            Seating::Rivals(_) if self.keeps_seats() => vec![bout + 1],
            // The others start again without the player.
            Seating::Rivals(_) => {
                let earlier = (slots - present.count() as u32) * self.plan.seed_count() + bout;
                (1..=slots).map(|place| earlier * slots + place).collect()
            }
        }
    }

    /// The ring gives each player both seats by itself.
    fn keeps_seats(&self) -> bool {
        matches!((self.plan.format, self.plan.seating), (Format::Ring, Seating::Rivals(_)))
    }

    pub(super) fn full_table(&self) -> usize {
        match (self.plan.format, self.plan.seating) {
            (Format::CommonSeeds, _) => self.plan.players,
            (_, Seating::Rivals(seats)) => seats.min(self.plan.players),
            (_, Seating::Alone(_)) => 2,
        }
    }

    /// The points for beating everyone in a bout of this many players.
    fn best_bout(&self, players: usize) -> f64 {
        let rotates = matches!(self.plan.seating, Seating::Rivals(_)) && !self.keeps_seats();
        ((players - 1) * if rotates { players } else { 1 }) as f64
    }
}

/// Points are kept to thousandths, so that equal sums compare equal and read back from JSON exactly.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}
