//! Fits a competition's ratings afresh from all its stored results.

use std::collections::HashMap;

use fuelpit_league::{BoutResult, Player, Seating, fit};

use crate::app::{App, blocking};
use crate::live::Topic;
use crate::problem::Result;
use crate::store::{EntrantStatus, RatedPlayer, Rating, Record, SeatRecord};

pub(crate) async fn refit(app: &App, competition_id: i64) -> Result<()> {
    let _fitting = app.scheduler.fitting.lock().await;
    let Some(competition) = app.store.competition(competition_id).await? else { return Ok(()) };
    let bouts = app.store.bout_results(competition.terms_id).await?;
    let players = app.store.players(competition_id).await?;
    let seating = competition.terms.seating();
    let (ratings, seats) = blocking(move || Ok(rate(players, &bouts, seating))).await?;
    app.store.save_fit(competition.terms_id, &ratings, &seats).await?;
    app.tell_pages(Some(competition_id), &[Topic::Leaderboard]);
    Ok(())
}

fn rate(
    players: Vec<RatedPlayer>,
    bouts: &[BoutResult],
    seating: Seating,
) -> (Vec<(RatedPlayer, Option<Rating>)>, Vec<SeatRecord>) {
    let counted = players.iter().filter(|player| player.status != EntrantStatus::Disqualified);
    let indices: HashMap<Player, Player> = counted.map(|player| player.id as Player).zip(0..).collect();
    let counted: Vec<_> = bouts.iter().filter_map(|bout| among(bout, &indices)).collect();

    let mut records = vec![Record::default(); indices.len()];
    for bout in &counted {
        for (place, rank, against) in bout.ranks.iter().flat_map(|ranks| duels(ranks)) {
            records[bout.players[place]].add(rank, against);
        }
    }
    let fitted = fit(indices.len(), &counted);
    let rated = |player: RatedPlayer| {
        let rating = indices.get(&(player.id as Player)).map(|&index| {
            let fuelpit_league::Rating { elo, low, high, bouts } = fitted[index];
            Rating { elo, low, high, bouts, record: records[index] }
        });
        (player, rating.filter(|rating| rating.bouts > 0))
    };
    let is_whole = |bout: &&BoutResult| bout.players.iter().all(|player| indices.contains_key(player));
    (players.into_iter().map(rated).collect(), seat_records(bouts.iter().filter(is_whole), seating))
}

/// The bout as it went between those of its players that have an index, if two do.
fn among(bout: &BoutResult, indices: &HashMap<Player, Player>) -> Option<BoutResult> {
    let (places, players): (Vec<_>, Vec<_>) =
        bout.players.iter().enumerate().filter_map(|(place, player)| Some((place, *indices.get(player)?))).unzip();
    (players.len() > 1).then(|| BoutResult {
        players,
        ranks: bout.ranks.iter().map(|ranks| places.iter().map(|&place| ranks[place]).collect()).collect(),
        fingerprints: places.iter().map(|&place| bout.fingerprints[place]).collect(),
    })
}

/// Each place of a ranking with its rank, once against the rank of each other place.
fn duels(ranks: &[u32]) -> impl Iterator<Item = (usize, u32, u32)> {
    let places = 0..ranks.len();
    let pairs = places.clone().flat_map(move |place| places.clone().map(move |other| (place, other)));
    pairs.filter(|(place, other)| place != other).map(|(place, other)| (place, ranks[place], ranks[other]))
}

fn seat_records<'a>(bouts: impl Iterator<Item = &'a BoutResult>, seating: Seating) -> Vec<SeatRecord> {
    let Seating::Rivals(seats) = seating else { return Vec::new() };
    let mut records = vec![Record::default(); seats];
    for bout in bouts {
        for (lineup, ranks) in seating.lineups(&Vec::from_iter(0..bout.players.len())).iter().zip(&bout.ranks) {
            let by_seat: Vec<u32> = lineup.iter().map(|&place| ranks[place]).collect();
            duels(&by_seat).for_each(|(seat, rank, against)| records[seat].add(rank, against));
        }
    }
    let with_rate = |record: Record| {
        let points = f64::from(record.wins) + f64::from(record.draws) / 2.0;
        SeatRecord { record, win_rate: points / f64::from(record.games()) }
    };
    records.into_iter().take_while(|record| record.games() > 0).map(with_rate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_that_are_alone_keep_their_results_against_each_other_when_one_is_disqualified() {
        let player = |(id, status)| RatedPlayer { id, entrant_id: id, entrant: String::new(), status, rating: None };
        let statuses = [EntrantStatus::Disqualified, EntrantStatus::Active, EntrantStatus::Withdrawn];
        let bout = BoutResult { players: vec![9, 7, 8], ranks: vec![vec![3, 1, 2]], fingerprints: vec![1, 2, 3] };
        let (ratings, seats) = rate((7..).zip(statuses).map(player).collect(), &[bout], Seating::Alone(1));
        let records = ratings.iter().map(|(_, rating)| rating.map(|rating| (rating.record.wins, rating.record.losses)));
        assert_eq!(records.collect::<Vec<_>>(), [None, Some((1, 0)), Some((0, 1))]);
        assert!(seats.is_empty());
    }
}
