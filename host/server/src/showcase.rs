//! The house matches that give a new arena something to watch.

use fuelpit_catalog::Entry;
use fuelpit_core::Seed;

use crate::store::{MatchSettings, NewMatch, NewSeat, Origin, Store, StoreError};

/// Who takes the first seat, and who takes the others. The home page shows the first of these matches.
const BILL: [(&str, &str); 4] =
    [("@champion", "@champion"), ("@champion", "@starter"), ("@starter", "@random"), ("@champion", "@champion")];

/// Queues them for each game that has none yet.
pub(crate) async fn queue(store: &Store) -> Result<(), StoreError> {
    for game in fuelpit_catalog::games() {
        let matches = (1..).zip(BILL).map(|(seed, bots)| house_match(game, Seed(seed), bots));
        store.add_showcase(game, matches.collect()).await?;
    }
    Ok(())
}

fn house_match(game: &'static Entry, seed: Seed, (first, others): (&str, &str)) -> NewMatch {
    let names = std::iter::once(first).chain(std::iter::repeat(others));
    let seats = names.take(game.usual_seats).map(NewSeat::house).collect();
    let settings = MatchSettings::Own(Default::default());
    NewMatch { origin: Origin::House, competition_id: None, game, seed, settings, seats }
}
