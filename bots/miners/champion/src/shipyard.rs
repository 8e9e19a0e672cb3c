//! Decides which ships to build, and at which bases.

use std::iter::repeat_n;

use fuelpit_sdk::miners::{Kind, Order, Pos, Stock};

use crate::placement::MIN_WORKFORCE;
use crate::situation::Situation;
use crate::stock::{covers, less};
use crate::traffic::Traffic;

/// With fewer units than this left for each miner, another would not earn its cost.
const UNITS_PER_MINER: usize = 30;
/// The most fighters that we build to answer the enemy's.
const MAX_FIGHTERS: usize = 100;
/// The most fighters that are saved up for.
const WAR_CHEST: u32 = 13;
/// Each time that there are this many deposits fewer, one more is saved up for.
const DEPOSITS_PER_SAVING: u32 = 8;
/// The savings are broken into when the enemy has more fighters than we do by more than this.
const TOLERATED_LEAD: usize = 2;

/// `set_aside` is the part of `stock` that only an emergency may touch.
pub(crate) fn build(situation: &Situation, mut stock: Stock, set_aside: Stock, traffic: &mut Traffic) -> Vec<Order> {
    let me = situation.me;
    let (miners, fighters) = (me.miners().count(), me.fighters().count());

    // With a single base there is no ground to give, so a rush must be answered before it sets out.
    let is_emergency = situation.intruders.len() > fighters || (situation.is_outnumbered() && me.bases().count() == 1);
    // Fighters are paid for by miners, so the last few are replaced whatever the danger.
    let may_build_miners = !is_emergency || miners < MIN_WORKFORCE;
    let new_miners = repeat_n(Kind::Miner, miners_wanted(situation).saturating_sub(miners));
    let new_fighters = repeat_n(Kind::Fighter, fighters_wanted(situation).saturating_sub(fighters));
    let mut queue = new_miners.filter(|_| may_build_miners).chain(new_fighters).peekable();

    let reserve_for = |kind| match kind {
        _ if is_emergency => Stock::default(),
        Kind::Fighter if situation.enemy.fighters().count() <= fighters + TOLERATED_LEAD => {
            set_aside.plus(war_chest(situation))
        }
        _ => set_aside,
    };

    let mut orders = Vec::new();
    // The bases nearest to the enemy come first, since that is where both the fighting and the deposits are.
    for base in situation.bases_by_exposure() {
        if let Some(&kind) = queue.peek()
            && let cost = situation.settings.cost(kind)
            && covers(less(stock, reserve_for(kind)), cost)
            && traffic.book_dock(base.pos)
        {
            stock = less(stock, cost);
            orders.push(Order::to(base.id).build(kind));
            queue.next();
        }
    }
    orders
}

/// A fighter scores less than it costs, so the fleet grows slowly unless the enemy forces the pace.
fn fighters_wanted(situation: &Situation) -> usize {
    let settings = situation.settings;
    let scheduled = situation.temperament.final_fleet * situation.turn.min(settings.length.min) / settings.length.min;
    let to_match = situation.enemy.fighters().count().max(2 * situation.intruders.len());
    to_match.max(scheduled as usize).min(MAX_FIGHTERS)
}

/// What is kept back so as not to be left without fighters in a long game. It fills as the deposits run out, and is
/// spent little by little until the last turn that there can be.
fn war_chest(situation: &Situation) -> Stock {
    let (length, cost) = (situation.settings.length, situation.settings.fighter.cost);
    let saved = WAR_CHEST.saturating_sub(situation.deposits.len() as u32 / DEPOSITS_PER_SAVING);
    let still_needed = WAR_CHEST * length.max.saturating_sub(situation.turn) / length.max.div_ceil(2);
    let fighters = saved.min(still_needed);
    Stock::new(cost.ore * fighters, cost.fuel * fighters)
}

fn miners_wanted(situation: &Situation) -> usize {
    if situation.turn >= situation.settings.length.min {
        return 0;
    }
    let is_within_reach = |pos: Pos| pos.neighbours().into_iter().any(|spot| situation.safely_to_base.reaches(spot));
    let deposits = situation.deposits.iter().filter(|deposit| is_within_reach(deposit.pos));
    let units: usize = deposits.map(|deposit| deposit.amount as usize).sum();
    units.div_ceil(UNITS_PER_MINER).min(situation.temperament.max_miners)
}
