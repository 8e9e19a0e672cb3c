//! Splits the army into a home guard and one wave of attackers, and chooses what each goes for.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fuelpit_sdk::Rng;
use fuelpit_sdk::miners::{Id, Kind, Pos, Ship};

use crate::force::Force;
use crate::situation::Situation;
use crate::tactics;
use crate::temperament::between;
use crate::traffic::Traffic;

const MIN_RAID: usize = 2;
/// A smaller wave leaves bases alone for as long as they can build defenders.
const MIN_SIEGE: usize = 8;
/// How far from a target, beyond a fighter's range, its defenders are counted.
const SUPPORT_STEPS: u32 = 4;
/// Only this many of the nearest targets are weighed.
const MAX_TARGETS: usize = 32;
/// The strength that a wave wants before it attacks, as a percentage of the defenders'.
const ODDS: RangeInclusive<u32> = 70..=150;
/// The turns from the end of one wave to the start of the next.
const REST: RangeInclusive<u32> = 8..=24;
/// What the odds fall by in each turn that a rested army finds no target.
const IMPATIENCE: u32 = 3;
/// The odds that the guard fights at. It can count on turrets and on new ships.
const DEFENDING_ODDS: u32 = 60;
const EVEN_ODDS: u32 = 100;

pub(crate) struct Army {
    rng: Rng,
    wave: BTreeSet<Id>,
    /// What the present or the next wave asks for; see `ODDS`.
    odds: u32,
    next_wave: u32,
}

impl Army {
    pub(crate) fn new(rng: Rng) -> Self {
        let mut army = Self { rng, wave: BTreeSet::new(), odds: 0, next_wave: 0 };
        army.recall(0);
        army
    }

    /// Directs every fighter, and the miners once they have nothing left to mine.
    pub(crate) fn direct(&mut self, situation: &Situation, traffic: &mut Traffic) {
        let is_mined_out = is_mined_out(situation);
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

    /// Sends all the soldiers out if there is a target for them, and otherwise lowers their standards.
    fn launch(&mut self, situation: &Situation, soldiers: &[&Ship], is_mined_out: bool) {
        // With nothing left to earn, a side that is behind can only win by force.
        let is_desperate = is_mined_out
            && situation.me.score <= situation.enemy.score
            && situation.turn >= situation.settings.length.min;
        if is_desperate {
            self.odds = 0;
        }
        if (soldiers.len() >= MIN_RAID || is_desperate) && self.target(situation, soldiers).is_some() {
            self.wave = soldiers.iter().map(|ship| ship.id).collect();
        } else {
            self.odds = self.odds.saturating_sub(IMPATIENCE).max(*ODDS.start());
        }
    }

    fn recall(&mut self, turn: u32) {
        self.wave.clear();
        self.odds = between(&mut self.rng, ODDS);
        self.next_wave = turn + between(&mut self.rng, REST);
    }

    /// The nearest enemy piece whose defenders the wave dares to face, unless it has run into more than that already.
    fn target(&self, situation: &Situation, wave: &[&Ship]) -> Option<Pos> {
        let (settings, enemy) = (situation.settings, situation.enemy);
        let centre = centre(wave)?;
        let force = Force::of(settings, wave.iter().copied());
        let radius = settings.fighter.range + SUPPORT_STEPS;
        let dares = |&pos: &Pos| force.matches(Force::around(settings, enemy, pos, radius), self.odds);

        let may_besiege = wave.len() >= MIN_SIEGE || situation.deposits.is_empty();
        let hits_buildings = wave.iter().any(|ship| ship.kind == Kind::Fighter);
        let ships = enemy.ships.iter().filter(|ship| !ship.docked).map(|ship| ship.pos);
        let buildings = enemy.buildings.iter().filter(|_| hits_buildings).map(|building| building.pos);
        let is_fair_game = |&pos: &Pos| may_besiege || situation.to_enemy_base.steps(pos) > radius;
        let mut targets: Vec<Pos> = ships.chain(buildings).filter(is_fair_game).collect();
        targets.sort_by_key(|&pos| (pos.distance(centre), situation.mirrored(pos)));
        targets.into_iter().take(MAX_TARGETS).find(dares).filter(|_| dares(&centre))
    }
}

fn is_mined_out(situation: &Situation) -> bool {
    let is_cut_off = situation.me.bases().all(|base| !situation.safely_to_deposit.reaches(base.pos));
    // Intruders cut the miners off too, but only for a while.
    situation.deposits.is_empty() || (is_cut_off && situation.intruders.is_empty())
}

/// Whether the wave must turn back from attackers that the guard cannot stop.
fn is_needed_at_home(situation: &Situation, wave: &[&Ship], guard: &[&Ship]) -> bool {
    let Some(wave) = centre(wave) else { return false };
    let attackers: Vec<&Ship> = match situation.bases_by_exposure()[..] {
        // Losing the last base loses the game, so no fighter may be let past.
        [last] => {
            let is_past = |ship: &&Ship| !ship.docked && ship.pos.distance(last.pos) < wave.distance(last.pos);
            situation.enemy.fighters().filter(is_past).collect()
        }
        // Any other is worth saving only if the wave is nearer to the intruders than to a base that it could take.
        _ => {
            let is_near = |ship: &&Ship| ship.pos.distance(wave) < situation.to_enemy_base.steps(wave);
            situation.intruders.iter().copied().filter(is_near).collect()
        }
    };
    !can_repel(situation, guard, &attackers, EVEN_ODDS)
}

fn can_repel(situation: &Situation, guard: &[&Ship], attackers: &[&Ship], odds: u32) -> bool {
    let force = |ships: &[&Ship]| Force::of(situation.settings, ships.iter().copied());
    force(guard).matches(force(attackers), odds)
}

fn defend<'a>(situation: &Situation, guard: &[&'a Ship], traffic: &mut Traffic<'a>) {
    if guard.is_empty() {
        return;
    }
    let intruders: Vec<Pos> = situation.intruders.iter().map(|ship| ship.pos).collect();
    let post = situation.bases_by_exposure().into_iter().find(|base| !situation.is_under_attack(base));
    match post {
        // Rather than feed its ships to the enemy one by one, a weak guard gives up a base and gathers at the next.
        Some(base) if intruders.is_empty() || !can_repel(situation, guard, &situation.intruders, DEFENDING_ODDS) => {
            tactics::guard(situation, guard, base.pos, traffic)
        }
        _ => tactics::attack(situation, guard, &intruders, traffic),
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
