//! Lines over the whole match. They are SVG, so they are built once and are sharp at any size.

use std::cell::Cell;
use std::rc::Rc;

use fuelpit_core::Seat;
use fuelpit_core::text::abbreviated;
use web_sys::PointerEvent;

use super::dom::Node;
use super::remote::{Command, Remote};
use super::share_of;
use crate::canvas::ramp;
use crate::playback::Series;

/// The steps across a chart, and up it, on which points lie.
const GRID: u32 = 10_000;

#[derive(Clone, Copy)]
pub(super) enum Scale {
    Linear,
    /// For values that differ a thousandfold between bots.
    Log,
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Seat(Seat),
    /// What must not be crossed.
    Limit,
    /// Something to compare with.
    Guide,
}

pub(super) struct Chart {
    row: Node,
    plot: Node,
    /// By line.
    readings: Vec<Node>,
    turns: Rc<Cell<u32>>,
}

impl Chart {
    pub(super) fn new(panel: &Node, remote: &Remote) -> Self {
        let (row, turns) = (panel.add("div", "readings"), Rc::default());
        let plot = panel.add("div", "plot").set("aria-hidden", true);
        seek_on_pointer(&plot, &turns, remote);
        Self { row, plot, readings: Vec::new(), turns }
    }

    pub(super) fn plot(&mut self, lines: &[(Line, Series)], scale: Scale, turns: u32) {
        self.turns.set(turns);
        self.row.clear();
        self.plot.clear();
        self.readings = lines.iter().map(|(line, _)| line.dress(self.row.add("span", "reading"))).collect();

        let axis = Axis::fit(scale, lines.iter().flat_map(|(_, series)| series).map(|&(_, value)| value));
        for &tick in &axis.ticks {
            let sign = if tick < 0.0 { "-" } else { "" };
            let label = format!("{sign}{}", abbreviated(tick.abs().round() as u64));
            self.plot.add("div", "tick").var("share", axis.share(tick)).set("data-label", label);
        }
        let view = format!("0 0 {GRID} {GRID}");
        let svg = self.plot.add_svg("svg", "lines").set("viewBox", view).set("preserveAspectRatio", "none");
        for (line, series) in lines {
            let place = |&(turn, value): &(u32, f64)| {
                let [x, y] =
                    [share_of(turn, turns), 1.0 - axis.share(value)].map(|share| (share * f64::from(GRID)) as u32);
                format!("{x},{y} ")
            };
            line.dress(svg.add_svg("polyline", "line")).set("points", series.iter().map(place).collect::<String>());
        }
        self.plot.add("div", "cursor");
    }

    /// `reading` is given the index of each line.
    pub(super) fn show(&self, turn: u32, reading: &dyn Fn(u8) -> String) {
        if let Some(cursor) = self.plot.element().last_element_child() {
            Node::of(&cursor).var("share", share_of(turn, self.turns.get()));
        }
        for (node, line) in self.readings.iter().zip(0..) {
            node.text(reading(line));
        }
    }
}

impl Line {
    fn dress(self, node: Node) -> Node {
        match self {
            Self::Seat(seat) => _ = node.tint(seat),
            Self::Limit => node.flag("viewer-limit", true),
            Self::Guide => node.flag("viewer-guide", true),
        }
        node
    }
}

fn seek_on_pointer(plot: &Node, turns: &Rc<Cell<u32>>, remote: &Remote) {
    for name in ["pointermove", "click"] {
        let (node, turns) = (plot.clone(), turns.clone());
        remote.on(plot.element(), name, move |event: &PointerEvent| {
            let turn = (node.offset_of(event).x / node.size().x * f64::from(turns.get())).round() as u32;
            match name {
                // Until the replay has been checked, there is nothing to point at.
                _ if turns.get() == 0 => None,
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
