//! What a tick has gained or lost. The unit is one step towards a prize.

use fuelpit_sdk::Seat;
use fuelpit_sdk::vgdl::{Kind, State};

use crate::chart::Chart;
use crate::lore::Lore;
use crate::memory::Memory;

const VICTORY: f32 = 150.0;
const POINT: f32 = 8.0;
const QUARRY: f32 = 6.0;
const WARD: f32 = 3.0;
const HEALTH: f32 = 60.0;
const RESOURCE: f32 = 4.0;
const PUSH: f32 = 3.0;
/// For each earlier visit to a cell. It drives the avatar out of places where the chart misleads it.
const STALENESS: f32 = 0.15;
/// A step counts for no more than this, so that the edge of the chart is no cliff.
const LONGEST_STEP: f32 = 4.0;

pub(crate) struct Judge<'a> {
    pub(crate) seat: Seat,
    pub(crate) rival: Option<Seat>,
    pub(crate) lore: &'a Lore,
    pub(crate) chart: &'a Chart,
    pub(crate) memory: &'a Memory,
}

/// The measures of one position.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// The avatar's, while there is play left for it.
    pub(crate) cell: Option<usize>,
    result: f32,
    lead: f32,
    health: f32,
    assets: f32,
}

impl Judge<'_> {
    pub(crate) fn standing(&self, state: &State) -> Standing {
        let count = |kinds: &[Kind]| kinds.iter().map(|&kind| state.count(kind)).sum::<usize>() as f32;
        let me = state.avatar(self.seat);
        let is_shared = self.rival.is_some_and(|rival| state.won(rival) == state.won(self.seat));
        let result = match (state.won(self.seat), me) {
            (Some(_), _) if is_shared => 0.0,
            (Some(true), _) => VICTORY,
            (Some(false), _) | (None, None) => -VICTORY,
            (None, Some(_)) => 0.0,
        };
        let resources: f32 = state.resources(self.seat).map(|(_, amount)| (amount as f32).sqrt()).sum();
        Standing {
            cell: me.filter(|_| !state.is_over()).map(|me| self.chart.grid.cell(me.position)),
            result,
            lead: (state.score(self.seat) - self.rival.map_or(0, |rival| state.score(rival))) as f32,
            health: me.map_or(0.0, |me| (me.health.max(0) as f32).sqrt()),
            assets: RESOURCE * resources + WARD * count(&self.lore.wards)
                - QUARRY * count(&self.lore.quarry)
                - PUSH * self.chart.pushes_left(state),
        }
    }

    pub(crate) fn gain(&self, before: Standing, after: Standing) -> f32 {
        // Games differ a thousandfold in their points, and the root narrows that.
        let points = after.lead - before.lead;
        let points = POINT * points.abs().sqrt().copysign(points).clamp(-8.0, 8.0);
        let Some((from, to)) = before.cell.zip(after.cell) else { return after.result + points };
        let steps = self.chart.steps_to_prize(from) - self.chart.steps_to_prize(to);
        let health = HEALTH * (after.health - before.health);
        points + health + (after.assets - before.assets) + steps.clamp(-LONGEST_STEP, LONGEST_STEP)
            - STALENESS * self.memory.visits(to)
    }
}
