//! Mages, rules version 1: its messages and actions, and the arithmetic of its spells. `docs/games/mages.md` has the
//! rules.
//!
//! A bot declares its team in the first turn. It is then briefed again, with both teams, through
//! [`Bot::brief_again`](crate::Bot::brief_again). From there on, each turn is the move of one mage.
//!
//! | To find | Use |
//! |---|---|
//! | Whose move it is, and how every mage stands | [`Briefing::situation`] |
//! | The elements and spells, which an organiser may change | [`Book::mage_elements`], [`Book::spells_for`] |
//! | What a mage can cast | [`Book::spells_of`] |
//! | How good an attack is | [`Book::expected_damage`] |
//! | The parts of that | [`Book::effectiveness`], [`Attack::hit_chance`], [`Attack::damage`] |
//!
//! The engine itself runs on these functions.
//!
//! ```
//! use fuelpit_sdk::mages::{Action, Briefing, Mages, Recruit, Target, View};
//! use fuelpit_sdk::{Bot, export_bot};
//!
//! struct Arsonists(Briefing);
//!
//! impl Bot for Arsonists {
//!     type Game = Mages;
//!
//!     fn new(briefing: Briefing) -> Self {
//!         Self(briefing)
//!     }
//!
//!     fn turn(&mut self, view: View) -> Action {
//!         let spell = "Flame Wave".into();
//!         if self.0.situation(&view).is_some() {
//!             return Action::Cast { spell, target: Target::Enemies };
//!         }
//!         let (name, element) = ("Ember".into(), "Fire".into());
//!         let mage = Recruit { name, element, health: 40, attack: 25, defense: 15, speed: 20, spells: vec![spell] };
//!         Action::Team(vec![mage; 5])
//!     }
//! }
//!
//! export_bot!(Arsonists);
//! ```

pub use fuelpit_mages::{
    Action, Attack, Book, Briefing, Effect, Effectiveness, Element, Mage, MageId, Mages, Name, Recruit, Situation,
    Spell, Stages, Stat, Stats, Status, Target, View,
};
