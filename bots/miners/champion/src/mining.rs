//! The miners' round: fly out, fill the hold, fly home, unload.

use fuelpit_sdk::miners::{Pos, Stock, Work};

use crate::errands::Errands;
use crate::prospecting::Prospects;
use crate::situation::Situation;
use crate::traffic::{STEP, Traffic};

/// A miner at work gives way only to a ship that is in a hurry.
const LEAVING_WORK: u32 = STEP + STEP / 2;
/// A little more than any other step, so that a laden miner goes before an empty one.
const HOMEWARD_STEP: u32 = STEP + 2;
/// The cost of each step into danger, which outweighs the step towards home.
const DANGER: u32 = STEP + STEP / 2;
/// The longest way round that is better than waiting for danger to pass.
const MAX_DETOUR: u32 = 15;
/// A part load is not worth carrying further afield than this.
const MAX_TOP_UP_STEPS: u32 = 4;

/// Directs the ships that are still free, which are all miners, and adds what they unload to `stock`.
pub(crate) fn direct(situation: &Situation, errands: &mut Errands, stock: &mut Stock, traffic: &mut Traffic) {
    let mut prospects = Prospects::new(situation);
    let mut miners = errands.assign(situation, traffic.free_ships().collect());
    // Those that are nearly there get first pick.
    miners.sort_by_key(|(miner, _)| situation.safely_to_deposit.steps(miner.pos));

    for (miner, errand) in miners {
        let mut load = miner.cargo.len() as u32;
        let mut work = None;
        if load > 0 && situation.is_in_base(miner) {
            *stock = stock.plus(Stock::of(&miner.cargo));
            (load, work) = (0, Some(Work::Cargo(Vec::new())));
        } else if let Some(direction) = prospects.claim_beside(miner, errand) {
            (load, work) = (load + 1, Some(Work::Mine(Some(direction))));
        }

        let space = situation.settings.hold - load;
        let is_far_from_more = load > 0 && situation.safely_to_deposit.steps(miner.pos) > MAX_TOP_UP_STEPS;
        if space == 0 || is_far_from_more || situation.danger[miner.pos] > 0 {
            traffic.direct(miner, work, |tile| cost_of_going_home(situation, tile));
        } else if load > 0 && prospects.stay(miner.pos, errand, space) {
            traffic.direct(miner, work, |tile| if tile == miner.pos { 0 } else { LEAVING_WORK });
        } else if let Some(steps) = prospects.head_out(miner.pos, errand, space) {
            let progress = |tile| if steps.contains(&tile) { 0 } else { STEP + miner.pos.distance(tile) * STEP };
            traffic.direct(miner, work, |tile| progress(tile) + situation.danger[tile] * DANGER);
        } else {
            traffic.direct(miner, work, |tile| cost_of_going_home(situation, tile));
        }
    }
}

fn cost_of_going_home(situation: &Situation, tile: Pos) -> u32 {
    let steps = situation.safely_to_base.steps(tile).min(situation.to_base.steps(tile) + MAX_DETOUR);
    steps * HOMEWARD_STEP + situation.danger[tile] * DANGER
}
