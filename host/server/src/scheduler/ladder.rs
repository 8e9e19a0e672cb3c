//! Records the ladder's finished bouts, and draws the next ones.

use fuelpit_core::Seed;
use fuelpit_league::{Contender, Ladder, Rating, derive_seed};

use crate::app::{App, random_seed};
use crate::live::Topic;
use crate::problem::Result;
use crate::store::{Competition, Fielded, Phase};

/// Few bouts are drawn ahead, so that a new version soon plays, and pairings follow fresh ratings.
const OPEN_BOUTS_PER_THREAD: usize = 2;
const FEWEST_OPEN_BOUTS: usize = 4;

pub(super) async fn step(app: &App, competition: &Competition) -> Result<()> {
    let (over, open): (Vec<_>, Vec<_>) =
        app.store.open_bouts(competition.id).await?.into_iter().partition(|bout| bout.is_over);
    if !over.is_empty() {
        app.store.close_bouts(app.id, over.iter().map(|bout| bout.id).collect()).await?;
        app.scheduler.fits.add(competition.id);
    }

    let threads = app.store.threads().await?;
    let depth = FEWEST_OPEN_BOUTS.max(OPEN_BOUTS_PER_THREAD * (threads.on_servers + threads.elsewhere));
    if competition.charter.phase <= Phase::Frozen && open.len() < depth {
        let ladder = Ladder { seating: competition.terms.seating(), bouts_each: competition.charter.ladder_bouts };
        let field = app.store.field(competition.id).await?;
        let busy = open.into_iter().map(|bout| bout.entrants).collect();
        let bouts = draw(ladder, field, busy, depth, random_seed()?);
        if !bouts.is_empty() {
            app.store.add_bouts(app.id, competition, &bouts, random_seed()?).await?;
            app.queued(Some(competition.id));
        }
    }
    if app.store.end_idle_epochs(competition.id).await? {
        app.tell_pages(Some(competition.id), &[Topic::Matches]);
    }
    Ok(())
}

/// Draws bouts until `depth` are open. `open` has the entrants of each that already is.
///
/// An entrant that is in half of them gets no more for its own sake, so that one who submits all the time cannot keep
/// the others waiting.
fn draw(
    ladder: Ladder,
    mut field: Vec<Fielded>,
    mut open: Vec<Vec<i64>>,
    depth: usize,
    luck: Seed,
) -> Vec<Vec<Fielded>> {
    let mut bouts = Vec::new();
    while open.len() < depth {
        let contender = |(player, fielded): (usize, &Fielded)| {
            let has_its_share = open.iter().filter(|bout| bout.contains(&fielded.entrant_id)).count() >= depth / 2;
            Contender {
                player,
                entrant: fielded.entrant_id as u64,
                elo: fielded.elo.unwrap_or(Rating::PRIOR.elo),
                bouts: if has_its_share { ladder.bouts_each } else { fielded.bouts_drawn },
            }
        };
        let contenders: Vec<_> = field.iter().enumerate().map(contender).collect();
        let Some(players) = ladder.pair(&contenders, 1, derive_seed(luck, open.len())).pop() else { break };
        for &player in &players {
            field[player].bouts_drawn += 1;
        }
        open.push(players.iter().map(|&player| field[player].entrant_id).collect());
        bouts.push(players.iter().map(|&player| field[player]).collect());
    }
    bouts
}

#[cfg(test)]
mod tests {
    use fuelpit_league::Seating;

    use super::*;

    #[test]
    fn the_newest_version_plays_first_but_leaves_half_of_the_ladder_to_the_next() {
        let fielded = |(id, bouts_drawn)| Fielded { player_id: id, entrant_id: id, bot_id: id, elo: None, bouts_drawn };
        let field = (0..).zip([25, 0, 10, 25]).map(fielded).collect();
        let ladder = Ladder { seating: Seating::Rivals(2), bouts_each: 25 };
        let bouts = draw(ladder, field, vec![vec![1, 0], vec![1, 3]], 6, Seed(1));
        assert_eq!([bouts[0][0].entrant_id, bouts[1][0].entrant_id], [1, 2]);
    }
}
