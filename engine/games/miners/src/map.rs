//! Map generation. The order of the draws is part of the rules.

use fuelpit_core::{Rng, Seed};

use crate::twister::Twister;
use crate::{Between, Deposit, DepositSettings, Grid, Pos, Resource, Settings};

const TRIES_FOR_A_FIRST_TILE: usize = 11;

pub(crate) struct Map {
    pub(crate) length: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) bases: [Pos; 2],
    /// By ascending x, then y.
    pub(crate) deposits: Vec<Deposit>,
}

/// The settings must have passed `Settings::check`.
pub(crate) fn generate(settings: &Settings, seed: Seed) -> Map {
    let mut twister = Twister::new(seed);
    let mut length = twister.between(settings.length.min, settings.length.max);
    if settings.length.secret {
        length = settings.length.min + Rng::new(seed, "length").below(settings.length.max - settings.length.min + 1);
    }
    let width = draw(&mut twister, settings.map.width);
    let height = draw(&mut twister, settings.map.height);
    let offset = settings.map.base_offset;
    let base_x = twister.between(offset, 2 * offset);
    let base = Pos::new(base_x as i32, twister.between((height - 1) / 2 - offset, height / 2 + offset) as i32);
    let kinds = [(Resource::Ore, &settings.ore_deposits), (Resource::Fuel, &settings.fuel_deposits)];
    let cluster_counts = kinds.map(|(_, kind)| draw(&mut twister, kind.clusters));

    let tiles = Grid::new(width.div_ceil(2), height, None);
    let mut half = LeftHalf { twister, tiles, width, base, clearing: settings.map.clearing };
    for ((resource, kind), count) in kinds.into_iter().zip(cluster_counts) {
        (0..count).for_each(|_| half.grow_cluster(resource, kind));
    }

    let mirror = |pos: Pos| Pos::new(width as i32 - 1 - pos.x, pos.y);
    let deposit_at = |pos: Pos| {
        let (resource, amount) = half.tiles[pos.min(mirror(pos))]?;
        Some(Deposit { pos, resource, amount })
    };
    let deposits = Grid::new(width, height, ()).positions().filter_map(deposit_at).collect();
    Map { length, width, height, bases: [base, mirror(base)], deposits }
}

fn draw(twister: &mut Twister, range: Between) -> u32 {
    twister.between(range.min, range.max)
}

/// The part of the map that is drawn, the centre column included.
struct LeftHalf {
    twister: Twister,
    tiles: Grid<Option<(Resource, u32)>>,
    /// That of the whole map.
    width: u32,
    base: Pos,
    clearing: u32,
}

impl LeftHalf {
    fn is_free(&self, pos: Pos) -> bool {
        self.tiles.get(pos) == Some(&None) && pos.distance(self.base) > self.clearing
    }

    fn first_tile(&mut self, kind: &DepositSettings) -> Option<Pos> {
        (0..TRIES_FOR_A_FIRST_TILE).find_map(|_| {
            let x = self.twister.between(kind.edge_margin, self.tiles.width() - 1 - kind.centre_margin);
            let pos = Pos::new(x as i32, self.twister.below(self.tiles.height()) as i32);
            self.is_free(pos).then_some(pos)
        })
    }

    fn grow_cluster(&mut self, resource: Resource, kind: &DepositSettings) {
        let Some(first) = self.first_tile(kind) else { return };
        self.tiles[first] = Some((resource, draw(&mut self.twister, kind.amount)));
        let mut owed = draw(&mut self.twister, kind.extra_tiles);
        let mut growing = vec![first];

        while owed > 0 && !growing.is_empty() {
            let index = self.twister.below(growing.len() as u32) as usize;
            let parent = growing[index];
            let free: Vec<Pos> = parent.neighbours().into_iter().filter(|&pos| self.is_free(pos)).collect();
            if free.is_empty() {
                growing.remove(index);
                continue;
            }
            let child = free[self.twister.below(free.len() as u32) as usize];
            self.tiles[child] = Some((resource, draw(&mut self.twister, kind.amount)));
            growing.push(child);
            owed -= 1;

            // A tile in the centre column is its own mirror image, and gets that one's bonus too.
            let copies = if 2 * parent.x as u32 + 1 == self.width { 2 } else { 1 };
            let bonus = copies * draw(&mut self.twister, kind.bonus);
            if let Some((_, amount)) = &mut self.tiles[parent] {
                *amount = (*amount + bonus).min(kind.cap);
            }
        }
    }
}
