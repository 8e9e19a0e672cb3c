//! Tries every sensible move, plays the rest of the battle out many times after each, and takes the best.

mod lineup;
mod model;
mod playout;

use fuelpit_sdk::mages::{Action, Briefing, Mage, MageId, Mages, Situation, Target, View};
use fuelpit_sdk::{Bot, Rng, export_bot};

use self::model::{Model, Move};
use self::playout::{Future, Luck};

const PLAYOUTS: usize = 24;
const USUAL_MAGES: usize = 10;
/// How many rounds it looks ahead, when a battle is longer than the usual ten.
const HORIZON: u32 = 10;

pub struct Champion {
    briefing: Briefing,
    rng: Rng,
}

impl Bot for Champion {
    type Game = Mages;

    fn new(briefing: Briefing) -> Self {
        Self { briefing, rng: fuelpit_sdk::rng() }
    }

    fn turn(&mut self, view: View) -> Action {
        match self.briefing.situation(&view) {
            None => Action::Team(lineup::team(&self.briefing, &mut self.rng)),
            Some(situation) => self.best_move(situation, &view).unwrap_or_default(),
        }
    }
}

impl Champion {
    fn best_move(&mut self, Situation { caster, allies, enemies, .. }: Situation, view: &View) -> Option<Action> {
        let mages: Vec<Mage> = allies.into_iter().chain(enemies).collect();
        let index = |id: MageId| mages.iter().position(|mage| mage.id == id);
        let caster = index(caster.id)?;
        let waiting: Vec<usize> = view.waiting.iter().copied().filter_map(index).collect();
        let rounds = (self.briefing.rounds - view.round).min(HORIZON) as usize;
        // The work of a playout for each move grows with the cube of the number of mages.
        let playouts = PLAYOUTS * USUAL_MAGES.pow(3) / mages.len().max(USUAL_MAGES).pow(3);
        // Every move meets the same luck, so that a few playouts can tell them apart.
        let lucks: Vec<Luck> = (0..playouts).map(|_| Luck::draw(&mut self.rng)).collect();

        let model = Model::new(&self.briefing.book, mages);
        let merit = |first: Move| {
            let shifted = model.after_stages(first);
            let future = Future { model: shifted.as_ref().unwrap_or(&model), first, waiting: &waiting, rounds };
            lucks.iter().map(|&luck| future.play(luck)).sum::<f32>()
        };
        let (best, _) = model.moves(caster).map(|first| (first, merit(first))).max_by(|a, b| a.1.total_cmp(&b.1))?;

        let skill = model.skill(best);
        let target = match (best.target.map(|target| model.mages[target].id.slot), skill.helpful) {
            (Some(slot), true) => Target::Ally(slot),
            (Some(slot), false) => Target::Enemy(slot),
            (None, true) => Target::Allies,
            (None, false) => Target::Enemies,
        };
        Some(Action::Cast { spell: skill.spell.name, target })
    }
}

export_bot!(Champion);
