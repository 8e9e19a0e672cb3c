//! What Butterflies has beside its rules, which are in `games/butterflies.txt`: two policies, and new levels.

use fuelpit_core::Rng;

use crate::{Action, Category, State};

pub(crate) const NAME: &str = "butterflies";

/// One of the four moves or none, each as likely.
pub fn random(rng: &mut Rng) -> Action {
    Action::ALL[rng.below(5) as usize]
}

/// Heads for the nearest other agent if that is a butterfly, along the longer side of the gap. It is blind to walls.
pub fn greedy(state: &State, player: usize) -> Action {
    let Some(me) = state.avatar(player) else { return Action::Nil };
    let category = |sprite: &&crate::Sprite| state.rules()[sprite.kind].category();
    let agents =
        state.sprites().filter(|it| it.id != me.id && matches!(category(it), Category::Npc | Category::Avatar));
    let nearest = agents.min_by_key(|agent| (agent.position.distance(me.position), agent.id));
    let Some(prey) = nearest.filter(|agent| category(agent) == Category::Npc) else { return Action::Nil };
    let (across, down) = (prey.position.x - me.position.x, prey.position.y - me.position.y);
    match (across.abs() > down.abs(), across < 0, down < 0) {
        (true, true, _) => Action::Left,
        (true, false, _) => Action::Right,
        (false, _, true) => Action::Up,
        (false, _, false) => Action::Down,
    }
}

/// A recipe for levels. Nothing checks that all of one can be reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meadow {
    pub columns: usize,
    pub rows: usize,
    /// The chance that a cell inside the border is an obstacle.
    pub density: f64,
    pub pinecones: usize,
    pub butterflies: usize,
    pub players: usize,
}

impl Default for Meadow {
    fn default() -> Self {
        Self { columns: 30, rows: 30, density: 0.25, pinecones: 40, butterflies: 12, players: 1 }
    }
}

impl Meadow {
    /// A level's text. Players, pinecones and butterflies each get a cell of their own, for as long as there is one.
    pub fn generate(&self, rng: &mut Rng) -> String {
        let Self { columns, rows, density, .. } = *self;
        let mut tile = |cell: usize| {
            let inside = (1..columns - 1).contains(&(cell % columns)) && (1..rows - 1).contains(&(cell / columns));
            if inside && f64::from(rng.next_u32()) >= density * 4_294_967_296.0 { '.' } else { 'w' }
        };
        let mut cells: Vec<char> = (0..columns * rows).map(&mut tile).collect();
        let mut ground: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == '.').collect();
        for (character, count) in [('A', self.players), ('0', self.pinecones), ('1', self.butterflies)] {
            for _ in 0..count.min(ground.len()) {
                cells[ground.swap_remove(rng.below(ground.len() as u32) as usize)] = character;
            }
        }
        cells.chunks(columns.max(1)).flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}
