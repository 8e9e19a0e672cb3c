use fuelpit_core::Seat;
use fuelpit_core::replay::Ending;

use super::dom::Node;
use super::icons::{self, IconButton};
use super::remote::{Command, Remote};
use super::signed;
use crate::painters::Programme;
use crate::sorting::sort_by_number;

/// The event list has the rest.
const MAX_FAULTS: usize = 3;

/// The result, shown at the end of a verified match.
pub(super) struct Banner(Node);

impl Banner {
    pub(super) fn new(parent: &Node, programme: &Programme, remote: &Remote) -> Self {
        let banner = parent.add("section", "banner").set("aria-label", "Result");
        IconButton::new(&banner, "Hide the result", icons::CLOSE, Command::HideResult, remote);
        add_title(&banner.add("h2", "banner-title"), programme);
        banner.add("p", "banner-text").text(summary(programme));
        let unmetered = (!programme.result.metered)
            .then_some("Not fuel-metered: a seat was played by hand or outside the sandbox.");
        for remark in programme.result.remark.as_deref().into_iter().chain(unmetered) {
            banner.add("p", "banner-text").text(remark);
        }

        let faults_of = |seat: Seat| programme.result.seats[seat.index()].faults.iter().map(move |fault| (seat, fault));
        let mut faults: Vec<_> = programme.seats().flat_map(faults_of).collect();
        sort_by_number(&mut faults, |(_, fault)| fault.turn.into());
        for &(seat, fault) in faults.iter().take(MAX_FAULTS) {
            let report = banner.add("div", "fault");
            let title = report.add("div", "fault-title");
            title.add_name(seat, programme.name(seat));
            title.add("span", "phrase").text(format_args!(" faulted in turn {} ", fault.turn));
            title.add("code", "fault-kind").text(fault.kind);
            report.add("pre", "fault-cause").text(&fault.message);
        }
        if faults.len() > MAX_FAULTS {
            banner.add("p", "banner-text").text(format_args!("The event list has all {} faults.", faults.len()));
        }
        Self(banner)
    }

    pub(super) fn show(&self, is_over: bool) {
        self.0.toggle("hidden", !is_over);
    }
}

fn add_title(title: &Node, programme: &Programme) {
    let winners = programme.winners();
    for &seat in &winners {
        title.add_name(seat, programme.name(seat));
    }
    let is_lost_by_all = programme.result.seats.iter().all(|seat| seat.won == Some(false));
    title.add("span", "phrase").text(match (programme.replay.header.ending, winners.len()) {
        (Ending::Stopped, 0) => "Stopped",
        (Ending::Stopped, _) => " led when the match was stopped",
        (Ending::Finished, 0) if programme.seats().count() == 1 || is_lost_by_all => "Game over",
        (Ending::Finished, 0) => "Draw",
        (Ending::Finished, 1) => " wins",
        (Ending::Finished, _) => " win",
    });
}

/// The scores from first place down, and the length of the match.
fn summary(programme: &Programme) -> String {
    let mut seats: Vec<_> = programme.result.seats.iter().collect();
    sort_by_number(&mut seats, |seat| seat.rank.into());
    let scores: Vec<_> = seats.iter().map(|seat| signed(seat.score)).collect();
    let turns = programme.result.turns;
    format!("{} after {} {}", scores.join(" to "), signed(turns.into()), if turns == 1 { "turn" } else { "turns" })
}
