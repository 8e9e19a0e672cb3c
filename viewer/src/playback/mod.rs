//! All that the viewer knows about a replay. Nothing here touches the browser.

mod ledger;
mod letters;
mod pace;
mod playhead;
mod series;
mod timeline;

pub(crate) use ledger::Ledger;
pub(crate) use letters::Letter;
pub(crate) use pace::{Pace, SlowMotion};
pub(crate) use playhead::{Playhead, SPEEDS};
pub(crate) use series::{Series, compute_fuel, compute_fuel_in, sample_stride};
pub(crate) use timeline::{Moment, Timeline, Verdict};

#[cfg(test)]
pub(crate) const GOLDEN_FILE: &[u8] = include_bytes!("../../../engine/games/miners/tests/golden.fpr");

#[cfg(test)]
pub(crate) fn golden() -> fuelpit_core::replay::Replay {
    fuelpit_core::replay::Replay::from_bytes(GOLDEN_FILE).unwrap()
}
