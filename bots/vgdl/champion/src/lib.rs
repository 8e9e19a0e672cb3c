//! Monte Carlo tree search, for any game.
//!
//! A search sees some twenty ticks ahead, and most prizes lie further off. So the bot reads the rules for what each
//! type means to it (`lore`), maps the way to the prizes (`chart`), and lets the search (`search`) count a step along
//! that way as a small gain (`judge`). Prizes that turn out not to pay yet are set aside (`memory`).

mod allowance;
mod chart;
mod judge;
mod lore;
mod memory;
mod search;

use fuelpit_sdk::vgdl::{Action, Briefing, Kind, Model, Vgdl, View};
use fuelpit_sdk::{Bot, Rng, Seat, export_bot};

use crate::allowance::Allowance;
use crate::chart::{Chart, Grid};
use crate::judge::Judge;
use crate::lore::Lore;
use crate::memory::Memory;

pub struct Champion {
    briefing: Briefing,
    model: Model,
    rng: Rng,
    /// For the type that the avatar had last.
    lore: Option<(Kind, Lore)>,
    memory: Memory,
}

impl Bot for Champion {
    type Game = Vgdl;

    fn new(briefing: Briefing) -> Self {
        let memory = Memory::new(Grid::of(&briefing));
        Self { model: Model::new(&briefing), briefing, rng: fuelpit_sdk::rng(), lore: None, memory }
    }

    fn turn(&mut self, view: View) -> Action {
        let Self { briefing, model, rng, lore, memory } = self;
        let (seat, grid) = (briefing.seat, Grid::of(briefing));
        let now = model.state(&view, rng);
        let Some(me) = now.avatar(seat) else { return Action::Nil };
        lore.take_if(|(kind, _)| *kind != me.kind);
        let (_, lore) = lore.get_or_insert_with(|| (me.kind, Lore::read(briefing, model, me.kind)));

        memory.observe(&now, seat, me, lore);
        let chart = Chart::new(grid, &now, lore, memory);
        let rival = (0..view.players.len() as u8).map(Seat).find(|&other| other != seat);
        let judge = Judge { seat, rival, lore, chart: &chart, memory };
        search::best_action(&now, &judge, rng, &mut Allowance::new(&briefing.fuel))
    }
}

export_bot!(Champion);
