//! One bot's fuel by turn, against its budget.

use fuelpit_core::text::{abbreviated, grouped};
use fuelpit_core::{FuelBudget, Seat};

use crate::painters::Programme;
use crate::playback::{Ledger, Series, sample_stride};
use crate::shell::chart::{Chart, Line, Scale};
use crate::shell::dom::Node;
use crate::shell::remote::Remote;

const HINT: &str = "On a logarithmic scale. A bot that uses more than its income draws on its bank, \
    and then less is allowed. Where a point stands for several turns, it is the worst of them.";

pub(super) struct FuelPanel {
    panel: Node,
    chart: Chart,
    peak: Node,
    income: u64,
}

impl FuelPanel {
    pub(super) fn new(parent: &Node, remote: &Remote) -> Self {
        let panel = parent.add("div", "budget").set("role", "group").set("aria-label", "Fuel by turn");
        let chart = Chart::new(&panel.set("title", HINT), remote);
        let peak = panel.add_button("link");
        remote.seek_on_click(&peak);
        Self { panel, chart, peak, income: 0 }
    }

    pub(super) fn plot(&mut self, programme: &Programme, seat: Seat, ledger: &Ledger) {
        let turns = programme.last_turn();
        let entries = ledger.entries();
        let entries = &entries[..entries.partition_point(|entry| entry.turn <= turns)];
        let peak = entries.iter().rev().max_by_key(|entry| entry.used).filter(|_| programme.is_metered(seat));
        self.panel.toggle("hidden", peak.is_none());
        let Some(peak) = peak else { return };
        let (most, turn) = (abbreviated(peak.used), grouped(peak.turn.into()));
        self.peak.set("value", peak.turn).text(format_args!("Most fuel: {most} in turn {turn}"));

        let FuelBudget { turn, grace, .. } = programme.budget;
        self.income = turn + grace;
        let (mut used, mut allowed) = (Series::new(), Series::new());
        for run in entries.chunks(sample_stride(entries.len() as u32) as usize) {
            used.push((run[0].turn, run.iter().map(|entry| entry.used).fold(0, u64::max) as f64));
            allowed.push((run[0].turn, run.iter().map(|entry| entry.allowed).fold(u64::MAX, u64::min) as f64));
        }
        let income = vec![(0, self.income as f64), (turns, self.income as f64)];
        self.chart.plot(&[(Line::Seat(seat), used), (Line::Limit, allowed), (Line::Guide, income)], Scale::Log, turns);
    }

    pub(super) fn show(&self, ledger: &Ledger, turn: u32) {
        let latest = ledger.latest(turn);
        self.chart.show(turn, &|line| {
            let (label, fuel) = match line {
                0 => ("Used", latest.map(|entry| entry.used)),
                1 => ("Allowed", latest.map(|entry| entry.allowed)),
                _ => ("Income", Some(self.income)),
            };
            format!("{label} {}", fuel.map_or("–".into(), abbreviated))
        });
    }
}
