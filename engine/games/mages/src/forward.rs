//! From a bot's messages back to a game. Only the rolls to come are hidden.

use std::sync::Arc;

use fuelpit_core::{ForwardModel, Rng};

use crate::battle::Battle;
use crate::{Briefing, MageId, Mages, View};

impl ForwardModel for Mages {
    fn from_view(briefing: &Briefing, view: &View, rng: &mut Rng) -> Self {
        let mut battle = Battle { teams: briefing.teams.clone(), ..Battle::new(briefing.rounds) };
        battle.restore(view);
        let book = Arc::new(briefing.book.clone());
        Self { battle, rolls: rng.fork(), book, team_size: briefing.team_size, budget: briefing.budget }
    }

    fn restore(&mut self, view: &View, rng: &mut Rng) {
        self.battle.restore(view);
        self.resample(rng);
    }

    fn resample(&mut self, rng: &mut Rng) {
        self.rolls = rng.fork();
    }

    fn copy_hidden(&mut self, real: &Self) {
        self.rolls.clone_from(&real.rolls);
    }
}

impl Battle {
    fn restore(&mut self, view: &View) {
        self.round = view.round;
        self.queue.clear();
        self.queue.extend(view.slot.map(|slot| MageId { seat: view.seat, slot }));
        self.queue.extend(&view.waiting);
        for (team, statuses) in self.teams.iter_mut().zip(&view.teams) {
            // A model that has played on from the first turn has teams that the view has not.
            team.truncate(statuses.len());
            for (mage, status) in team.iter_mut().zip(statuses) {
                (mage.health, mage.stages) = (status.health, status.stages);
            }
        }
    }
}
