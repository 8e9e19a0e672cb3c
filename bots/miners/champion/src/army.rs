//! Splits the army into a home guard and one wave of attackers, and chooses what each goes for.

use std::collections::BTreeSet;

use fuelpit_sdk::Rng;
use fuelpit_sdk::miners::{Id, Kind, Pos, Ship};

use crate::force::Force;
use crate::situation::Situation;
use crate::tactics;
use crate::traffic::Traffic;

const MIN_RAID: usize = 2;
/// A smaller wave leaves bases alone, since they can build defenders faster than it can shoot them.
const MIN_SIEGE: usize = 8;
/// How far from a target, beyond a fighter's range, its defenders are counted.
const SUPPORT_STEPS: u32 = 4;
/// Only this many of the nearest targets are weighed.
const MAX_TARGETS: usize = 32;
/// The strength that a wave wants before it attacks, as a percentage of the defenders', is drawn from this range.
const BOLDEST_ODDS: u32 = 70;
const WARIEST_ODDS: u32 = 150;
/// The turns from the end of one wave to the start of the next are drawn from this range.
const SHORTEST_REST: u32 = 8;
const LONGEST_REST: u32 = 24;
/// After this many turns without a target that it likes, a side that is losing attacks at any odds.
const PATIENCE: u32 = 15;

pub(crate) struct Army {
    rng: Rng,
    wave: BTreeSet<Id>,
    /// What the present or the next wave asks for; see `BOLDEST_ODDS`.
    odds: u32,
    next_wave: u32,
}

impl Army {
    pub(crate) fn new(rng: Rng) -> Self {
        Self { rng, wave: BTreeSet::new(), odds: WARIEST_ODDS, next_wave: LONGEST_REST }
    }

    pub(crate) fn direct(&mut self, situation: &Situation, traffic: &mut Traffic) {
        let is_mined_out = situation.me.bases().all(|base| !situation.safely_to_deposit.reaches(base.pos))
            && situation.intruders.is_empty()
            || situation.deposits.is_empty();
        let is_soldier = |ship: &&Ship| {
            ship.kind == Kind::Fighter || self.wave.contains(&ship.id) || (is_mined_out && ship.cargo.is_empty())
        };
        let soldiers: Vec<&Ship> = traffic.free_ships().filter(is_soldier).collect();

        if self.wave.is_empty() && situation.turn >= self.next_wave && situation.intruders.is_empty() {
            self.launch(situation, &soldiers, is_mined_out);
        }
        let (wave, mut guard): (Vec<_>, Vec<_>) = soldiers.iter().partition(|ship| self.wave.contains(&ship.id));
        if !self.wave.is_empty() {
            match self.target(situation, &wave).filter(|_| !is_needed_at_home(situation, &wave, &guard)) {
                Some(target) => tactics::attack(situation, &wave, &[target], traffic),
                None => {
                    self.recall(situation.turn);
                    guard = soldiers;
                }
            }
        }
        defend(situation, &guard, traffic);
    }

    fn launch(&mut self, situation: &Situation, soldiers: &[&Ship], is_mined_out: bool) {
        let is_losing = situation.me.score <= situation.enemy.score;
        if is_mined_out && is_losing && situation.turn >= self.next_wave + PATIENCE {
            self.odds = 0;
        }
        let is_desperate = self.odds == 0;
        if (soldiers.len() >= MIN_RAID || is_desperate) && self.target(situation, soldiers).is_some() {
            self.wave = soldiers.iter().map(|ship| ship.id).collect();
        }
    }

    fn recall(&mut self, turn: u32) {
        self.wave.clear();
        self.odds = BOLDEST_ODDS + self.rng.below(WARIEST_ODDS - BOLDEST_ODDS);
        self.next_wave = turn + SHORTEST_REST + self.rng.below(LONGEST_REST - SHORTEST_REST);
    }

    /// The nearest enemy piece whose defenders the wave dares to face, unless it has run into more than that already.
    fn target(&self, situation: &Situation, wave: &[&Ship]) -> Option<Pos> {
        let (settings, enemy) = (situation.settings, situation.enemy);
        let fighters = wave.iter().filter(|ship| ship.kind == Kind::Fighter).count();
        let centre = centre(wave).filter(|_| fighters > 0)?;
        let force = Force::of(settings, wave.iter().copied());
        let radius = settings.fighter.range + SUPPORT_STEPS;
        let dares = |&pos: &Pos| force.matches(Force::around(settings, enemy, pos, radius), self.odds);

        let may_besiege = wave.len() >= MIN_SIEGE || situation.deposits.is_empty() || self.odds == 0;
        let ships = enemy.ships.iter().filter(|ship| !ship.docked).map(|ship| ship.pos);
        let buildings = enemy.buildings.iter().filter(|building| may_besiege || building.kind == Kind::Site);
        let is_fair_game = |&pos: &Pos| may_besiege || situation.distance_to_enemy_base(pos) > radius;
        let mut targets: Vec<Pos> = ships.filter(is_fair_game).chain(buildings.map(|building| building.pos)).collect();
        targets.sort_by_key(|&pos| (pos.distance(centre), situation.mirrored(pos)));
        targets.into_iter().take(MAX_TARGETS).find(dares).filter(|_| dares(&centre))
    }
}

/// Whether the guard is outmatched by intruders that the wave is nearer to than it is to the enemy's bases.
fn is_needed_at_home(situation: &Situation, wave: &[&Ship], guard: &[&Ship]) -> bool {
    let (Some(wave), Some(intruders)) = (centre(wave), centre(&situation.intruders)) else { return false };
    let [guard, threat] =
        [guard, &situation.intruders].map(|ships| Force::of(situation.settings, ships.iter().copied()));
    let is_last_base = situation.me.bases().count() == 1;
    !guard.matches(threat, 100) && (is_last_base || wave.distance(intruders) < situation.distance_to_enemy_base(wave))
}

fn defend<'a>(situation: &Situation, guard: &[&'a Ship], traffic: &mut Traffic<'a>) {
    if guard.is_empty() {
        return;
    }
    let intruders: Vec<Pos> = situation.intruders.iter().map(|ship| ship.pos).collect();
    if !intruders.is_empty() {
        tactics::attack(situation, guard, &intruders, traffic);
    } else if let Some(front) = situation.me.bases().min_by_key(|base| situation.distance_to_enemy_base(base.pos)) {
        tactics::guard(situation, guard, front.pos, traffic);
    }
}

/// The median position, which a straggler cannot drag away from the rest.
fn centre(ships: &[&Ship]) -> Option<Pos> {
    let median = |coordinate: fn(Pos) -> i32| {
        let mut values: Vec<i32> = ships.iter().map(|ship| coordinate(ship.pos)).collect();
        values.sort_unstable();
        values.get(values.len() / 2).copied()
    };
    Some(Pos::new(median(|pos| pos.x)?, median(|pos| pos.y)?))
}
