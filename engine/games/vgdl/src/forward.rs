//! From a bot's messages back to a match. The dice are sampled; sprites that `conceal` has withheld are left out.

use std::collections::VecDeque;
use std::sync::Arc;

use fuelpit_core::settings::Source;
use fuelpit_core::{ForwardModel, Rng};

use crate::observe::Remembered;
use crate::{Briefing, Collision, Dice, Point, Rules, Settings, Subject, Vgdl, View, World};

impl ForwardModel for Vgdl {
    fn from_view(briefing: &Briefing, view: &View, rng: &mut Rng) -> Self {
        let world =
            World::from_briefing(briefing).unwrap_or_else(|mistake| panic!("the briefing does not load: {mistake}"));
        let settings = Settings {
            game: Source(briefing.rules.clone()),
            level: Source(briefing.level.join("\n")),
            dialect: briefing.dialect,
            conceal: briefing.conceal,
            last_tick: briefing.last_tick,
            ..Settings::default()
        };
        let state = world.restore(view, Dice::quick(rng.next_u64()));
        Self { state, settings: Arc::new(settings), collisions: collisions(world.rules(), view) }
    }

    fn restore(&mut self, view: &View, rng: &mut Rng) {
        self.state = self.state.world().restore(view, Dice::quick(rng.next_u64()));
        self.collisions = collisions(self.state.rules(), view);
    }

    fn resample(&mut self, rng: &mut Rng) {
        self.state.set_dice(Dice::quick(rng.next_u64()));
    }

    fn copy_hidden(&mut self, real: &Self) {
        self.state.set_dice(real.state.dice().clone());
    }
}

fn collisions(rules: &Rules, view: &View) -> VecDeque<Remembered> {
    let recall = |&Collision { tick, shot, ref types, ids, x, y }: &Collision| {
        // A view shows only the first sprite's place, so the second's is never read.
        let subject =
            |index: usize| Some(Subject { id: ids[index], kind: rules.kind(&types[index])?, at: Point { x, y } });
        Some(Remembered { tick, sprites: [subject(0)?, subject(1)?], shot })
    };
    view.collisions.iter().filter_map(recall).collect()
}
