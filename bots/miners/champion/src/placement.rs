//! Chooses what to build next, and where.

use fuelpit_sdk::miners::{Kind, Pos};

use crate::situation::Situation;
use crate::stock::covers;

const MAX_BASES: usize = 4;
/// With fewer miners than this, the stock is better spent on more of them.
pub(crate) const MIN_WORKFORCE: usize = 6;
/// A base is credited with the deposits that are at most this far from it.
const CATCHMENT: u32 = 7;
/// A base must save the flying that it takes to supply its site, and this many steps more for each unit that it costs.
const PAYBACK_STEPS: u32 = 12;
/// How much nearer to the enemy's bases than to ours a new one may be.
const MAX_OVERREACH: u32 = 2;
/// A turret this close to a base covers it, and draws some of its attackers' fire.
const GUARD_DISTANCE: u32 = 2;

pub(crate) fn next_building(situation: &Situation) -> Option<(Kind, Pos)> {
    if situation.me.miners().count() < MIN_WORKFORCE {
        return None;
    }
    let unfinished = situation.me.buildings.iter().find_map(|building| {
        let kind = building.site?.builds;
        (is_workable(situation, building.pos) && can_afford(situation, kind)).then_some((kind, building.pos))
    });
    unfinished
        .or_else(|| Some((Kind::Turret, turret_site(situation)?)))
        .or_else(|| Some((Kind::Base, base_site(situation)?)))
}

/// Whether miners can get to this tile and work there in peace.
pub(crate) fn is_workable(situation: &Situation, pos: Pos) -> bool {
    situation.safely_to_base.reaches(pos)
}

/// The tile that would save the most flying.
fn base_site(situation: &Situation) -> Option<Pos> {
    let (bases, miners) = (situation.me.bases().count(), situation.me.miners().count());
    let is_facing_rush = bases == 1 && situation.is_outnumbered();
    if bases >= MAX_BASES || is_facing_rush || miners < situation.temperament.miners_before_building {
        return None;
    }
    let mut savings = situation.grid(0_u64);
    for deposit in situation.deposits {
        let haul = situation.me.bases().map(|base| base.pos.distance(deposit.pos)).min()?;
        // The enemy will have had the deposits on its doorstep by the time that the base stands.
        if situation.to_enemy_base.steps(deposit.pos) > CATCHMENT {
            for pos in savings.within(deposit.pos, CATCHMENT.min(haul)) {
                savings[pos] += u64::from(deposit.amount * (haul - pos.distance(deposit.pos)));
            }
        }
    }
    let cost = situation.settings.base.cost;
    let gain = |pos: Pos| {
        let steps = situation.to_base.steps(pos);
        let supply = u64::from(cost.ore + cost.fuel) * u64::from(steps + PAYBACK_STEPS);
        let is_ours = steps <= situation.to_enemy_base.steps(pos) + MAX_OVERREACH;
        savings[pos].checked_sub(supply).filter(|_| is_ours && is_vacant(situation, pos))
    };
    let candidates = savings.positions().filter(|&pos| savings[pos] > 0);
    candidates.filter_map(|pos| Some((gain(pos)?, situation.mirrored(pos), pos))).max().map(|(.., pos)| pos)
}

/// A tile on the enemy's side of the most exposed base that has no turret yet.
fn turret_site(situation: &Situation) -> Option<Pos> {
    let bases = situation.bases_by_exposure();
    // The first turret waits until there is a forward base for it to guard, unless none is coming.
    let is_early = bases.len() == 1 && situation.turn < situation.settings.length.min / 2;
    if is_early || situation.settings.turret.damage == 0 || !can_afford(situation, Kind::Turret) {
        return None;
    }
    let turrets = || situation.me.buildings.iter().filter(|building| building.kind == Kind::Turret);
    let is_unguarded = |&base: &Pos| turrets().all(|turret| turret.pos.distance(base) > GUARD_DISTANCE);
    let unguarded = bases.iter().take(situation.temperament.guarded_bases).map(|base| base.pos).filter(is_unguarded);
    let tiles = unguarded.flat_map(|base| situation.maze.within(base, GUARD_DISTANCE));
    let exposure = |&pos: &Pos| (situation.to_enemy_base.steps(pos), situation.mirrored(pos));
    tiles.filter(|&pos| is_vacant(situation, pos)).min_by_key(exposure)
}

fn is_vacant(situation: &Situation, pos: Pos) -> bool {
    is_workable(situation, pos) && !situation.is_our_building(pos)
}

fn can_afford(situation: &Situation, kind: Kind) -> bool {
    covers(situation.me.stock, situation.settings.cost(kind))
}
