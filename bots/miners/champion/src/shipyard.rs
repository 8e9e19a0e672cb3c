//! Decides which ships to build, and at which bases.

use fuelpit_sdk::Rng;
use fuelpit_sdk::miners::{Kind, Order, Stock};

use crate::expansion::shortfall;
use crate::situation::Situation;
use crate::traffic::Traffic;

const MAX_MINERS: usize = 24;
/// With fewer units than this left for each miner, another would not earn its cost.
const UNITS_PER_MINER: usize = 30;
/// The fleet of fighters that we keep up by the time that the game may end, before this match's own whim is added.
const FINAL_FLEET: u32 = 18;
const FLEET_WHIM: u32 = 10;
/// The most fighters that we build to answer the enemy's.
const MAX_FIGHTERS: usize = 100;

pub(crate) struct Shipyard {
    final_fleet: u32,
}

impl Shipyard {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        Self { final_fleet: FINAL_FLEET + rng.below(FLEET_WHIM) }
    }

    /// `set_aside` is the part of `stock` that only an emergency may touch.
    pub(crate) fn build(
        &self,
        situation: &Situation,
        stock: Stock,
        set_aside: Stock,
        traffic: &mut Traffic,
    ) -> Vec<Order> {
        let me = situation.me;
        let (miners, fighters) = (me.miners().count(), me.fighters().count());
        let is_emergency = situation.intruders.len() > fighters;
        let miners = std::iter::repeat_n(Kind::Miner, miners_wanted(situation).saturating_sub(miners));
        let fighters = std::iter::repeat_n(Kind::Fighter, self.fighters_wanted(situation).saturating_sub(fighters));
        let mut queue = miners.filter(|_| !is_emergency).chain(fighters).peekable();
        let mut funds = if is_emergency { stock } else { shortfall(stock, set_aside) };

        // The bases nearest to the enemy come first, since that is where both the fighting and the deposits are.
        let mut bases: Vec<_> = me.bases().collect();
        bases.sort_by_key(|base| situation.distance_to_enemy_base(base.pos));
        let mut orders = Vec::new();
        for base in bases {
            if let Some(&kind) = queue.peek()
                && let Some(left) = funds.minus(situation.settings.cost(kind))
                && traffic.book_dock(base.pos)
            {
                funds = left;
                orders.push(Order::to(base.id).build(kind));
                queue.next();
            }
        }
        orders
    }

    /// A fighter scores less than it costs, so the fleet grows slowly unless the enemy forces the pace.
    fn fighters_wanted(&self, situation: &Situation) -> usize {
        let settings = situation.settings;
        let scheduled = self.final_fleet * situation.turn.min(settings.length.min) / settings.length.min;
        let to_match = situation.enemy.fighters().count().max(2 * situation.intruders.len());
        to_match.max(scheduled as usize).min(MAX_FIGHTERS)
    }
}

fn miners_wanted(situation: &Situation) -> usize {
    let within_reach = situation
        .deposits
        .iter()
        .filter(|deposit| deposit.pos.neighbours().into_iter().any(|spot| situation.safely_to_base.reaches(spot)));
    let units: usize = within_reach.map(|deposit| deposit.amount as usize).sum();
    if situation.turn < situation.settings.length.min { units.div_ceil(UNITS_PER_MINER).min(MAX_MINERS) } else { 0 }
}
