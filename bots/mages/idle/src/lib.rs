//! Declares a plain team and passes. It is the smallest whole bot.

use fuelpit_sdk::mages::{Action, Briefing, Mages, Recruit, View};
use fuelpit_sdk::{Bot, export_bot};

pub struct Idle {
    briefing: Briefing,
}

impl Bot for Idle {
    type Game = Mages;

    fn new(briefing: Briefing) -> Self {
        Self { briefing }
    }

    fn turn(&mut self, view: View) -> Action {
        if view.slot.is_some() {
            return Action::Pass;
        }
        let Briefing { book, team_size, budget, .. } = &self.briefing;
        let quarter = u64::from(budget / 4);
        let team = book.mage_elements().cycle().zip(1..=*team_size).map(|(element, number)| Recruit {
            name: format!("Sleeper {number}").into(),
            element: element.name,
            health: u64::from(*budget) - 3 * quarter,
            attack: quarter,
            defense: quarter,
            speed: quarter,
            spells: Vec::new(),
        });
        Action::Team(team.collect())
    }
}

export_bot!(Idle);
