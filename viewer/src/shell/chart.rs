//! A line for each seat over the whole match. It is SVG, so it is built once and is sharp at any size.

use fuelpit_core::Seat;
use fuelpit_core::text::abbreviated;
use web_sys::PointerEvent;

use super::dom::Node;
use super::remote::{Command, Remote};
use super::share_of;
use crate::canvas::ramp;
use crate::playback::Series;

#[derive(Clone, Copy)]
pub(super) enum Scale {
    Linear,
    /// For values that differ a thousandfold between bots.
    Log,
}

pub(super) struct Chart {
    cursor: Node,
    /// By seat.
    readings: Vec<Node>,
    turns: u32,
}

impl Chart {
    pub(super) fn new(panel: &Node, series: &[Series], scale: Scale, turns: u32, remote: &Remote) -> Self {
        let seats = || (0..series.len() as u8).map(Seat);
        let row = panel.add("div", "readings");
        let readings = seats().map(|seat| row.add("span", "reading").tint(seat)).collect();

        let plot = panel.add("div", "plot").set("aria-hidden", true);
        let axis = Axis::fit(scale, series.iter().flatten().map(|&(_, value)| value));
        for &tick in &axis.ticks {
            let sign = if tick < 0.0 { "-" } else { "" };
            let label = format!("{sign}{}", abbreviated(tick.abs().round() as u64));
            plot.add("div", "tick").var("share", axis.share(tick)).set("data-label", label);
        }
        let svg = plot.add_svg("svg", "lines").set("viewBox", "0 0 1 1").set("preserveAspectRatio", "none");
        for (seat, series) in seats().zip(series) {
            let place =
                |&(turn, value): &(u32, f64)| format!("{:.4},{:.4} ", share_of(turn, turns), 1.0 - axis.share(value));
            svg.add_svg("polyline", "line").tint(seat).set("points", series.iter().map(place).collect::<String>());
        }
        seek_on_pointer(&plot, turns, remote);
        Self { cursor: plot.add("div", "cursor"), readings, turns }
    }

    pub(super) fn show(&self, turn: u32, reading: impl Fn(Seat) -> String) {
        self.cursor.var("share", share_of(turn, self.turns));
        for (node, seat) in self.readings.iter().zip(0..) {
            node.text(reading(Seat(seat)));
        }
    }
}

fn seek_on_pointer(plot: &Node, turns: u32, remote: &Remote) {
    for name in ["pointermove", "click"] {
        let node = plot.clone();
        remote.on(plot.element(), name, move |event: &PointerEvent| {
            let turn = (node.offset_of(event).x / node.size().x * f64::from(turns)).round() as u32;
            match name {
                "click" => Some(Command::Seek(turn)),
                _ => (event.buttons() == 1 && event.pointer_type() == "mouse").then_some(Command::Scrub(turn)),
            }
        });
    }
}

/// Round values that take in all of a chart's.
struct Axis {
    scale: Scale,
    /// Ascending, and at least two.
    ticks: Vec<f64>,
}

impl Axis {
    const MAX_STEPS: f64 = 4.0;

    fn fit(scale: Scale, values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = values.fold((f64::MAX, 1.0_f64), |(least, most), at| (least.min(at), most.max(at)));
        let (low, high) = match scale {
            Scale::Linear => (least.min(0.0), most),
            Scale::Log => (least.clamp(1.0, most).log10().floor(), most.log10().ceil()),
        };
        let rough = ((high - low) / Self::MAX_STEPS).max(1.0);
        let magnitude = 10_f64.powf(rough.log10().floor());
        let step = magnitude * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * magnitude >= rough).unwrap_or(10.0);
        let first = (low / step).floor() as i32;
        let last = ((high / step).ceil() as i32).max(first + 1);
        let tick = |index| match scale {
            Scale::Linear => f64::from(index) * step,
            Scale::Log => 10_f64.powi(index * step as i32),
        };
        Self { scale, ticks: (first..=last).map(tick).collect() }
    }

    /// How far up the chart a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let height = |value: f64| match self.scale {
            Scale::Linear => value,
            Scale::Log => value.max(1.0).log10(),
        };
        ramp(height(value), height(self.ticks[0]), height(self.ticks[self.ticks.len() - 1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(scale: Scale, values: &[f64]) -> Vec<f64> {
        Axis::fit(scale, values.iter().copied()).ticks
    }

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        assert_eq!(ticks(Scale::Linear, &[350.0, 1420.0]), [0.0, 500.0, 1000.0, 1500.0]);
        assert_eq!(ticks(Scale::Linear, &[-3.0, 4.0]), [-4.0, -2.0, 0.0, 2.0, 4.0]);
        assert_eq!(ticks(Scale::Log, &[4e4, 3e6]), [1e4, 1e5, 1e6, 1e7]);
    }

    #[test]
    fn an_empty_or_flat_chart_still_has_a_height() {
        assert_eq!(ticks(Scale::Linear, &[]), [0.0, 1.0]);
        assert_eq!(ticks(Scale::Log, &[]), [1.0, 10.0]);
        assert_eq!(ticks(Scale::Log, &[0.0]), [1.0, 10.0]);
    }
}
