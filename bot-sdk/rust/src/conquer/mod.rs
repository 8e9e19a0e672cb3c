//! Conquer, rules version 1: its messages and actions, and the rules themselves. `docs/games/conquer.md` has them in
//! words.
//!
//! A [`View`] lists the valid actions, and a clone of it can play them with the referee's own code:
//!
//! ```
//! use fuelpit_sdk::conquer::{Action, Map, View, odds};
//!
//! /// The attack that is most likely to win a country.
//! fn surest_attack(map: &Map, view: &View) -> Option<Action> {
//!     let chance_of_gain = |attack: &Action| {
//!         let Action::Attack { from, to } = *attack else { return 0.0 };
//!         let gains = odds(view.troops(from), view.troops(to)).iter().filter(|chance| {
//!             let mut future = view.clone();
//!             future.play(map, view.seat, *attack, chance.dice).is_ok() && future.owner(to) == Some(view.seat)
//!         });
//!         gains.map(|chance| chance.probability).sum()
//!     };
//!     view.attacks(map, view.seat).max_by(|a, b| f64::total_cmp(&chance_of_gain(a), &chance_of_gain(b)))
//! }
//! ```

mod odds;

pub use fuelpit_conquer::{
    Action, Amount, Briefing, Conquer, Country, Dice, Economy, Invalid, Losses, Map, Player, Terms, View,
};
pub use odds::{Chance, odds};
